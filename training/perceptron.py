"""The small dense networks that follow the encoder, and how one is fitted to rows of inputs and answers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from export import export_perceptron, linear_layers
from loop import Losses, train

BATCH = 1024


class Trained(NamedTuple):
    """A network that was exported under this name, with some of its inputs."""

    name: str
    network: nn.Sequential
    examples: Tensor


@dataclass
class Perceptron:
    name: str
    widths: list[int]
    answers: int  # the values of a row that follow its inputs
    losses: Callable[[Tensor, Tensor], Losses]
    noise: float = 0  # added to each input, so that the network leans on no fine detail of the simulation

    def __post_init__(self) -> None:
        parts = [part for sizes in zip(self.widths, self.widths[1:]) for part in (nn.Linear(*sizes), nn.ReLU())]
        self.network = nn.Sequential(*parts[:-1])

    def read(self, path: Path) -> Tensor:
        return torch.from_numpy(np.fromfile(path, np.float32)).view(-1, self.widths[0] + self.answers)

    def fit(self, rows: Tensor, steps: int, checkpoint: Path) -> Trained:
        """Trains on from the present weights, and exports the result."""

        def losses_of(rng: np.random.Generator) -> Losses:
            batch = rows[torch.from_numpy(rng.integers(len(rows), size=BATCH))]
            inputs, answers = batch.split([self.widths[0], self.answers], 1)
            if self.noise:
                inputs = inputs + self.noise * torch.from_numpy(rng.standard_normal(inputs.shape, np.float32))
            return self.losses(self.network(inputs), answers)

        hidden = [layer.weight for layer in linear_layers(self.network)[:-1]]
        train(self.network, hidden, losses_of, steps, 5e-3, 0.1, checkpoint)
        export_perceptron(self.name, self.network)
        return Trained(self.name, self.network, rows[:: len(rows) // 6, : self.widths[0]].clone())
