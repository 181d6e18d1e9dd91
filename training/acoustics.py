"""Changes of pitch, vocal tract, microphone and room, all made on spectra."""

from dataclasses import dataclass

import numba
import numpy as np

from corpus import Corpus
from front_end import BANDS, BIN_HZ, BINS

HZ = np.maximum(np.arange(BINS) * BIN_HZ, 1).astype(np.float32)
OCTAVES = np.log2(np.maximum(HZ, 250) / 1000)
_MEL_POSITION = np.log1p(HZ / 700) / np.log1p(8000 / 700)
_RIPPLES = np.cos(np.pi * np.arange(1, 13)[:, None] * _MEL_POSITION) / np.arange(1, 13)[:, None] ** 0.8


def from_db(decibels: np.ndarray | float) -> np.ndarray:
    return np.exp(np.asarray(decibels, np.float32) * np.float32(np.log(10) / 10))


def smooth_equaliser(rng: np.random.Generator, depth_db: float) -> np.ndarray:
    return from_db(depth_db * rng.standard_normal(len(_RIPPLES)) @ _RIPPLES)


def pass_band(rng: np.random.Generator, telephone: bool) -> np.ndarray:
    if telephone:
        low, high, slope = rng.uniform(40, 330), rng.uniform(3300, 3900), rng.uniform(0.06, 0.25)
    else:
        low, high, slope = rng.uniform(20, 150), rng.uniform(4500, 22000), rng.uniform(0.01, 0.1)
    return from_db(-slope * (HZ - high).clip(0)) / (1 + (low / HZ) ** rng.uniform(3, 7))


@dataclass
class Channel:
    """All that lies between a mouth and the recording."""

    gain: np.ndarray  # [bins]
    tail: np.ndarray  # [frames, bands], relative to the direct sound
    coded: bool = False


def random_channel(rng: np.random.Generator, corpus: Corpus, room: int, wetness_db: float) -> Channel:
    wetness = float(from_db(wetness_db))
    colour = corpus.room_colours[rng.integers(len(corpus.room_colours))] ** (
        min(1, 2 * wetness) * rng.uniform(0.2, 0.8)
    )
    # Everyday rooms are drier than most of the measured ones.
    tail = corpus.room_tails[room] * np.exp(-np.arange(corpus.room_tails.shape[1]) * (room % 4) * 0.1)[:, None]
    tail *= wetness / tail.sum(0).mean()
    return Channel(smooth_equaliser(rng, rng.uniform(0.5, 4)) * colour, tail.astype(np.float32))


RATIOS_PER_OCTAVE = 128


