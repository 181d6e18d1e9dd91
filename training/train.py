"""Runs every stage that has not finished yet. Usage: train.py DATA_FOLDER WORK_FOLDER"""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import torch

from back_end import lively_scenes, train_back_end
from conversations import conversations, write_scenes
from corpus import load_corpus, split_sessions
from encoder import Encoder
from export import export_encoder
from front_end import encode
from parity import write_parity_fixture
from prepare import prepare
from profiles import (
    TAKE_FRAMES,
    TRIED_FRAMES,
    TRIED_PLAIN,
    encode_takes,
    enrolled,
    takes,
    train_migration,
    train_naming,
    tried,
)
from scenes import Scene
from supervector import clean_scenes, train_supervector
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

    def simulate(name: str, scenes: Iterable[Scene], encode_scenes: Callable[[Path], None] = encode) -> Path:
        once(name, lambda: write_scenes(scenes, work / name))
        once(f"encode-{name}", lambda: encode_scenes(work / name))
        return work / name

    torch.set_flush_denormal(True)
    work.mkdir(exist_ok=True)
    once("prepare", lambda: prepare(data, work))
    corpus = load_corpus(work)
    sessions = split_sessions(corpus, data)
    torch.manual_seed(0)
    encoder = train_encoder(corpus, Encoder(), ENCODER_STEPS, work / "encoder.pt")
    export_encoder(encoder)

    casts = simulate("casts", lively_scenes(corpus))
    torch.manual_seed(0)
    networks = [train_back_end(casts)]
    train_supervector(simulate("clean", clean_scenes(corpus)), casts)

    talks = simulate("conversations", conversations(corpus, sessions, CONVERSATIONS))
    torch.manual_seed(0)
    networks += train_decoder(talks, DECODER_ROUNDS)

    people = enrolled(corpus, sessions)
    solos = simulate("takes", takes(corpus, people, TAKE_FRAMES), encode_takes)
    torch.manual_seed(0)
    networks.append(train_migration(solos, people))
    people = tried(sessions)
    networks.append(train_naming(simulate("days", takes(corpus, people, TRIED_FRAMES, TRIED_PLAIN), encode_takes), people))
    write_parity_fixture(encoder, networks)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
