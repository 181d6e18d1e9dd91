"""The people of a simulated scene, and the microphones that they speak into."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from acoustics import Channel, Mixer, pass_band, random_channel
from corpus import Corpus, Span, Speaker

# Each speaker also lends their speech to a longer and a shorter vocal tract, which count as other people.
TRACT_RATIOS = (1.0, 0.9, 1.11)
ALREADY_LIVELY = ("cremad", "banglaser", "emodb")
SOURCE_SHARES = {
    "commonvoice": 0.35, "parlaspeech": 0.21, "librispeech": 0.1, "librispeech-long": 0.06, "cremad": 0.12,
    "speechocean762": 0.055, "banglaser": 0.04, "an4": 0.025, "emodb": 0.015, "speech-commands": 0.02,
    "arabic-commands": 0.005,
}  # fmt: skip


@dataclass
class Voice:
    speaker: Speaker
    identity: int
    pitch: float
    formants: float
    liveliness: float
    phrases: Iterator[Span]


class Cast:
    """Draws speakers, often alike in source and pitch, since those are the ones that are hard to tell apart."""

    def __init__(self, speakers: list[Speaker]) -> None:
        self.groups: dict[str, list[Speaker]] = defaultdict(list)
        for speaker in sorted(speakers, key=lambda speaker: speaker.pitch):
            self.groups[speaker.source].append(speaker)
        self.sources = list(self.groups)
        self.shares = np.array([SOURCE_SHARES[source] for source in self.sources])
        self.weights = {
            source: np.array([min(s.frames, 900) for s in group], float) for source, group in self.groups.items()
        }

    def draw(self, rng: np.random.Generator, count: int) -> list[Speaker]:
        mixed, rank, spread = rng.random() < 0.3, rng.beta(0.9, 1.2), rng.choice([0.12, 0.25, 1])
        chosen: dict[int, Speaker] = {}
        for attempt in range(20 * count):
            if attempt == 0 or mixed or attempt > 3 * count:
                source = self.sources[rng.choice(len(self.sources), p=self.shares / self.shares.sum())]
                group = self.groups[source]
                nearness = np.exp(-0.5 * ((np.linspace(0, 1, len(group)) - rank) / spread) ** 2)
                odds = np.cumsum(self.weights[source] * nearness)
            speaker = group[np.searchsorted(odds, rng.random() * odds[-1])]
            chosen[speaker.index] = speaker
            if len(chosen) == count:
                break
        return list(chosen.values())


def training_cast(corpus: Corpus) -> Cast:
    return Cast([speaker for speaker in corpus.speakers if not speaker.held_out])


def phrases(rng: np.random.Generator, speaker: Speaker) -> Iterator[Span]:
    while True:
        for clip in rng.permutation(len(speaker.clips)):
            yield from speaker.clips[clip]


def make_voice(rng: np.random.Generator, speaker: Speaker, livelier: float = 1) -> Voice:
    tract = int(rng.choice(3, p=(0.5, 0.25, 0.25)))
    formants = TRACT_RATIOS[tract] * rng.uniform(0.97, 1.03)
    pitch = formants * 2 ** rng.normal(0, 0.09)
    liveliness = livelier * rng.uniform(0, 0.6 if speaker.source in ALREADY_LIVELY else 1.3)
    return Voice(speaker, speaker.index * len(TRACT_RATIOS) + tract, pitch, formants, liveliness, phrases(rng, speaker))


def move_alike(voices: list[Voice]) -> list[Voice]:
    """Moving each voice apart makes them easier to tell apart than real people are. This keeps their natural likeness."""
    return [replace(voice, pitch=voices[0].pitch, formants=voices[0].formants) for voice in voices]


def make_channels(rng: np.random.Generator, mixer: Mixer, count: int, band: np.ndarray, coded: bool) -> list[Channel]:
    """One for each of `count` people, who most often share a room and a microphone."""
    room = int(rng.integers(len(mixer.corpus.room_tails)))
    wetness_db = rng.uniform(-35, -12) if rng.random() < (0.8 if coded else 0.55) else rng.uniform(-12, 3)
    shared = random_channel(rng, mixer.corpus, room, wetness_db)
    if rng.random() < 0.65:
        return [Channel(shared.gain * band, shared.tail, coded)] * count
    channels = []
    for _ in range(count):
        own = random_channel(rng, mixer.corpus, room, wetness_db + rng.normal(-1, 4))
        line = 1 if rng.random() < 0.7 else pass_band(rng, rng.random() < 0.3)
        channels.append(Channel(own.gain * band * line, own.tail, coded))
    return channels
