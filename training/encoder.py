"""The encoder: mel powers in; two embeddings of the voice and cues about speech out, 25 times a second."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from front_end import BANDS, FRAMES_PER_STEP

EMBEDDING = 64
# The outputs: an embedding for telling voices apart within a recording, which may use the channel; a voiceprint for
# knowing a voice in another recording, which may not; and four logits.
VOICE, VOICEPRINT = slice(0, EMBEDDING), slice(EMBEDDING, 2 * EMBEDDING)
SPEECH, OVERLAP, WEIGHT, ONSET, OUTPUTS = range(2 * EMBEDDING, 2 * EMBEDDING + 5)
WIDTH = 160
BLOCK_TAPS = 5
BAND_FLOOR = 3e-6
SILENCE = 1e-14
PEAK_FRAMES = 32


def input_features(mel: Tensor) -> Tensor:
    """[batch, frames, bands] to [batch, steps, bands, 2 * frames per step]: each frame's shape, and its level under the recent peak."""
    mel = mel + SILENCE
    total = mel.sum(-1, keepdim=True)
    shape = (torch.log(mel / total + BAND_FLOOR) + 6) / 3
    peak = F.max_pool1d(F.pad(total.mT, (PEAK_FRAMES - 1, 0)), PEAK_FRAMES, 1).mT
    level = (total / peak).log().clamp(min=-14) / 4 + 1
    channels = [
        part[:, frame::FRAMES_PER_STEP] for frame in range(FRAMES_PER_STEP) for part in (shape, level.expand_as(shape))
    ]
    return torch.stack(channels, -1)


class Patch(nn.Module):
    """A convolution over time and frequency that looks `ahead` steps ahead. Each band is normalised on its own."""

    def __init__(self, inputs: int, outputs: int, bands: int, taps: int, span: int, stride: int, ahead: int) -> None:
        super().__init__()
        self.ahead, self.behind = ahead, taps - 1 - ahead
        self.conv = nn.Conv2d(inputs, outputs, (taps, span), (1, stride), (0, span // 2), bias=False)
        self.norm = nn.BatchNorm1d(bands // stride * outputs)

    def forward(self, x: Tensor) -> Tensor:
        """[batch, steps, bands, channels], in and out."""
        padded = F.pad(x, (0, 0, 0, 0, self.behind, self.ahead))
        y = self.conv(padded.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        return self.norm(y.reshape(-1, self.norm.num_features)).relu().view(y.shape)


class Dense(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.linear = nn.Linear(inputs, outputs, bias=False)
        self.norm = nn.BatchNorm1d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        return self.norm(self.linear(x.flatten(0, 1))).unflatten(0, x.shape[:2])


class Block(nn.Module):
    """A short filter in time on each channel, then two dense layers, added to the input."""

    def __init__(self, width: int, ahead: int) -> None:
        super().__init__()
        self.ahead = ahead
        self.filter = nn.Conv2d(width, width, (BLOCK_TAPS, 1), groups=width, bias=False)
        self.first, self.second = Dense(width, width), Dense(width, width)
        nn.init.constant_(self.second.norm.weight, 0.4)

    def forward(self, x: Tensor) -> Tensor:
        padded = F.pad(x, (0, 0, BLOCK_TAPS - 1 - self.ahead, self.ahead))
        mixed = self.filter(padded[:, :, None].permute(0, 3, 1, 2))[..., 0].transpose(1, 2)
        return x + self.second(F.relu(self.first(mixed)))


class Encoder(nn.Module):
    """It looks four steps ahead in all, which ENCODER_DELAY in src/neural/encoder.ts allows for."""

    def __init__(self) -> None:
        super().__init__()
        self.patches = nn.Sequential(
            Patch(2 * FRAMES_PER_STEP, 16, BANDS, taps=2, span=5, stride=2, ahead=0),
            Patch(16, 32, BANDS // 2, taps=3, span=3, stride=2, ahead=1),
            Patch(32, 32, BANDS // 4, taps=2, span=3, stride=1, ahead=0),
        )
        self.join = Dense(32 * BANDS // 4, WIDTH)
        self.blocks = nn.Sequential(*(Block(WIDTH, ahead) for ahead in (2, 1, 0, 0)))
        self.widen = Dense(WIDTH, 2 * WIDTH)
        self.output = nn.Linear(2 * WIDTH, OUTPUTS)

    def forward(self, features: Tensor) -> Tensor:
        x = self.patches(features).flatten(2)
        return self.output(F.relu(self.widen(self.blocks(self.join(x)))))
