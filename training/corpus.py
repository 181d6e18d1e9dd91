"""The prepared training data. A span is a pair of frame numbers in `spectra`."""

import csv
import pickle
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from front_end import BINS

Span = tuple[int, int]


@dataclass
class Speaker:
    index: int
    source: str
    pitch: float
    clips: list[list[Span]]  # the phrases of each clip

    @property
    def frames(self) -> int:
        return sum(clip[-1][1] - clip[0][0] for clip in self.clips)

    @property
    def held_out(self) -> bool:
        """The encoder never hears these, so the later stages learn how it treats a stranger."""
        return self.index % (5 if self.source == "librispeech-long" else 11) == 4


@dataclass
class Corpus:
    speakers: list[Speaker]
    music: list[Span]
    noise: list[Span]
    sounds: list[Span]
    speech: np.ndarray  # [frames], from an energy rule
    vowels: np.ndarray  # [frames], loud and voiced
    room_colours: np.ndarray  # [rooms, bins]
    room_tails: np.ndarray  # [rooms, frames, bands]
    bank: np.ndarray  # [bands, bins]
    # Both are [frames, (envelope's power, harmonics' magnitude), bins], as the upper halves of 32-bit floats.
    spectra: np.ndarray = field(init=False)
    coded_spectra: np.ndarray = field(init=False)  # the same audio after a telephone codec


def load_corpus(work: Path) -> Corpus:
    corpus: Corpus = pickle.loads((work / "corpus.pickle").read_bytes())
    corpus.spectra, corpus.coded_spectra = (
        np.asarray(np.memmap(work / name, np.uint16, "r")).reshape(-1, 2, BINS) for name in ("clean.bf16", "coded.bf16")
    )
    return corpus


def split_sessions(corpus: Corpus, data: Path) -> list[Speaker]:
    """The readers of the long recordings, once for each day on which they were recorded."""
    sessions = defaultdict(list)
    with open(data / "sessions.tsv", encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            sessions[row["source"]].append(row["session"])
    readers = [speaker for speaker in corpus.speakers if speaker.source == "librispeech-long"]
    return [
        replace(reader, clips=[clip for clip, own in zip(reader.clips, names, strict=True) if own == name])
        for reader, names in zip(readers, sessions.values(), strict=True)
        for name in dict.fromkeys(names)
    ]
