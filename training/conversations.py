"""Writes long simulated conversations among speakers whom the encoder has not heard, for the judge to learn from."""

from pathlib import Path

import numpy as np

from acoustics import Mixer
from corpus import Corpus
from scenes import Cast, Scene, Script, make_scene

FRAMES_PER_TICK = 4
TICKS = 1000  # rollouts.ts reads conversations of this length


def random_script(rng: np.random.Generator) -> Script:
    """Anything from a quick telephone call to a lecture or a programme of music."""
    return Script(
        voices=int(rng.choice([1, 2, 2, 2, 3, 3, 4, 4, 5, 8])),
        turn_seconds=(rng.uniform(0.3, 1.5), rng.uniform(2.5, 6)),
        stay=1 - np.exp(rng.uniform(np.log(0.07), np.log(1))),
        pause_seconds=np.exp(rng.uniform(np.log(0.08), np.log(0.9))),
        overlap=rng.uniform(0, 0.5) * (rng.random() < 0.6),
        interlude=rng.choice([0.01, 0.05, 0.15, 0.8], p=[0.45, 0.35, 0.15, 0.05]),
        interlude_seconds=rng.choice([4, 20], p=[0.7, 0.3]),
        interjection=rng.uniform(0, 0.3) * (rng.random() < 0.6),
    )


def owners(scene: Scene) -> np.ndarray:
    """Who has the floor in each tick, or -1. Whoever starts last has it, unless the other outlasts them."""
    frames = np.full(len(scene.mel), -1, np.int8)
    held_until = 0
    for turn, speech in sorted(zip(scene.turns, scene.speech), key=lambda pair: pair[0].start):
        if turn.end > held_until:
            frames[speech] = turn.voice
            held_until = turn.end
    return frames[FRAMES_PER_TICK // 2 :: FRAMES_PER_TICK]


def write_conversations(corpus: Corpus, count: int, work: Path) -> None:
    # A speaker with little speech would repeat it, which makes them too easy to follow.
    mixer, cast = (
        Mixer(corpus),
        Cast([speaker for speaker in corpus.speakers if speaker.held_out and speaker.frames > 350]),
    )
    truth = []
    with open(work / "conversations.f32", "wb") as mels:
        for index in range(count):
            rng = np.random.default_rng([2, index])
            scene = make_scene(rng, mixer, cast, random_script(rng), TICKS * FRAMES_PER_TICK)
            scene.mel.tofile(mels)
            truth.append(owners(scene))
    np.stack(truth).tofile(work / "owners.i8")
