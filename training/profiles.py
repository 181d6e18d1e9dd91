"""Learns what voice profiles need: a way to compare them, and a map from those of the first release's encoder."""

import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from acoustics import Mixer
from corpus import Corpus, Speaker
from front_end import ROOT, run_script
from scenes import Scene, Script, make_scene
from voices import make_voice, phrases

TAKES = 3  # recordings of each voice
TAKE_FRAMES = 120
READER_VOICES = 12  # made from each reader who was recorded on several days
MONOLOGUE = Script(turn_seconds=(2, 5), stay=1, pause_seconds=0.15, overlap=0, interlude=0)
FIRST_RELEASE = "122b82d"


def enrolled(corpus: Corpus, sessions: list[Speaker]) -> list[list[Speaker]]:
    """For each voice, the speech that each of its takes draws on: another day's, where there is one."""
    others = [[speaker] * TAKES for speaker in corpus.speakers if speaker.frames > 350]
    days = [[day for day in sessions if day.index == index] for index in dict.fromkeys(day.index for day in sessions)]
    return others + [(own * TAKES)[:TAKES] for own in days if len(own) > 1] * READER_VOICES


def takes(corpus: Corpus, people: list[list[Speaker]]) -> Iterator[Scene]:
    mixer = Mixer(corpus)
    for index, days in enumerate(people):
        rng = np.random.default_rng([3, index])
        voice = make_voice(rng, days[0])
        for day in days:
            on_day = voice if day is days[0] else replace(voice, phrases=phrases(rng, day))
            yield make_scene(rng, mixer, [on_day], MONOLOGUE, 4 * TAKE_FRAMES)


def encode_takes(folder: Path) -> None:
    """With today's encoder, and with the first release's, which is taken from the history."""
    source = subprocess.run(["git", "archive", FIRST_RELEASE, "src"], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=source.stdout, check=True)
    run_script("encode.ts", folder, "src/neural/encoder.ts", "frames.f32")
    run_script("encode.ts", folder, folder / "src/models/neural/encoder.ts", "first-frames.f32")


def read_sums(path: Path, size: int, speech_column: int) -> np.ndarray:
    """[voices, takes, size]: the sum of each take's spoken frames, as a profile holds it."""
    frames = np.fromfile(path, np.float32).reshape(-1, TAKES, TAKE_FRAMES, size)
    return np.einsum("vtf,vtfs->vts", (frames[..., speech_column] > 0.5).astype(np.float32), frames).astype(float)
