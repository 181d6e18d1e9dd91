"""Runs every stage that has not finished yet. Usage: train.py DATA_FOLDER WORK_FOLDER"""

import sys
from collections.abc import Callable
from pathlib import Path

import torch

from conversations import write_conversations
from corpus import load_corpus
from encoder import Encoder
from export import export_encoder
from front_end import run_script
from parity import write_parity_fixture
from prepare import prepare
from train_encoder import train_encoder
from train_judge import train_judge

ENCODER_STEPS = 27_000
CONVERSATIONS = 4800
JUDGE_ROUNDS = [(100, 400), (400, 1200), (1000, 2500), (3300, 16_000)]


def main(data: Path, work: Path) -> None:
    def once(name: str, stage: Callable[[], object]) -> None:
        mark = work / f"{name}.done"
        if not mark.exists():
            stage()
            mark.touch()

    torch.set_flush_denormal(True)
    work.mkdir(exist_ok=True)
    once("prepare", lambda: prepare(data, work))
    once("conversations", lambda: write_conversations(load_corpus(work), CONVERSATIONS, work))
    torch.manual_seed(0)
    encoder = train_encoder(load_corpus(work), Encoder(), ENCODER_STEPS, work / "encoder.pt")
    export_encoder(encoder)
    once("encode", lambda: run_script("encode.ts", work))
    torch.manual_seed(0)
    write_parity_fixture(encoder, train_judge(work, JUDGE_ROUNDS), work)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
