"""Learns the supervector: its classes of sound, and the directions in it that say little about who speaks.

It is estimated, not trained to tell voices apart. Trained so on these short recordings, it did worse across days.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from acoustics import Mixer
from back_end import SCENES, VOICES
from corpus import Corpus
from export import export_supervector
from front_end import SPECTRA_PER_FRAME, run_script
from scenes import Scene, as_recorded

# Those with many speakers, each with their own words. The long recordings are left to test it, and to calibrate names.
SOURCES = ("commonvoice", "librispeech", "parlaspeech", "speechocean762")
LEAST_SPECTRA = 400
DIRECTIONS = 64
# How much each spread counts: of one voice between scenes, of what two voices get from one scene, and of all voices.
WITHIN, SHARED, TOTAL = 4, 16, 2


def clean_scenes(corpus: Corpus) -> Iterator[Scene]:
    mixer = Mixer(corpus)
    for speaker in corpus.speakers:
        if speaker.source in SOURCES and speaker.frames > LEAST_SPECTRA:
            yield as_recorded(mixer, speaker, speaker.frames // SPECTRA_PER_FRAME * SPECTRA_PER_FRAME)


def covariance(a: Tensor, b: Tensor) -> Tensor:
    product = a.flatten(0, -2).T @ b.flatten(0, -2) / a.shape[:-1].numel()
    return (product + product.T) / 2


def read_shifts(folder: Path, shape: tuple[int, ...], size: int) -> Tensor:
    """[groups, *shape, size], each of unit length, for the groups in which every voice has a supervector."""
    rows = torch.from_numpy(np.fromfile(folder / "shifts.f32", np.float32)).view(-1, *shape, size + 1).double()
    return F.normalize(rows[rows[..., -1].flatten(1).all(1)][..., :-1], dim=-1)


def train_supervector(clean: Path, casts: Path) -> None:
    run_script("sound-classes.ts", clean, casts, VOICES)
    classes = json.loads((clean / "classes.json").read_text())
    size = np.size(classes["means"])
    alone, cast = read_shifts(clean, (1,), size)[:, 0], read_shifts(casts, (SCENES, VOICES), size)
    usual = (alone.mean(0) + cast.mean((0, 1, 2))) / 2
    alone, cast = alone - usual, cast - usual
    change = cast[:, 0] - cast[:, 1]
    spread = (
        WITHIN * covariance(change, change) / 2
        + SHARED * covariance(cast, cast.roll(1, 2))
        + TOTAL * covariance(alone, alone)
    )
    variances, directions = torch.linalg.eigh(spread)
    # Each of the widest directions is shrunk to the spread of the next one after them.
    gains = (variances[-DIRECTIONS - 1 :] + variances.mean()).rsqrt()
    export_supervector(classes, usual, (directions[:, -DIRECTIONS:] * (1 - gains[1:] / gains[0]).sqrt()).T)
