"""Trains the decoder's three networks on the decoder's own runs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from export import export_perceptron
from front_end import run_script
from loop import Losses, train

BATCH = 1024


def merge_losses(logits: Tensor, answers: Tensor) -> Losses:
    return {"merge": F.binary_cross_entropy_with_logits(logits[:, 0], *answers.T)}


def activity_losses(logits: Tensor, answers: Tensor) -> Losses:
    speech, overlap, holder, change = F.binary_cross_entropy_with_logits(logits, answers[:, :4], reduction="none").T
    return {
        "speech": speech.mean(),
        "overlap": 2 * overlap.mean(),
        "holder": (holder * answers[:, 4]).mean(),
        "change": 0.5 * change.mean(),
    }


def switch_losses(logits: Tensor, answers: Tensor) -> Losses:
    due, wrong = F.binary_cross_entropy_with_logits(logits, answers, reduction="none").mean(0)
    return {"due": due, "wrong": wrong}


@dataclass
class Task:
    """A network, and the rows that rollouts.ts writes for it: its inputs, then `answers` more values."""

    name: str
    widths: list[int]
    answers: int
    losses: Callable[[Tensor, Tensor], Losses]

    def create(self) -> nn.Sequential:
        layers = [part for sizes in zip(self.widths, self.widths[1:]) for part in (nn.Linear(*sizes), nn.ReLU())]
        return nn.Sequential(*layers[:-1])

    def read(self, work: Path, index: int) -> Tensor:
        rows = np.fromfile(work / f"{self.name}-{index}.f32", np.float32)
        return torch.from_numpy(rows).view(-1, self.widths[0] + self.answers)


TASKS = [Task("merge", [32, 64, 32, 1], 2, merge_losses), Task("activity", [80, 64, 48, 4], 5, activity_losses), Task("switch", [40, 48, 32, 2], 2, switch_losses)]


def train_decoder(work: Path, rounds: list[tuple[int, int]]) -> dict[str, nn.Sequential]:
    """Each round is a number of conversations to run, then a number of steps to learn from those runs."""
    networks = {task.name: task.create() for task in TASKS}
    for index, (conversations, steps) in enumerate(rounds):
        if not (work / f"{TASKS[0].name}-{index}.pt").exists():
            run_script("rollouts.ts", work, index, conversations)
        for task in TASKS:
            network, rows, inputs = networks[task.name], task.read(work, index), task.widths[0]

            def losses_of(rng: np.random.Generator) -> Losses:
                batch = rows[torch.from_numpy(rng.integers(len(rows), size=BATCH))]
                return task.losses(network(batch[:, :inputs]), batch[:, inputs:])

            layers = [layer for layer in network if isinstance(layer, nn.Linear)]
            hidden = [layer.weight for layer in layers[:-1]]
            train(network, hidden, losses_of, steps, 5e-3, 0.1, work / f"{task.name}-{index}.pt")
            export_perceptron(task.name, layers)
    return networks
