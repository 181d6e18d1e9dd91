"""Writes fixtures/reference.json: random labels, scored by the benchmark's scorer and by pyannote.metrics.

    python make-fixtures.py DIRECTORY_OF_SCORE_PY
"""
import importlib
import json
import random
import sys
import warnings
from pathlib import Path

from pyannote.core import Annotation, Segment, Timeline
from pyannote.metrics.diarization import DiarizationErrorRate
from pyannote.metrics.segmentation import SegmentationCoverage, SegmentationPurity

Labels = list[tuple[float, float, str]]

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
score = importlib.import_module("score")
warnings.simplefilter("ignore")
rng = random.Random(1)


def conversation(step: float, speakers: int) -> Labels:
    """Turns, asides and overlaps on a grid of `step` seconds. Nobody overlaps themselves."""
    labels, now, free = [], 0.0, {}
    for _ in range(rng.randint(5, 25)):
        speaker = f"s{rng.randrange(speakers)}"
        start = max(free.get(speaker, 0), now + rng.choice([0, rng.uniform(-2, 2)]))
        start, length = (round(value / step) * step for value in (start, rng.choice([0.5, 1, rng.uniform(0.3, 6)])))
        labels.append((round(start, 3), round(start + length, 3), speaker))
        free[speaker] = labels[-1][1]
        now = max(now, free[speaker])
    return sorted(labels)


def annotation(labels: Labels) -> Annotation:
    result = Annotation()
    for track, (start, end, speaker) in enumerate(labels):
        result[Segment(start, end), track] = speaker
    return result


def purity(truth: Annotation, found: Annotation) -> float:
    """As pyannote.metrics has defined it since 3.3: each label's main voice, over all of the label's time."""
    timelines = [found.label_timeline(label) for label in found.labels()]
    voices = [truth.label_timeline(label) for label in truth.labels()]
    pure = sum(max(voice.crop(timeline).duration() for voice in voices) for timeline in timelines)
    return pure / sum(timeline.duration() for timeline in timelines)


def case(step: float) -> dict:
    reference, hypothesis = conversation(step, rng.randint(2, 5)), conversation(step, rng.randint(2, 9))
    tolerance, min_turn = rng.choice([(0.5, 1.0), (0.25, 0.3)])
    changes, asides = score.reference_changes(reference, min_turn)
    times = score.reported_changes(hypothesis)
    pair = annotation(reference), annotation(hypothesis)
    return {
        "reference": reference, "hypothesis": hypothesis, "tolerance": tolerance, "minTurn": min_turn,
        "counts": score.count_changes(times, changes, asides, tolerance) + score.count_label_errors(reference, hypothesis),
        "offsets": score.match(times, changes, tolerance)[0],
        "pyannote": {
            "der": DiarizationErrorRate(collar=0.5)(*pair),
            "derInUem": DiarizationErrorRate(collar=0.2)(*pair, uem=Timeline([Segment(0, 6), Segment(9, 30)])),
            "segment": [SegmentationPurity()(*pair), SegmentationCoverage()(*pair)],
            "speaker": [purity(*pair), purity(*pair[::-1])],
        },
    }


cases = [json.dumps(case(step), separators=(",", ":")) for step in [0.005, 0.25, 0.01] * 12]
(Path(__file__).parent / "fixtures/reference.json").write_text("[\n" + ",\n".join(cases) + "\n]\n")
