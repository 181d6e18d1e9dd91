"""Writes simulated conversations among speakers whom the encoder has not heard, for the decoder to learn from."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from acoustics import Mixer
from corpus import Corpus, Speaker
from front_end import FRAMES_PER_SECOND, SPECTRA_PER_FRAME
from scenes import Scene, Script, make_scene
from voices import Cast, Voice, make_voice, move_alike


def random_script(rng: np.random.Generator, voices: int) -> Script:
    """Anything from a quick telephone call to a lecture or a programme of music."""
    lively, is_meeting = rng.random() < 0.75, voices > 2 and rng.random() < 0.5
    return Script(
        turn_seconds=(rng.uniform(0.3, 1.2), rng.uniform(2, 6)),
        stay=1 - np.exp(rng.uniform(np.log(0.1), 0)),
        pause_seconds=np.exp(rng.uniform(np.log(0.1), np.log(0.9))),
        overlap=rng.uniform(0, 0.5) * lively,
        interlude=rng.choice([0.01, 0.05, 0.15, 0.8], p=[0.45, 0.35, 0.16, 0.04]),
        interlude_seconds=rng.choice([4, 20], p=[0.8, 0.2]),
        interjection=rng.uniform(0.3, 1) if is_meeting else rng.uniform(0, 0.35) * lively,
        interjection_db=-16 if is_meeting else -8,
        interjection_octaves=1.5 if is_meeting else 0.4,
        reply=rng.uniform(0, 0.35) * lively,
        response_seconds=max(0, rng.uniform(-0.3, 0.8)),
        evenness=rng.choice([1.5, 5]),
        presence=rng.uniform(0.4, 1.5) / voices if voices > 2 and not is_meeting and rng.random() < 0.45 else np.inf,
        noise=0.35,
        bystander=rng.random() < 0.25,
        faint_db=-rng.uniform(8, 24) * (voices == 2 and rng.random() < 0.12),
    )


def make_voices(rng: np.random.Generator, speakers: list[Speaker]) -> list[Voice]:
    livelier = rng.uniform(1, 2)
    voices = [make_voice(rng, speaker, livelier) for speaker in speakers]
    return voices if rng.random() < 0.2 else move_alike(voices)


def talkers(scene: Scene) -> np.ndarray:
    """For each of the decoder's frames, a bit for each voice that speaks in it."""
    bits = np.zeros(len(scene.mel) // SPECTRA_PER_FRAME, np.uint8)
    for turn, speech in zip(scene.turns, scene.speech):
        bits[speech.reshape(-1, SPECTRA_PER_FRAME).mean(1) >= 0.5] |= 1 << turn.voice
    return bits


def write_scenes(scenes: Iterable[Scene], folder: Path) -> None:
    """Writes their mel powers and who talks, each end to end, and their lengths in frames."""
    folder.mkdir(exist_ok=True)
    truth = []
    with open(folder / "mels.f32", "wb") as mels:
        for scene in scenes:
            scene.mel.tofile(mels)
            truth.append(talkers(scene))
    np.concatenate(truth).tofile(folder / "talkers.u8")
    np.array([len(bits) for bits in truth], np.int32).tofile(folder / "lengths.i32")


def conversations(corpus: Corpus, sessions: list[Speaker], count: int) -> Iterator[Scene]:
    mixer = Mixer(corpus)
    held_out = [speaker for speaker in corpus.speakers if speaker.held_out and speaker.source != "librispeech-long"]
    # Too few of them say enough for a long conversation, so those take the readers of the long recordings.
    pools = ((held_out, 350), (held_out, 900), (sessions, 2000))
    casts = [Cast([speaker for speaker in pool if speaker.frames > least]) for pool, least in pools]
    for index in range(count):
        rng = np.random.default_rng([2, index])
        cast = casts[rng.choice(3, p=[0.55, 0.15, 0.3])]
        people = int(rng.choice([1, 2, 2, 2, 2, 3, 3, 4, 4, 6, 8]))
        script = random_script(rng, people)
        speakers = cast.draw(rng, people + script.bystander)
        # Speakers must not repeat themselves much, which would make them too easy to follow.
        material = 1.3 * sum(speaker.frames for speaker in speakers[:people]) / FRAMES_PER_SECOND
        frames = round(np.clip(material, 20, rng.choice([30, 60, 120, 240])) * FRAMES_PER_SECOND / SPECTRA_PER_FRAME)
        yield make_scene(rng, mixer, make_voices(rng, speakers), script, frames * SPECTRA_PER_FRAME)
