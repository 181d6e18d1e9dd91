"""Runs every stage that has not finished yet. Usage: train.py DATA_FOLDER WORK_FOLDER"""

import sys
from collections.abc import Callable
from pathlib import Path

import torch

from corpus import load_corpus
from encoder import Encoder
from prepare import prepare
from train_encoder import train_encoder

ENCODER_STEPS = 23_000


def main(data: Path, work: Path) -> None:
    def once(name: str, stage: Callable[[], object]) -> None:
        mark = work / f"{name}.done"
        if not mark.exists():
            stage()
            mark.touch()

    torch.set_flush_denormal(True)
    work.mkdir(exist_ok=True)
    once("prepare", lambda: prepare(data, work))
    torch.manual_seed(0)
    train_encoder(load_corpus(work), Encoder(), ENCODER_STEPS, work / "encoder.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
