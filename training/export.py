"""Writes trained networks as TypeScript, in the layout that src/neural/network.ts reads."""

import base64
import hashlib
import json
from dataclasses import dataclass, field

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from encoder import BLOCK_TAPS, Dense, Encoder
from front_end import ROOT

OUTPUT_GROUP = 16
MAX_PRODUCTS = 512


def weight_units(weight: Tensor) -> Tensor:
    """What one step of the 8-bit grid is worth, for each output."""
    return weight.flatten(1).abs().amax(1).clamp(min=1e-12) / 127


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def write_module(name: str, code: str) -> None:
    (ROOT / f"src/neural/{name}.generated.ts").write_text(
        "// Made by training/train.py. Do not edit. docs/model-card.md credits the data, which includes CREMA-D,\n"
        "// made available under the Open Database License 1.0, and ParlaSpeech, under CC BY-SA 4.0.\n" + code
    )


@dataclass
class Exported:
    layers: list[dict] = field(default_factory=list)
    data: bytes = b""

    def convolution(
        self, weight: Tensor, scale: Tensor, bias: Tensor, relu: bool, stride: int = 1, shortcut: dict | None = None
    ) -> None:
        """`weight` is [outputs, taps, span, channels]; `scale` and `bias` are [positions, outputs]."""
        missing = -len(weight) % OUTPUT_GROUP
        weight = F.pad(weight, (0, 0, 0, 0, 0, 0, 0, missing))
        outputs, taps, span, channels = weight.shape
        assert taps * span * channels <= MAX_PRODUCTS and channels % 4 == 0
        units = weight_units(weight)
        integers = (weight.flatten(1) / units[:, None]).round().to(torch.int8)
        affine = torch.stack([F.pad(scale, (0, missing)) * units, F.pad(bias, (0, missing))], 1)
        self.data += integers.view(-1, OUTPUT_GROUP, taps * span * channels // 2, 2).transpose(1, 2).numpy().tobytes()
        self.data += affine.unflatten(2, (-1, 4)).transpose(1, 2).numpy().tobytes()
        shape = {"taps": taps, "bands": len(scale) * stride, "channels": channels, "span": span, "stride": stride}
        self.layers.append(
            {
                "kind": "convolution",
                **shape,
                "outputs": outputs,
                "relu": relu,
                **({"shortcut": shortcut} if shortcut else {}),
            }
        )

    def linear(self, layer: nn.Linear, relu: bool) -> None:
        self.convolution(layer.weight[:, None, None], torch.ones(1, layer.out_features), layer.bias[None], relu)

    def dense(self, layer: Dense, relu: bool, shortcut: dict | None = None) -> None:
        self.convolution(layer.linear.weight[:, None, None], *fold(layer.norm, 1), relu, shortcut=shortcut)

    def filter(self, layer: nn.Conv2d) -> None:
        self.data += layer.weight.flatten(1).T.numpy().tobytes()
        shape = {"taps": BLOCK_TAPS, "bands": 1, "channels": layer.groups, "span": 1, "stride": 1}
        self.layers.append({"kind": "filter", **shape, "outputs": layer.groups, "relu": False})

    def write(self, name: str) -> None:
        prefix = name.upper().replace("-", "_")
        layers = "".join(f"  {json.dumps(layer)},\n" for layer in self.layers)
        write_module(
            name,
            "import type { Layer } from './network.js';\n\n"
            f"export const {prefix}_ID = '{fingerprint(self.data)}';\n\n"
            f"export const {prefix}_LAYERS: readonly Layer[] = [\n{layers}];\n\n"
            f"export const {prefix}_WEIGHTS = '{base64.b64encode(self.data).decode()}';\n",
        )


def fold(norm: nn.BatchNorm1d, positions: int) -> tuple[Tensor, Tensor]:
    scale = norm.weight / (norm.running_var + norm.eps).sqrt()
    return scale.view(positions, -1), (norm.bias - norm.running_mean * scale).view(positions, -1)


@torch.no_grad()
def export_encoder(encoder: Encoder) -> None:
    out = Exported()
    for patch in encoder.patches:
        positions = patch.norm.num_features // patch.conv.out_channels
        out.convolution(patch.conv.weight.permute(0, 2, 3, 1), *fold(patch.norm, positions), True, patch.conv.stride[1])
    out.dense(encoder.join, False)
    for block in encoder.blocks:
        shortcut = {"layer": len(out.layers), "tap": BLOCK_TAPS - 1 - block.ahead}
        out.filter(block.filter)
        out.dense(block.first, True)
        out.dense(block.second, False, shortcut=shortcut)
    out.dense(encoder.widen, True)
    out.linear(encoder.output, False)
    out.write("encoder")


def linear_layers(network: nn.Sequential) -> list[nn.Linear]:
    return [part for part in network if isinstance(part, nn.Linear)]


@torch.no_grad()
def export_perceptron(name: str, network: nn.Sequential) -> None:
    out, layers = Exported(), linear_layers(network)
    for layer in layers:
        out.linear(layer, layer is not layers[-1])
    out.write(name)


def export_supervector(classes: dict[str, list], usual: Tensor, directions: Tensor) -> None:
    unit = directions.abs().max() / 127
    integers = (directions / unit).round().to(torch.int8).contiguous().numpy().tobytes()
    mixture = {part: torch.tensor(values).double().round(decimals=4).tolist() for part, values in classes.items()}
    code = (
        f"export const SOUND_CLASSES: Mixture = {json.dumps(mixture)};\n\n"
        f"export const USUAL_SHIFTS: readonly number[] = {usual.round(decimals=4).tolist()};\n\n"
        f"export const NUISANCE_UNIT = {unit:.6g};\n\n"
        f"export const NUISANCE_DIRECTIONS = '{base64.b64encode(integers).decode()}';\n"
    )
    head = "import type { Mixture } from '../models/mixture.js';\n\n"
    write_module("supervector", f"{head}export const SUPERVECTOR_ID = '{fingerprint(code.encode())}';\n\n{code}")
