"""Trains the decoder's three networks on the decoder's own runs."""

from pathlib import Path

from torch import Tensor
from torch.nn import functional as F

from front_end import run_script
from loop import Losses
from perceptron import Perceptron, Trained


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


def train_decoder(folder: Path, rounds: list[tuple[int, int]]) -> list[Trained]:
    """Each round is a number of conversations to run, then a number of steps to learn from those runs."""
    networks = [
        Perceptron("merge", [32, 48, 1], 2, merge_losses, noise=0.08),
        Perceptron("activity", [88, 64, 48, 4], 5, activity_losses),
        Perceptron("switch", [40, 48, 32, 2], 2, switch_losses),
    ]
    for index, (conversations, steps) in enumerate(rounds):
        if not (folder / f"{networks[0].name}-{index}.pt").exists():
            run_script("rollouts.ts", folder, index, conversations)
        stems = [folder / f"{network.name}-{index}" for network in networks]
        trained = [
            network.fit(network.read(stem.with_suffix(".f32")), steps, stem.with_suffix(".pt"))
            for network, stem in zip(networks, stems)
        ]
    return trained
