"""Learns what voice profiles need: a way to compare them, and a map from those of the first release's encoder."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from acoustics import Mixer
from corpus import Corpus, Speaker
from front_end import FRAME_SIZE, ROOT, SPECTRA_PER_FRAME, encode, run_script
from loop import Losses
from perceptron import Perceptron, Trained
from scenes import Scene, Script, as_recorded, make_scene
from voices import make_voice, phrases

TAKES = 3  # recordings of each voice
TAKE_FRAMES = 120
READER_VOICES = 12  # made from each reader who was recorded on several days
TRIED_VOICES = 24  # the same, for the naming network, which hears two longer takes of each
TRIED_FRAMES = 400
TRIED_PLAIN = 0.6
MONOLOGUE = Script(turn_seconds=(2, 5), stay=1, pause_seconds=0.15, overlap=0, interlude=0)
FIRST_RELEASE = "122b82d"
# The size of a frame, and its column of speech: today's, and the first release's.
FRAME_LAYOUT, FIRST_LAYOUT = (FRAME_SIZE, 130), (68, 66)


def readers(sessions: list[Speaker]) -> list[list[Speaker]]:
    """The days of each reader who was recorded on several."""
    days = [[day for day in sessions if day.index == index] for index in dict.fromkeys(day.index for day in sessions)]
    return [own for own in days if len(own) > 1]


def enrolled(corpus: Corpus, sessions: list[Speaker]) -> list[list[Speaker]]:
    """For each voice, the speech that each of its takes draws on: another day's, where there is one."""
    others = [[speaker] * TAKES for speaker in corpus.speakers if speaker.frames > 350]
    return others + [(own * TAKES)[:TAKES] for own in readers(sessions)] * READER_VOICES


def tried(sessions: list[Speaker]) -> list[list[Speaker]]:
    """For each voice, two of a reader's days, which differ more than simulated rooms and lines make a voice do."""
    return [[own[(copy + day) % len(own)] for day in range(2)] for copy in range(TRIED_VOICES) for own in readers(sessions)]


def takes(corpus: Corpus, people: list[list[Speaker]], frames: int, plain: float = 0) -> Iterator[Scene]:
    """`plain` is the share of takes that keep their own room and microphone, and get no other."""
    mixer = Mixer(corpus)
    for index, days in enumerate(people):
        rng = np.random.default_rng([3, index])
        voice = make_voice(rng, days[0])
        for day in days:
            on_day = voice if day is days[0] else replace(voice, phrases=phrases(rng, day))
            if plain and rng.random() < plain:
                yield as_recorded(mixer, day, frames * SPECTRA_PER_FRAME, voice.pitch, voice.formants)
            else:
                yield make_scene(rng, mixer, [on_day], MONOLOGUE, frames * SPECTRA_PER_FRAME)


def encode_takes(folder: Path) -> None:
    """With today's encoder, and with the first release's, which is taken from the history."""
    source = subprocess.run(["git", "archive", FIRST_RELEASE, "src"], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=source.stdout, check=True)
    encode(folder)
    encode(folder, folder / "src/models/neural/encoder.ts", "first-frames.f32")


def read_sums(path: Path, size: int, speech_column: int) -> Tensor:
    """[voices, takes, size]: the sum of each take's spoken frames, as a profile holds it."""
    frames = torch.from_numpy(np.fromfile(path, np.float32)).view(-1, TAKES, TAKE_FRAMES, size)
    return torch.einsum("vtf,vtfs->vts", (frames[..., speech_column] > 0.5).float(), frames)


def migration_losses(outputs: Tensor, targets: Tensor) -> Losses:
    """Each embedding must be nearer to its own voice's than to those of the others in the batch."""
    estimates, truths = (
        F.normalize(values[:256].unflatten(1, (2, -1)), dim=2).transpose(0, 1) for values in (outputs, targets)
    )
    cosines = estimates @ truths.mT
    ranking = F.cross_entropy(16 * cosines.flatten(0, 1), torch.arange(cosines.shape[1]).repeat(2))
    return {"ranking": 0.1 * ranking, "distance": (outputs - targets).square().sum(1).mean()}


def train_migration(folder: Path, people: list[list[Speaker]]) -> Trained:
    """Maps one take by the first encoder to all of the voice's takes by today's, which removes some of the channel."""
    old = F.normalize(read_sums(folder / "first-frames.f32", *FIRST_LAYOUT)[..., :64], dim=2)
    new = read_sums(folder / "frames.f32", *FRAME_LAYOUT)[..., :128].unflatten(2, (2, -1))
    targets = F.normalize(new + new.mean(1, keepdim=True), dim=3).flatten(2)
    learned_from = torch.tensor([not days[0].held_out for days in people])
    network = Perceptron("migration", [64, 96, 128], 128, migration_losses)
    return network.fit(torch.cat([old, targets], 2)[learned_from].flatten(0, 1), 1000, folder / "migration.pt")


def naming_losses(logits: Tensor, same: Tensor) -> Losses:
    return {"same": F.binary_cross_entropy_with_logits(logits, same)}


def train_naming(folder: Path, people: list[list[Speaker]]) -> Trained:
    (folder / "people.json").write_text(json.dumps([days[0].index for days in people]))
    run_script("trials.ts", folder)
    network = Perceptron("naming", [8, 16, 1], 1, naming_losses)
    return network.fit(network.read(folder / "naming.f32"), 3000, folder / "naming.pt")
