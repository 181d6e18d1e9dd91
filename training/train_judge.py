"""Trains the judge, which decides who speaks in a tick, on the tracker's own runs."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from export import export_judge
from front_end import run_script
from loop import Losses, train

EVIDENCE = 240
CHOICES = 4
ROW = EVIDENCE + CHOICES + 4
BATCH = 1024


def create_judge() -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(EVIDENCE, 96),
        nn.ReLU(),
        nn.Linear(96, 96),
        nn.ReLU(),
        nn.Linear(96, 64),
        nn.ReLU(),
        nn.Linear(64, CHOICES + 3),
    )


def judge_losses(judge: nn.Module, rows: Tensor) -> Losses:
    with torch.autocast("cpu", torch.bfloat16):
        logits = judge(rows[:, :EVIDENCE]).float()
    right, spoken, near, due, weight = rows[:, EVIDENCE:].float().split([CHOICES, 1, 1, 1, 1], 1)
    weight = weight / weight.mean()
    # Two candidates can be the same person, and then either is right.
    who = -logits[:, :CHOICES].log_softmax(1).masked_fill(right == 0, -1e4).logsumexp(1, keepdim=True)
    return {
        "who": 4 * (who * spoken * weight).mean(),
        "speech": F.binary_cross_entropy_with_logits(logits[:, CHOICES, None], spoken, weight),
        "near": F.binary_cross_entropy_with_logits(logits[:, CHOICES + 1, None], near, weight),
        "due": 4 * F.binary_cross_entropy_with_logits(logits[:, CHOICES + 2, None], due, weight * spoken),
    }


def train_judge(work: Path, rounds: list[tuple[int, int]]) -> nn.Module:
    """Each round is a number of conversations to run, then a number of steps to learn from the latest runs."""
    judge = create_judge()
    layers = [layer for layer in judge if isinstance(layer, nn.Linear)]
    runs: list[Tensor] = []
    for index, (conversations, steps) in enumerate(rounds):
        checkpoint, rollouts = work / f"judge-{index}.pt", work / f"round-{index}.f32"
        if not checkpoint.exists():
            run_script("rollouts.ts", work, index, conversations)
        runs.append(torch.from_numpy(np.fromfile(rollouts, np.float32)).view(-1, ROW).bfloat16())
        rows = torch.cat(runs[1:] or runs)

        def losses_of(rng: np.random.Generator, rows: Tensor = rows) -> Losses:
            return judge_losses(judge, rows[torch.from_numpy(rng.integers(len(rows), size=BATCH))])

        train(judge, [layer.weight for layer in layers[:-1]], losses_of, steps, 3e-3, 0.4, checkpoint)
        export_judge(layers)
    return judge
