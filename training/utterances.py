"""What a simulated voice says in one turn. Conversation's own sounds are made from read speech, which has none."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from acoustics import Channel, Mixer, from_db, smooth_equaliser, wander
from voices import Voice

SHORT_FRAMES = 36
FADE_FRAMES = 3


@dataclass
class Delivery:
    """How corpus frames are said. Each array has a value for each frame."""

    frames: np.ndarray
    speech: np.ndarray
    effort: np.ndarray  # raises pitch, brightness and level together
    semitones: np.ndarray  # moves the pitch alone
    gain_db: np.ndarray
    breath: np.ndarray  # the share of the power that is noise
    closed_mouth: bool = False


def _paced(source: np.ndarray, pace: np.ndarray) -> np.ndarray:
    positions = np.cumsum(pace) - pace[0]
    return source[positions[positions < len(source)].astype(int)]


def _words(rng: np.random.Generator, mixer: Mixer, voice: Voice, length: float) -> Delivery:
    spans = [np.arange(*next(voice.phrases))]
    while sum(map(len, spans)) < length - 20:
        spans.append(np.arange(*next(voice.phrases)))
    source = np.concatenate(spans)
    short = length < SHORT_FRAMES
    if short:
        source = source[min(mixer.corpus.speech[source].argmax(), max(0, len(source) - 10)) :][: max(10, int(length))]
    # Spontaneous speech rushes and drawls in a way that reading does not.
    pace = 2 ** (rng.normal(-0.2 if short else 0.1, 0.15) + 0.25 * voice.liveliness * wander(rng, 3 * len(source), 12))
    vowels = np.flatnonzero(mixer.corpus.vowels[source])
    if rng.random() < 0.3 and len(vowels):
        drawl = np.searchsorted(np.cumsum(pace), rng.choice(vowels) - 1)
        pace[drawl : drawl + rng.integers(8, 25)] = 0.25
    frames = _paced(source, pace)
    count = len(frames)
    effort = voice.liveliness * (0.75 * rng.normal(-0.6 * short) + 0.65 * wander(rng, count, 70))
    semitones = 1.3 * voice.liveliness * wander(rng, count, 14)
    # A sentence often trails off, softer, lower and less voiced.
    trail = np.linspace(1 - count / rng.uniform(10, 40), 1, count).clip(0) * rng.random() * (rng.random() < 0.4)
    breath = (rng.random() < 0.15) * rng.uniform(0, 0.3) + 0.5 * trail
    return Delivery(frames, mixer.corpus.speech[frames], effort - trail, semitones, -6 * trail, breath)


def _vowel(rng: np.random.Generator, mixer: Mixer, voice: Voice) -> np.ndarray:
    """The frames of the longest vowel in the voice's next phrase."""
    start, end = next(voice.phrases)
    runs, count = ndimage.label(mixer.corpus.vowels[start:end])
    if count == 0:
        return np.arange(start, end)[:8]
    return start + np.flatnonzero(runs == 1 + np.bincount(runs)[1:].argmax())[: rng.integers(5, 14)]


def _hum(rng: np.random.Generator, mixer: Mixer, voice: Voice) -> Delivery:
    """A back-channel such as "mm", "uh-huh" or "oh": one held vowel, perhaps with a dip in its middle."""
    vowel, count = _vowel(rng, mixer, voice), int(rng.integers(11, 32))
    progress = np.linspace(0, 1, count, endpoint=False)
    dip = np.exp(-(((progress - 0.45) * count / 1.8) ** 2)) * (rng.random() < 0.5)
    semitones = rng.normal(-0.5, 1.5) + rng.normal(0, 3.5) * (progress - 0.5)
    gain_db = -12 * dip - 10 * np.exp(-progress * count) - rng.uniform(0, 8) * progress
    effort, frames = np.full(count, rng.normal(-0.7, 0.6)), vowel[(progress * len(vowel)).astype(int)]
    return Delivery(frames, np.ones(count, bool), effort, semitones, gain_db, 0.03 + 0.6 * dip, rng.random() < 0.6)


def _laugh(rng: np.random.Generator, mixer: Mixer, voice: Voice) -> Delivery:
    """One vowel in high, breathy bursts, about five a second."""
    vowel, count = _vowel(rng, mixer, voice), int(rng.integers(18, 70))
    phase = np.cumsum(2 ** (0.15 * wander(rng, count, 10))) / rng.uniform(8, 12) % 1
    burst, progress = np.sin(np.pi * phase**0.7) ** 2, np.linspace(0, 1, count)
    semitones = rng.uniform(1, 9) - rng.uniform(0, 4) * progress + 1.5 * wander(rng, count, 5)
    gain_db = rng.uniform(10, 22) * (burst - 1) - rng.uniform(0, 10) * progress
    breath = 1 - burst * rng.uniform(0.2, 1)
    effort, frames = np.full(count, rng.normal(0.3, 0.7)), vowel[(phase * len(vowel)).astype(int)]
    return Delivery(frames, np.ones(count, bool), effort, semitones, gain_db, breath)


def _render(rng: np.random.Generator, mixer: Mixer, voice: Voice, channel: Channel, said: Delivery) -> np.ndarray:
    """Mel powers, whose mean level is about 1."""
    lowest = max(0.72, min(0.95, 75 / voice.speaker.pitch))
    pitch = (voice.pitch * 2 ** ((2 * said.effort + said.semitones) / 12)).clip(lowest, 1.9)
    if rng.random() < 0.3 and abs(np.log2(pitch.mean())) < 0.08:
        pitch = np.ones_like(pitch)
    formants = voice.formants * (1 + 0.008 * said.effort + rng.normal(0, 0.007))
    posture = smooth_equaliser(rng, 0.7 if rng.random() < 0.8 else 2.5)
    mel = mixer.render(said.frames, pitch, formants, channel.gain * posture, channel.coded)
    if said.breath.any():
        noise = np.exp(ndimage.uniform_filter1d(np.log(mel + 1e-12), 5)) * mixer.fading(rng, len(mel))
        mel += said.breath[:, None].astype(np.float32) * (noise - mel)
    if said.closed_mouth:
        mel *= from_db(-rng.uniform(10, 24) * (mixer.band_octaves + 1.4).clip(0, 1))
    brightness = (said.effort + rng.normal(0, 0.3))[:, None] * (2 + 1.2 * mixer.band_octaves.clip(-2, 1.5))
    mel *= from_db(brightness + said.gain_db[:, None])
    mel *= from_db(2 * said.effort.mean() + rng.normal(0, 1.5)) / (mel.sum(1).mean() + 1e-9)
    fade = min(FADE_FRAMES, len(mel))
    mel[-fade:] *= from_db(-3 * np.arange(1, fade + 1))[:, None]
    return mel


def utter(
    rng: np.random.Generator, mixer: Mixer, voice: Voice, channel: Channel, length: float
) -> tuple[np.ndarray, np.ndarray]:
    """The mel powers of a turn of about `length` frames, and which frames are speech."""
    kind = rng.random()
    if length < SHORT_FRAMES and kind < 0.45:
        parts = [_hum(rng, mixer, voice) if kind < 0.35 else _laugh(rng, mixer, voice)]
    else:
        parts = [_words(rng, mixer, voice, length)]
        if length >= SHORT_FRAMES and kind < 0.12:
            parts.insert(rng.integers(2), _hum(rng, mixer, voice) if kind < 0.08 else _laugh(rng, mixer, voice))
    mels = [_render(rng, mixer, voice, channel, part) for part in parts]
    return np.concatenate(mels), np.concatenate([part.speech for part in parts])
