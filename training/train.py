"""Runs every stage that has not finished yet. Usage: train.py DATA_FOLDER WORK_FOLDER"""

import sys
from collections.abc import Callable
from pathlib import Path

import torch

from back_end import lively_scenes, train_back_end
from conversations import conversations, write_scenes
from corpus import load_corpus, split_sessions
from encoder import Encoder
from export import export_encoder
from front_end import run_script
from parity import write_parity_fixture
from prepare import prepare
from profiles import encode_takes, enrolled, takes, train_migration, train_naming
from train_decoder import train_decoder
from train_encoder import train_encoder

ENCODER_STEPS = 23_000
CONVERSATIONS = 2400
DECODER_ROUNDS = [(100, 400), (200, 600), (CONVERSATIONS, 3000)]


def main(data: Path, work: Path) -> None:
    def once(name: str, stage: Callable[[], object]) -> None:
        mark = work / f"{name}.done"
        if not mark.exists():
            stage()
            mark.touch()

    torch.set_flush_denormal(True)
    work.mkdir(exist_ok=True)
    once("prepare", lambda: prepare(data, work))
    corpus = load_corpus(work)
    sessions = split_sessions(corpus, data)
    torch.manual_seed(0)
    encoder = train_encoder(corpus, Encoder(), ENCODER_STEPS, work / "encoder.pt")
    export_encoder(encoder)

    casts = work / "casts"
    once("casts", lambda: write_scenes(lively_scenes(corpus), casts))
    once("encode-casts", lambda: run_script("encode.ts", casts, "src/neural/encoder.ts", "frames.f32"))
    torch.manual_seed(0)
    networks = [train_back_end(casts)]

    talks = work / "conversations"
    once("conversations", lambda: write_scenes(conversations(corpus, sessions, CONVERSATIONS), talks))
    once("encode", lambda: run_script("encode.ts", talks, "src/neural/encoder.ts", "frames.f32"))
    torch.manual_seed(0)
    networks += train_decoder(talks, DECODER_ROUNDS)

    people, solos = enrolled(corpus, sessions), work / "takes"
    once("takes", lambda: write_scenes(takes(corpus, people), solos))
    once("encode-takes", lambda: encode_takes(solos))
    torch.manual_seed(0)
    networks += [train_migration(solos, people), train_naming(solos, people)]
    write_parity_fixture(encoder, networks)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
