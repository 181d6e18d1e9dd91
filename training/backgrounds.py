"""What is heard in a simulated scene besides its speakers."""

import numpy as np

from acoustics import HZ, Mixer, from_db, smooth_equaliser, wander
from corpus import Span
from front_end import BANDS


def unit_level(mel: np.ndarray) -> np.ndarray:
    return mel / (mel.sum(1).mean() + 1e-12)


def recorded(rng: np.random.Generator, mixer: Mixer, spans: list[Span], frames: int) -> np.ndarray:
    """Music or noise, at another pitch, tempo and colour, since there is little of either."""
    start, end = spans[rng.integers(len(spans))]
    positions = rng.uniform(0, end - start) + np.arange(frames) * 2 ** rng.uniform(-0.5, 0.5)
    ratio = 1 if rng.random() < 0.3 else 2 ** rng.uniform(-0.5, 0.6)
    return unit_level(
        mixer.render(start + positions.astype(np.int64) % (end - start), ratio, ratio, smooth_equaliser(rng, 4))
    )


def hiss(rng: np.random.Generator, mixer: Mixer, frames: int) -> np.ndarray:
    colour = mixer.bands(smooth_equaliser(rng, 4)) * from_db(rng.uniform(-7, 3) * mixer.band_octaves)
    return unit_level(mixer.fading(rng, frames) * colour)


def tone(rng: np.random.Generator, mixer: Mixer, frames: int) -> np.ndarray:
    """Mains hum, a buzz, a beep or a ringing tone."""
    pitch = rng.choice([50, 60, 100, 120, 2 ** rng.uniform(6.5, 11)])
    partials = pitch * np.arange(1, rng.choice([2, 3, 8, 40]))
    if rng.random() < 0.3:
        partials = np.array([pitch, pitch * rng.uniform(1.05, 2)])
    lines = np.exp(-(((HZ - partials[:, None]) / 27) ** 2)) + 1e-3 / (1 + ((HZ - partials[:, None]) / 60) ** 6)
    power = from_db(rng.normal(0, 4, len(partials))) / np.arange(1, len(partials) + 1) ** rng.uniform(0, 2) @ lines
    return unit_level((power @ mixer.bank) * from_db(rng.normal(0, rng.uniform(0, 1), (frames, BANDS))))


def babble(rng: np.random.Generator, mixer: Mixer, frames: int) -> np.ndarray:
    """A crowd, in which no one voice stands out."""
    starts = rng.integers(0, 900_000, 7)
    crowd = sum(
        mixer.render(start + np.arange(min(frames, 200)), 1, 1, smooth_equaliser(rng, 2)) ** 0.6 for start in starts
    )
    return unit_level(np.resize(crowd, (frames, BANDS)) ** (1 / 0.6))


def bed(rng: np.random.Generator, mixer: Mixer, frames: int) -> np.ndarray:
    """A lasting background of level 1."""
    kind = rng.random()
    if kind < 0.08:
        return recorded(rng, mixer, mixer.corpus.sounds, frames)
    if kind < 0.7:
        return recorded(rng, mixer, mixer.corpus.music if kind < 0.4 else mixer.corpus.noise, frames)
    return (
        hiss(rng, mixer, frames)
        if kind < 0.88
        else tone(rng, mixer, frames)
        if kind < 0.95
        else babble(rng, mixer, frames)
    )


def incident(rng: np.random.Generator, mixer: Mixer) -> np.ndarray:
    """A short sound of level 1: a sneeze, a bark, a knock, a breath, a rustle, applause or a beep."""
    kind, frames = rng.random(), int(2 ** rng.uniform(2.5, 6.3))
    if rng.random() < 0.3:
        return recorded(rng, mixer, mixer.corpus.sounds, frames + 10) * np.hanning(frames + 12)[1:-1, None] ** 0.3
    if kind < 0.1:
        return tone(rng, mixer, frames)
    if kind < 0.35:
        shape = np.exp(-np.arange(frames) / rng.uniform(0.3, 4))
    elif kind < 0.7:
        shape = np.hanning(frames + 2)[1:-1] ** 2
    else:
        shape = from_db(wander(rng, frames, rng.uniform(1, 6)) * rng.uniform(2, 9))
    resonances = from_db(wander(rng, BANDS, rng.uniform(3, 9)) * rng.uniform(0, 7))
    sound = hiss(rng, mixer, frames) * resonances * shape[:, None]
    return sound / sound.sum(1).max()
