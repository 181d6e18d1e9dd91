"""Trains the encoder on simulated scenes to tell their voices apart, and speech from the rest."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from acoustics import Mixer
from corpus import Corpus
from encoder import EMBEDDING, Encoder, input_features
from front_end import FRAMES_PER_STEP
from loop import Losses, train
from scenes import TRACT_RATIOS, Cast, Scene, Script, make_scene

SCENES = 10
SCENE_FRAMES = 1000
SCRIPT = Script(
    voices=6, turn_seconds=(0.7, 2.4), stay=0.05, pause_seconds=0.15, overlap=0.1, interlude=0.05, take_turns=True
)
CLASSIFIER_WIDTH = 128


class Learner(nn.Module):
    """The encoder, with the parts that only its losses need."""

    def __init__(self, encoder: Encoder, identities: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.project = nn.Sequential(
            nn.Linear(encoder.output.in_features, CLASSIFIER_WIDTH, bias=False), nn.BatchNorm1d(CLASSIFIER_WIDTH)
        )
        self.centres = nn.Parameter(F.normalize(torch.randn(identities, CLASSIFIER_WIDTH)))


def step_speech(scene: Scene) -> Tensor:
    """[turns, steps]: the share of each step in which each turn is heard."""
    return torch.from_numpy(scene.speech).float().unflatten(1, (-1, FRAMES_PER_STEP)).mean(2)


def pair_loss(embeddings: Tensor, identities: Tensor, scenes: Tensor) -> Tensor:
    """A turn must be nearer to each other turn of its voice than to any turn of anybody else."""
    cosines = embeddings @ embeddings.T
    speakers = identities // len(TRACT_RATIOS)
    same = (identities[:, None] == identities) & (scenes[:, None] == scenes) & ~torch.eye(len(scenes), dtype=torch.bool)
    rivals = (14 * cosines).masked_fill(speakers[:, None] == speakers, -1e4).logsumexp(1, keepdim=True)
    return F.softplus(rivals - 14 * (cosines - 0.1))[same].mean()


def scene_losses(learner: Learner, scenes: list[Scene]) -> Losses:
    features = input_features(torch.from_numpy(np.stack([scene.mel for scene in scenes])))
    with torch.autocast("cpu", torch.bfloat16):
        outputs, hidden = learner.encoder(features.bfloat16())
    outputs = outputs.float()
    speech = nn.utils.rnn.pad_sequence([step_speech(scene) for scene in scenes], batch_first=True)
    talkers = speech.sum(1)
    alone = speech * (talkers[:, None] <= 1)
    usable = alone.sum(2) >= 8
    identities = nn.utils.rnn.pad_sequence(
        [
            torch.tensor([scene.voices[turn.voice].identity for turn in scene.turns], dtype=torch.long)
            for scene in scenes
        ],
        batch_first=True,
    )[usable]
    weights = alone * outputs[:, None, :, EMBEDDING + 2].sigmoid()
    weights = weights / (weights.sum(2, keepdim=True) + 1e-6)
    embeddings = F.normalize((weights @ outputs[..., :EMBEDDING])[usable])
    pooled = F.normalize(learner.project((weights.bfloat16() @ hidden)[usable].float()))
    learner.centres.data.div_(learner.centres.data.norm(dim=1, keepdim=True))
    with torch.autocast("cpu", torch.bfloat16):
        cosines = pooled @ learner.centres.T
    logits = (24 * cosines.float()).scatter_add(1, identities[:, None], torch.full((len(identities), 1), -24 * 0.1))
    return {
        "pairs": pair_loss(embeddings, identities, usable.nonzero()[:, 0]),
        "identity": 0.35 * F.cross_entropy(logits, identities),
        "speech": 3 * F.binary_cross_entropy_with_logits(outputs[..., EMBEDDING], talkers.clamp(max=1)),
        "overlap": 2 * F.binary_cross_entropy_with_logits(outputs[..., EMBEDDING + 1], (talkers - 1).clamp(0, 1)),
    }


def train_encoder(corpus: Corpus, encoder: Encoder, steps: int, path: Path) -> Encoder:
    mixer, cast = Mixer(corpus), Cast([speaker for speaker in corpus.speakers if not speaker.held_out])
    learner = Learner(encoder, len(corpus.speakers) * len(TRACT_RATIOS))
    matrices = [
        parameter for name, parameter in encoder.named_parameters() if name.endswith(("conv.weight", "linear.weight"))
    ]

    def losses_of(rng: np.random.Generator) -> Losses:
        return scene_losses(learner, [make_scene(rng, mixer, cast, SCRIPT, SCENE_FRAMES) for _ in range(SCENES)])

    train(learner, matrices, losses_of, steps, 4e-3, 0.1, path)
    return encoder
