"""Records what PyTorch makes of the synthetic sample, for the test that holds the shipped inference to it."""

import json

import soundfile
import torch
from torch import nn

from encoder import ONSET, OVERLAP, SPEECH, WEIGHT, Encoder, input_features
from export import weight_units
from front_end import ROOT, SAMPLE_RATE, mel_bank, power_spectra
from perceptron import Trained

SECONDS = 8
# The two sides pad the start differently, and only the library pads the end with audio.
FRAMES = range(12, 96, 5)


def rounded(values: torch.Tensor) -> list:
    return values.double().round(decimals=4).tolist()


def round_to_shipped_weights(model: nn.Module) -> None:
    """Leaves only the library's own arithmetic as a source of differences, so the test can be strict."""
    for layer in model.modules():
        if isinstance(layer, nn.Linear) or (isinstance(layer, nn.Conv2d) and layer.groups == 1):
            units = weight_units(layer.weight).view(-1, *[1] * (layer.weight.dim() - 1))
            layer.weight.div_(units).round_().mul_(units)


@torch.no_grad()
def write_parity_fixture(encoder: Encoder, networks: list[Trained]) -> None:
    for model in (encoder, *(network.network for network in networks)):
        round_to_shipped_weights(model)
    samples = soundfile.read(ROOT / "examples/sample/conversation.flac", SECONDS * SAMPLE_RATE, dtype="float32")[0]
    steps = encoder(input_features(torch.from_numpy(power_spectra(samples) @ mel_bank().T)[None]))[0]
    speech, overlap, weight, onset = steps[:, [SPEECH, OVERLAP, WEIGHT, ONSET]].sigmoid().T
    embeddings = (steps[:, :SPEECH] * (speech * weight)[:, None]).unflatten(0, (-1, 2)).mean(1)
    cues = torch.stack([speech * weight, speech, overlap, onset], 1).unflatten(0, (-1, 2)).mean(1)
    fixture = {
        "frames": [{"index": i, "embeddings": rounded(embeddings[i]), "cues": rounded(cues[i])} for i in FRAMES],
        "networks": {
            network.name: [{"inputs": rounded(row), "outputs": rounded(network.network(row))} for row in network.examples]
            for network in networks
        },
    }
    (ROOT / "test/neural/fixtures/pytorch.json").write_text(json.dumps(fixture, separators=(",", ":")) + "\n")
