"""Trains the back end, which compares the summed frames of two stretches of speech.

The encoder leans on pitch, which places short turns well but splits a lively voice. So the back end learns from voices
that vary twice as much as those the encoder heard.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from acoustics import Mixer
from corpus import Corpus
from encoder import EMBEDDING
from export import export_perceptron
from front_end import FRAME_SIZE, SPECTRA_PER_FRAME
from loop import Losses, train
from perceptron import Trained
from scenes import Scene, make_scene
from train_encoder import SCENE_FRAMES, SCRIPT
from voices import make_voice, move_alike, training_cast

CASTS = 5000
SCENES = 2  # that each cast plays, in different rooms and through different channels
VOICES = 3
LIVELIER = 2
INPUTS, HIDDEN, OUTPUTS = 2 * EMBEDDING, 96, 32
STEPS, BATCH = 1200, 128
LEAST_WEIGHT = 2.5  # of a sum that takes part
# These hold it near the encoder's own embedding. Left free, it fits the simulation better and real voices worse.
LINEAR_PULL, HIDDEN_PULL = 0.1, 0.08


def lively_scenes(corpus: Corpus) -> Iterator[Scene]:
    mixer, cast = Mixer(corpus), training_cast(corpus)
    for index in range(CASTS):
        rng = np.random.default_rng([4, index])
        voices = move_alike([make_voice(rng, speaker, LIVELIER) for speaker in cast.draw(rng, VOICES)])
        for _ in range(SCENES):
            yield make_scene(rng, mixer, voices, SCRIPT, SCENE_FRAMES)


def halves(frames: np.ndarray, talkers: np.ndarray) -> np.ndarray:
    """[2, voices, inputs + 1]: both embeddings and the weight, summed over each voice's odd turns and its even ones."""
    alone = np.flatnonzero(np.isin(talkers, 1 << np.arange(VOICES)))
    sums = np.zeros((2, VOICES, INPUTS + 1), np.float32)
    for voice in range(VOICES):
        speaks = talkers[alone] == 1 << voice
        turns = np.cumsum(np.diff(speaks, prepend=False) & speaks)
        for half in range(2):
            sums[half, voice] = frames[alone[speaks & (turns % 2 == half)], : INPUTS + 1].sum(0)
    return sums


def read_casts(folder: Path) -> tuple[Tensor, Tensor]:
    """The inputs and the weights of each cast's sums, which are in the order of scene, half and voice."""
    talkers = np.fromfile(folder / "talkers.u8", np.uint8).reshape(-1, SCENE_FRAMES // SPECTRA_PER_FRAME)
    frames = np.fromfile(folder / "frames.f32", np.float32).reshape(*talkers.shape, FRAME_SIZE)
    sums = torch.from_numpy(np.stack(list(map(halves, frames, talkers)))).view(-1, SCENES * 2 * VOICES, INPUTS + 1)
    return F.normalize(sums[..., :-1].unflatten(2, (2, EMBEDDING)), dim=3, eps=1e-3).flatten(2), sums[..., -1:]


class BackEnd(nn.Module):
    """A linear map, which starts as the embedding's principal directions, plus a small correction."""

    def __init__(self, inputs: Tensor) -> None:
        super().__init__()
        embeddings = inputs.flatten(0, 1)[:, :EMBEDDING]
        self.start = F.pad(torch.linalg.eigh(embeddings.T @ embeddings).eigenvectors[:, -OUTPUTS:].T, (0, EMBEDDING))
        self.linear = nn.Parameter(self.start.clone())
        self.first, self.second = nn.Linear(INPUTS, HIDDEN), nn.Linear(HIDDEN, OUTPUTS)
        nn.init.zeros_(self.second.weight)
        nn.init.zeros_(self.second.bias)
        # Within a scene and across scenes: a threshold and a log sharpness, each with its slope in the shortness.
        self.verifiers = nn.Parameter(torch.tensor([[[0.65, -0.2], [2.4, -0.3]], [[0.55, -0.2], [2.2, -0.3]]]))

    def forward(self, inputs: Tensor) -> Tensor:
        return inputs @ self.linear.T + self.second(self.first(inputs).relu())

    def pull(self) -> Tensor:
        hidden = sum(values.square().sum() for layer in (self.first, self.second) for values in layer.parameters())
        return (LINEAR_PULL * (self.linear - self.start).square().sum() + HIDDEN_PULL * hidden) / OUTPUTS

    @torch.no_grad()
    def as_plain_layers(self) -> nn.Sequential:
        """The linear map becomes more hidden units, which are lifted so far that the ReLU never cuts them."""
        lift = self.linear.unflatten(1, (2, EMBEDDING)).norm(dim=2).sum(1)
        first, second = nn.Linear(INPUTS, HIDDEN + OUTPUTS), nn.Linear(HIDDEN + OUTPUTS, OUTPUTS)
        first.weight.copy_(torch.cat([self.first.weight, self.linear]))
        first.bias.copy_(torch.cat([self.first.bias, lift]))
        second.weight.copy_(torch.cat([self.second.weight, torch.eye(OUTPUTS)], 1))
        second.bias.copy_(self.second.bias - lift)
        return nn.Sequential(first, nn.ReLU(), second)


def verification_loss(cosines: Tensor, shortness: Tensor, same: Tensor, tried: Tensor, verifier: Tensor) -> Tensor:
    """One threshold must serve every scene, as the decoder's must. Short speech gets a lower and softer one."""
    threshold, sharpness = (base + slope * shortness for base, slope in verifier)
    logits = (cosines - threshold) * sharpness.exp()
    return F.softplus(-logits[tried & same]).mean() + F.softplus(logits[tried & ~same]).mean()


def train_back_end(folder: Path) -> Trained:
    inputs, weights = read_casts(folder)
    model, places = BackEnd(inputs), torch.arange(inputs.shape[1])
    voices, scenes = places % VOICES, places // (2 * VOICES)
    same, together = voices[:, None] == voices, scenes[:, None] == scenes

    def losses_of(rng: np.random.Generator) -> Losses:
        batch = torch.from_numpy(rng.integers(len(inputs), size=BATCH))
        outputs = F.normalize(model(inputs[batch]), dim=2)
        usable, shortness = weights[batch] > LEAST_WEIGHT, 3 / weights[batch].clamp(min=LEAST_WEIGHT)
        tried = usable & usable.mT & (places[:, None] != places)
        trials = outputs @ outputs.mT, shortness + shortness.mT, same
        return {
            "within": verification_loss(*trials, tried & together, model.verifiers[0]),
            "across": 0.2 * verification_loss(*trials, tried & ~together, model.verifiers[1]),
            "pull": model.pull(),
        }

    train(model, [], losses_of, STEPS, 3e-3, 0, folder / "back-end.pt")
    network = model.as_plain_layers()
    export_perceptron("back-end", network)
    return Trained("back-end", network, inputs[:6, 0])
