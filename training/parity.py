"""Records what PyTorch makes of the synthetic sample, for the test that holds the shipped inference to it."""

import json
from pathlib import Path

import numpy as np
import soundfile
import torch
from torch import nn

from encoder import EMBEDDING, Encoder, input_features
from export import weight_units
from front_end import ROOT, SAMPLE_RATE, mel_bank, power_spectra
from train_judge import EVIDENCE, ROW

SECONDS = 8
# The two sides pad the start differently, and only the library pads the end with audio.
TICKS = range(12, 96, 3)


def rounded(values: torch.Tensor) -> list:
    return values.double().round(decimals=4).tolist()


def round_to_shipped_weights(model: nn.Module) -> None:
    """Leaves only the library's own arithmetic as a source of differences, so the test can be strict."""
    for layer in model.modules():
        if isinstance(layer, nn.Linear) or (isinstance(layer, nn.Conv2d) and layer.groups == 1):
            units = weight_units(layer.weight).view(-1, *[1] * (layer.weight.dim() - 1))
            layer.weight.div_(units).round_().mul_(units)


@torch.no_grad()
def write_parity_fixture(encoder: Encoder, judge: nn.Module, work: Path) -> None:
    round_to_shipped_weights(encoder)
    round_to_shipped_weights(judge)
    samples = soundfile.read(ROOT / "examples/sample/conversation.flac", SECONDS * SAMPLE_RATE, dtype="float32")[0]
    steps = encoder(input_features(torch.from_numpy(power_spectra(samples) @ mel_bank().T)[None]))[0][0]
    speech, overlap, weight = steps[:, EMBEDDING:].sigmoid().T
    columns = torch.cat(
        [steps[:, :EMBEDDING] * (speech * weight)[:, None], torch.stack([speech * weight, speech, overlap], 1)], 1
    )
    ticks = columns.unflatten(0, (-1, 2)).mean(1)
    evidence = torch.from_numpy(np.fromfile(work / "round-1.f32", np.float32, 800 * ROW)).view(-1, ROW)[
        ::100, :EVIDENCE
    ]
    fixture = {
        "ticks": [
            {"index": index, "embedding": rounded(ticks[index, :EMBEDDING]), "cues": rounded(ticks[index, EMBEDDING:])}
            for index in TICKS
        ],
        "decisions": [{"evidence": rounded(row), "logits": rounded(judge(row))} for row in evidence],
    }
    (ROOT / "test/models/fixtures/pytorch.json").write_text(json.dumps(fixture, separators=(",", ":")) + "\n")
