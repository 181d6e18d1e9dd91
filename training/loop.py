"""A training loop that can be stopped and resumed without changing its result."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

CHECKPOINT_SECONDS = 60

Losses = dict[str, Tensor]


def orthogonalised(matrix: Tensor) -> Tensor:
    """Pulls all singular values toward 1 by Newton-Schulz steps, as the Muon optimiser does."""
    wide = matrix.shape[0] <= matrix.shape[1]
    x = (matrix if wide else matrix.T).bfloat16()
    x = x / (x.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return (x if wide else x.T).float()


def train(
    model: nn.Module,
    matrices: list[nn.Parameter],
    losses_of: Callable[[np.random.Generator], Losses],
    steps: int,
    rate: float,
    decay: float,
    path: Path,
) -> None:
    """Muon on `matrices` and AdamW on the rest. Each step's data depends only on the step's number."""
    others = [parameter for parameter in model.parameters() if all(parameter is not matrix for matrix in matrices)]
    adam = torch.optim.AdamW(others, rate, (0.9, 0.98), weight_decay=0.01, fused=True)
    momenta = [torch.zeros_like(matrix) for matrix in matrices]
    done = 0
    if path.exists():
        saved = torch.load(path)
        model.load_state_dict(saved["model"])
        adam.load_state_dict(saved["adam"])
        done, momenta = saved["step"], saved["momenta"]
    model.train()
    history = []
    began = saved_at = time.time()
    for step in range(done, steps):
        step_rate = rate * min(1, (step + 1) / 60, 0.01 + (1 - step / steps) / 0.6)
        adam.param_groups[0]["lr"] = step_rate
        losses = losses_of(np.random.default_rng([1, step]))
        model.zero_grad()
        sum(losses.values()).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5, error_if_nonfinite=True)
        adam.step()
        with torch.no_grad():
            for matrix, momentum in zip(matrices, momenta):
                update = momentum.mul_(0.93).add_(matrix.grad).mul(0.93).add_(matrix.grad).flatten(1)
                matrix.mul_(1 - step_rate * decay)
                matrix.sub_(orthogonalised(update).view(matrix.shape), alpha=step_rate * 0.2 * max(update.shape) ** 0.5)
        history.append([loss.item() for loss in losses.values()])
        if time.time() - saved_at > CHECKPOINT_SECONDS or step + 1 == steps:
            report = ", ".join(f"{name} {value:.3f}" for name, value in zip(losses, np.mean(history, 0)))
            print(f"{path.stem} {step + 1}/{steps}, {time.time() - began:.0f} s: {report}", flush=True)
            history, saved_at = [], time.time()
            state = {"model": model.state_dict(), "adam": adam.state_dict(), "momenta": momenta, "step": step + 1}
            torch.save(state, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
    model.eval()
