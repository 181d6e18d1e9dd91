"""Simulated conversations: who speaks when, how lively, through what channel and over what background."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

import backgrounds
from acoustics import Channel, Mixer, add_with_tail, from_db, pass_band, random_channel, smooth_equaliser, wander
from corpus import Speaker, Span
from front_end import BANDS, FRAMES_PER_SECOND

# Each speaker also lends their speech to a longer and a shorter vocal tract, which count as other people.
TRACT_RATIOS = (1.0, 0.9, 1.11)
ACTED = ("cremad", "banglaser", "emodb")
SOURCE_SHARES = {
    "commonvoice": 0.44, "librispeech": 0.14, "cremad": 0.13, "speechocean762": 0.08, "banglaser": 0.04,
    "an4": 0.04, "emodb": 0.015, "speech-commands": 0.03, "arabic-commands": 0.005,
}  # fmt: skip


@dataclass
class Voice:
    speaker: Speaker
    identity: int
    pitch: float
    formants: float
    liveliness: float
    channel: Channel
    level_db: float
    phrases: Iterator[Span]


@dataclass
class Turn:
    voice: int
    start: int
    end: int


@dataclass
class Scene:
    mel: np.ndarray  # [frames, bands]
    speech: np.ndarray  # [turns, frames]
    turns: list[Turn]
    voices: list[Voice]


@dataclass
class Script:
    """The rhythm of a scene."""

    voices: int
    turn_seconds: tuple[float, float]  # drawn evenly on a log scale
    stay: float  # the chance that the same voice goes on after a turn
    pause_seconds: float
    overlap: float
    interlude: float  # the chance of a long stretch without speech after a turn
    interlude_seconds: float = 6
    interjection: float = 0  # the chance that somebody says a word in the middle of a turn
    take_turns: bool = False  # everybody speaks about equally often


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


def _phrases(rng: np.random.Generator, speaker: Speaker) -> Iterator[Span]:
    while True:
        for clip in rng.permutation(len(speaker.clips)):
            yield from speaker.clips[clip]


def _cast_voices(rng: np.random.Generator, mixer: Mixer, speakers: list[Speaker], band: np.ndarray) -> list[Voice]:
    room = int(rng.integers(len(mixer.corpus.room_tails)))
    wetness_db = rng.uniform(-35, -12) if rng.random() < 0.55 else rng.uniform(-12, 3)
    shared = random_channel(rng, mixer.corpus, room, wetness_db)
    one_microphone, level_spread = rng.random() < 0.7, rng.uniform(0, 6)
    voices = []
    for speaker in speakers:
        own = shared if one_microphone else random_channel(rng, mixer.corpus, room, wetness_db + rng.normal(-1, 4))
        gain = own.gain * band * (1 if one_microphone or rng.random() < 0.7 else pass_band(rng, rng.random() < 0.3))
        tract = int(rng.choice(3, p=(0.5, 0.25, 0.25)))
        formants = TRACT_RATIOS[tract] * rng.uniform(0.97, 1.03)
        pitch = formants * 2 ** rng.normal(0, 0.09)
        liveliness = rng.uniform(0, 0.5 if speaker.source in ACTED else 1.3)
        identity = speaker.index * len(TRACT_RATIOS) + tract
        channel = Channel(gain, own.tail)
        voices.append(
            Voice(
                speaker,
                identity,
                pitch,
                formants,
                liveliness,
                channel,
                rng.normal(0, level_spread),
                _phrases(rng, speaker),
            )
        )
    return voices


def _utter(rng: np.random.Generator, mixer: Mixer, voice: Voice, length: float) -> tuple[np.ndarray, np.ndarray]:
    """The mel powers of one turn, and which frames are speech."""
    spans = [np.arange(*next(voice.phrases))]
    while sum(map(len, spans)) < length - 20:
        spans.append(np.arange(*next(voice.phrases)))
    source = np.concatenate(spans)
    if length < 30:
        source = source[: max(12, int(length))]
    # Spontaneous speech rushes and drawls in a way that reading does not.
    pace = 2 ** (rng.normal(0.08, 0.14) + 0.25 * voice.liveliness * wander(rng, 2 * len(source), 12))
    if rng.random() < 0.2:
        drawl = rng.integers(len(source))
        pace[drawl : drawl + rng.integers(8, 25)] = 0.3
    positions = np.cumsum(pace) - pace[0]
    frames = source[positions[positions < len(source)].astype(int)]
    # Effort raises pitch, brightness and level together; intonation moves the pitch alone.
    effort = voice.liveliness * (0.75 * rng.standard_normal() + 0.65 * wander(rng, len(frames), 70))
    semitones = 2.0 * effort + 1.3 * voice.liveliness * wander(rng, len(frames), 14)
    pitch = (voice.pitch * 2 ** (semitones / 12)).clip(max(0.72, min(0.95, 75 / voice.speaker.pitch)), 1.7)
    formants = voice.formants * (1 + 0.008 * effort + rng.normal(0, 0.007))
    if rng.random() < 0.25 and abs(voice.pitch - 1) < 0.06:
        pitch = 1
    posture = smooth_equaliser(rng, 0.7 if rng.random() < 0.85 else 2.5)
    mel = mixer.render(frames, pitch, formants, voice.channel.gain * posture)
    brightness = (effort + rng.normal(0, 0.3))[:, None] * (2 + 1.2 * mixer.band_octaves.clip(-2, 1.5))
    mel *= from_db(brightness)
    mel *= from_db(voice.level_db + 2 * effort.mean() + rng.normal(0, 1.5)) / (mel.sum(1).mean() + 1e-9)
    fade = min(3, len(mel) // 2)
    mel[-fade:] *= from_db(-3 * np.arange(1, fade + 1))[:, None]
    return mel, mixer.corpus.speech[frames]


def _gap(rng: np.random.Generator, script: Script, same_voice: bool) -> int:
    chance = rng.random()
    if chance < script.interlude:
        seconds = rng.uniform(1, script.interlude_seconds)
    elif chance < script.interlude + script.overlap and not same_voice:
        seconds = -rng.uniform(0.1, 0.9)
    else:
        seconds = rng.exponential(script.pause_seconds * (0.8 if same_voice else 1))
    return int(seconds * FRAMES_PER_SECOND)


def _add_background(
    rng: np.random.Generator, mixer: Mixer, mel: np.ndarray, speech: np.ndarray, band: np.ndarray, faintest_db: float
) -> None:
    frames, noisy = len(mel), rng.random() < 0.6
    sounds = backgrounds.hiss(rng, mixer, frames) * from_db(-rng.uniform(14, 55))
    cuts = np.sort(np.r_[0, rng.integers(0, frames, rng.poisson(frames / rng.choice([250, 2000]))), frames])
    for start, end in zip(cuts, cuts[1:]):
        if noisy and end > start and rng.random() < 0.8:
            sounds[start:end] += backgrounds.bed(rng, mixer, end - start) * from_db(-rng.uniform(5, 28))
    edges = np.flatnonzero(np.diff(np.r_[1, speech, 1]))
    for start, end in edges.reshape(-1, 2):
        if end - start > 50 and rng.random() < 0.55:
            sounds[start:end] += backgrounds.bed(rng, mixer, end - start) * from_db(rng.uniform(-10, 10))
        elif end - start > 10 and rng.random() < 0.4:
            at = rng.integers(start, end - 5)
            sound = backgrounds.incident(rng, mixer)[: end - at]
            sounds[at : at + len(sound)] += sound * from_db(rng.uniform(-24, 10))
    for at in rng.integers(0, frames, rng.poisson(frames / 500)):
        sound = backgrounds.incident(rng, mixer)[: frames - at]
        sounds[at : at + len(sound)] += sound * from_db(rng.uniform(-22, 5))
    mel += sounds * mixer.bands(band) * from_db(faintest_db)
    if rng.random() < 0.12:
        # A noise gate, or a codec that sends nothing in pauses.
        open_gate = np.convolve(speech, np.ones(9), "same") > 0
        mel[~open_gate] *= rng.choice([0, 1e-3])
    mel += mixer.fading(rng, frames) * from_db(-rng.uniform(52, 110)) * (rng.random() < 0.7)


def _process(rng: np.random.Generator, mixer: Mixer, mel: np.ndarray) -> np.ndarray:
    """What studios, telephones and codecs do to a finished mix."""
    level = mel.sum(1, keepdims=True) + 1e-9
    if rng.random() < 0.3:
        held = ndimage.uniform_filter1d(ndimage.maximum_filter1d(level, int(rng.integers(3, 25)), axis=0), 3, axis=0)
        mel = mel * (held.clip(0) + level.mean() * from_db(-rng.uniform(8, 25))) ** -rng.uniform(0.3, 0.8)
    if rng.random() < 0.15:
        floor = np.percentile(mel[::8], 20, axis=0) * rng.uniform(1, 5)
        mel = mel * (mel / (mel + floor + 1e-12)).clip(0.15) ** 2
    if rng.random() < 0.3:
        mel = mel * mixer.fading(rng, len(mel)) ** rng.uniform(0.1, 0.5)
    return mel.astype(np.float32)


def make_scene(rng: np.random.Generator, mixer: Mixer, cast: Cast, script: Script, frames: int) -> Scene:
    band = pass_band(rng, rng.random() < 0.3)
    voices = _cast_voices(rng, mixer, cast.draw(rng, script.voices), band)
    mel = np.zeros((frames, BANDS), np.float32)
    turns: list[Turn] = []
    speech = [np.zeros(frames, bool)]
    odds = rng.dirichlet(np.full(len(voices), 3.0))

    def say(who: int, start: int, seconds: float) -> int:
        voice = voices[who]
        direct, spoken = _utter(rng, mixer, voice, min(seconds * FRAMES_PER_SECOND, voice.speaker.frames / 2))
        add_with_tail(mel, start, direct, voice.channel.tail, mixer.fading(rng, len(direct) + len(voice.channel.tail)))
        turns.append(Turn(who, start, min(frames, start + len(direct))))
        speech.append(np.pad(spoken, (start, frames))[:frames])
        return len(direct)

    def somebody_but(who: int) -> int:
        others = odds * (np.arange(len(voices)) != who)
        return int(rng.choice(len(voices), p=others / others.sum()))

    position, current = int(rng.exponential(20 if rng.random() < 0.8 else 120)), 0
    while position < frames - 15:
        length = say(current, position, np.exp(rng.uniform(*np.log(script.turn_seconds))))
        if len(voices) > 1 and 60 < length < frames - position and rng.random() < script.interjection:
            say(somebody_but(current), position + int(rng.integers(10, length - 40)), rng.uniform(0.25, 0.8))
        same_voice = len(voices) == 1 or rng.random() < script.stay
        position += max(length // 2, length + _gap(rng, script, same_voice))
        if not same_voice:
            current = (current + 1) % len(voices) if script.take_turns else somebody_but(current)
    _add_background(rng, mixer, mel, np.any(speech, 0), band, min(voice.level_db for voice in voices))
    return Scene(_process(rng, mixer, mel), np.array(speech)[1:], turns, voices)
