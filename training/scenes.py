"""Simulated conversations: who speaks when, through what channel and over what background."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

import backgrounds
from acoustics import Mixer, add_with_tail, from_db, pass_band
from corpus import Speaker
from front_end import BANDS, BINS, FRAMES_PER_SECOND
from utterances import utter
from voices import Voice, make_channels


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

    turn_seconds: tuple[float, float]  # drawn evenly on a log scale
    stay: float  # the chance that the same voice goes on after a turn
    pause_seconds: float
    overlap: float
    interlude: float  # the chance of a long stretch without speech after a turn
    interlude_seconds: float = 6
    interjection: float = 0  # the chance that somebody says a word in the middle of a turn
    interjection_db: float = -6  # the faintest that such a word can be
    interjection_octaves: float = 0.4  # and the longest, as a power of two of seconds
    reply: float = 0  # the chance that somebody says a word in the pause after a turn
    response_seconds: float = 0  # the usual wait before another voice takes the floor, on top of the pause
    evenness: float | None = None  # how equally often people speak, as a Dirichlet weight; by default they go round
    presence: float = np.inf  # for what share of the scene each person is likely to speak, one after another
    noise: float = 0.6  # the chance of a background of music or noise
    bystander: bool = False  # whether the last voice is somebody far off, whose few words are background
    faint_db: float = 0  # added to the second voice, as on an unbalanced line


def _gap(rng: np.random.Generator, script: Script, same_voice: bool) -> int:
    chance = rng.random()
    if chance < script.interlude:
        seconds = rng.uniform(1, script.interlude_seconds)
    elif chance < script.interlude + script.overlap and not same_voice:
        seconds = -rng.uniform(0.1, 0.9)
    else:
        seconds = rng.exponential(script.pause_seconds * (0.8 if same_voice else 1))
        if script.response_seconds and not same_voice:
            seconds += script.response_seconds * rng.uniform(0.3, 1.7)
    return int(seconds * FRAMES_PER_SECOND)


def _add_background(
    rng: np.random.Generator,
    mixer: Mixer,
    mel: np.ndarray,
    speech: np.ndarray,
    band: np.ndarray,
    faintest_db: float,
    noisy: bool,
) -> None:
    frames = len(mel)
    sounds = backgrounds.hiss(rng, mixer, frames) * from_db(-rng.uniform(10, 55))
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
        bang = len(sound) < 16 and rng.random() < 0.4
        sounds[at : at + len(sound)] += sound * from_db(rng.uniform(5, 40) if bang else rng.uniform(-22, 5))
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


def make_scene(rng: np.random.Generator, mixer: Mixer, voices: list[Voice], script: Script, frames: int) -> Scene:
    telephone = rng.random() < 0.36
    band = pass_band(rng, telephone)
    channels = make_channels(rng, mixer, len(voices), band, telephone and rng.random() < 0.6)
    levels_db = rng.normal(0, rng.uniform(0, 6), len(voices))
    levels_db[1:2] += script.faint_db
    people = len(voices) - script.bystander
    mel = np.zeros((frames, BANDS), np.float32)
    turns: list[Turn] = []
    speech = [np.zeros(frames, bool)]
    odds = rng.dirichlet(np.full(people, script.evenness or 3.0)) + 1e-3

    def say(who: int, start: int, seconds: float, gain_db: float = 0) -> int:
        voice, channel = voices[who], channels[who]
        direct, spoken = utter(rng, mixer, voice, channel, min(seconds * FRAMES_PER_SECOND, voice.speaker.frames / 2))
        direct *= from_db(levels_db[who] + gain_db)
        add_with_tail(mel, start, direct, channel.tail, mixer.fading(rng, len(direct) + len(channel.tail)))
        turns.append(Turn(who, start, min(frames, start + len(direct))))
        speech.append(np.pad(spoken, (start, frames))[:frames])
        return len(direct)

    def somebody_but(who: int) -> int:
        distances = ((np.arange(people) + 0.5) / people - position / frames) / script.presence
        others = odds * (np.arange(people) != who) / (1 + distances**4)
        return int(rng.choice(people, p=others / others.sum()))

    position, current = int(rng.exponential(20 if rng.random() < 0.8 else 120)), 0
    while position < frames - 15:
        length = say(current, position, np.exp(rng.uniform(*np.log(script.turn_seconds))))
        if people > 1 and 60 < length < frames - position and rng.random() < script.interjection:
            at = position + int(rng.integers(10, length - 30))
            who, seconds = somebody_but(current), 2 ** rng.uniform(-2, script.interjection_octaves)
            say(who, at, seconds, rng.uniform(script.interjection_db, 1))
        same_voice = people == 1 or rng.random() < script.stay
        position += max(length // 2, length + _gap(rng, script, same_voice))
        if people > 1 and same_voice and 10 < position < frames - 60 and rng.random() < script.reply:
            position -= int(rng.integers(10))
            position += say(somebody_but(current), position, rng.uniform(0.2, 0.7), rng.uniform(-6, 1))
            position += int(rng.exponential(script.pause_seconds) * FRAMES_PER_SECOND) - 5
        if not same_voice:
            current = somebody_but(current) if script.evenness else (current + 1) % people
    spoken, count, faintest_db = np.array(speech), len(turns), levels_db[:people].min()
    if script.bystander:
        levels_db[-1] = min(faintest_db - 10, levels_db[:people].max() - rng.uniform(18, 32))
        pauses = np.flatnonzero(~spoken.any(0))
        for at in rng.choice(pauses, min(len(pauses), 1 + len(pauses) // 150, 6)):
            say(people, at, 2 ** rng.uniform(-1.5, 1.3))
    _add_background(rng, mixer, mel, spoken.any(0), band, faintest_db, rng.random() < script.noise)
    return Scene(_process(rng, mixer, mel), spoken[1:], turns[:count], voices[:people])


def as_recorded(mixer: Mixer, speaker: Speaker, frames: int, pitch: float = 1, formants: float = 1) -> Scene:
    """A speaker's clips one after another, with nothing added."""
    spectra = np.resize(np.concatenate([np.arange(clip[0][0], clip[-1][1]) for clip in speaker.clips]), frames)
    mel = mixer.render(spectra, pitch, formants, np.ones(BINS)).astype(np.float32)
    return Scene(mel, mixer.corpus.speech[spectra][None], [Turn(0, 0, frames)], [])