def stretch_tables() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each ratio within an octave and each bin: the first of four bins to read, and linear and cubic weights.

    Harmonics need the cubic, since a straight line would fill the valleys between them.
    """
    ratios = 2 ** (np.arange(-RATIOS_PER_OCTAVE, RATIOS_PER_OCTAVE + 1) / RATIOS_PER_OCTAVE)
    last = BINS - 12
    positions = np.abs(last - np.abs(last - np.arange(BINS) / ratios[:, None])).clip(1)
    f = positions % 1
    cubics = np.stack([-f * (1 - f) ** 2, 2 - 5 * f**2 + 3 * f**3, f + 4 * f**2 - 3 * f**3, -(f**2) * (1 - f)], -1) / 2
    return positions.astype(np.uint16) - 1, f.astype(np.float32), cubics.astype(np.float32)


@numba.njit(cache=True)
def _ratio_row(ratio: float) -> int:
    return round((1 + min(max(np.log2(ratio), -1), 1)) * RATIOS_PER_OCTAVE)


@numba.njit(cache=True, fastmath=True)
def reshape_spectra(
    spectra: np.ndarray,
    frames: np.ndarray,
    pitch: np.ndarray,
    formants: np.ndarray,
    gain: np.ndarray,
    firsts: np.ndarray,
    fractions: np.ndarray,
    cubics: np.ndarray,
) -> np.ndarray:
    """Power spectra of `frames`, their harmonics scaled in frequency by `pitch` and their envelope by `formants`."""
    power = np.empty((len(frames), BINS), np.float32)
    bits = np.empty((2, BINS), np.uint32)
    floats = bits.view(np.float32)
    envelope, harmonics = floats[0], floats[1]
    for t in range(len(frames)):
        for part in range(2):
            stored = spectra[frames[t], part]
            for k in range(BINS):
                bits[part, k] = np.uint32(stored[k]) << np.uint32(16)
        tract, tune = _ratio_row(formants[t]), _ratio_row(pitch[t])
        for k in range(BINS):
            i, j, w = firsts[tract, k], firsts[tune, k], cubics[tune, k]
            level = envelope[i + np.uint32(1)] + fractions[tract, k] * (
                envelope[i + np.uint32(2)] - envelope[i + np.uint32(1)]
            )
            ripple = (
                w[0] * harmonics[j]
                + w[1] * harmonics[j + np.uint32(1)]
                + w[2] * harmonics[j + np.uint32(2)]
                + w[3] * harmonics[j + np.uint32(3)]
            )
            power[t, k] = level * ripple * ripple * gain[k]
    return power


@numba.njit(cache=True, fastmath=True)
def add_with_tail(scene: np.ndarray, start: int, direct: np.ndarray, tail: np.ndarray, fading: np.ndarray) -> None:
    """Adds mel powers and their reverberation. `fading` makes the echo uneven, and lets two voices interfere."""
    echo = np.zeros(BANDS, np.float32)
    for t in range(min(len(direct) + len(tail), len(scene) - start)):
        echo[:] = 0
        for delay in range(max(1, t - len(direct) + 1), min(len(tail), t) + 1):
            source, decay = direct[t - delay], tail[delay - 1]
            for band in range(BANDS):
                echo[band] += source[band] * decay[band]
        for band in range(BANDS):
            added = echo[band] * fading[t, band] + (direct[t, band] if t < len(direct) else np.float32(0))
            interference = min(fading[-1 - t, band] - np.float32(1), np.float32(1.5))
            scene[start + t, band] += added + interference * np.sqrt(added * scene[start + t, band])


def wander(rng: np.random.Generator, frames: int, period: float) -> np.ndarray:
    """A smooth random curve of about unit size."""
    knots = rng.standard_normal(int(frames / period) + 3)
    return np.interp(np.arange(frames) / period + rng.random(), np.arange(len(knots)), knots).astype(np.float32)


class Mixer:
    """Renders spans of the corpus as mel powers."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.tables = stretch_tables()
        self.bank = np.ascontiguousarray(corpus.bank.T)
        self.band_octaves = (OCTAVES @ self.bank / self.bank.sum(0)).astype(np.float32)
        white = np.random.default_rng(0).exponential(size=(16384, BINS)).astype(np.float32)
        self.white = (0.75 * white + 0.25 * np.roll(white, 1, 1)) @ self.bank / self.bank.sum(0)

    def fading(self, rng: np.random.Generator, frames: int) -> np.ndarray:
        """The mel powers of white noise, each of mean 1."""
        start = rng.integers(len(self.white) - frames)
        return self.white[start : start + frames]

    def bands(self, gain: np.ndarray) -> np.ndarray:
        return gain @ self.bank / self.bank.sum(0)

    def render(
        self,
        frames: np.ndarray,
        pitch: np.ndarray | float,
        formants: np.ndarray | float,
        gain: np.ndarray,
        coded: bool = False,
    ) -> np.ndarray:
        ones = np.ones(len(frames), np.float32)
        ratios = [(ones * ratio).astype(np.float32) for ratio in (pitch, formants)]
        spectra = self.corpus.coded_spectra if coded else self.corpus.spectra
        return reshape_spectra(spectra, frames, *ratios, gain.astype(np.float32), *self.tables) @ self.bank
