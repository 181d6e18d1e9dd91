"""Trains the encoder on simulated scenes to tell their voices apart, and speech from the rest."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from acoustics import Mixer
from corpus import Corpus
from encoder import EMBEDDING, ONSET, OVERLAP, SPEECH, VOICE, VOICEPRINT, WEIGHT, Encoder, input_features
from front_end import FRAMES_PER_STEP
from loop import Losses, train
from scenes import Scene, Script, make_scene
from voices import TRACT_RATIOS, make_voice, training_cast

CASTS = 5  # each plays two scenes, in different rooms and through different channels
VOICES = 5
SCENE_FRAMES = 960
SCRIPT = Script(
    turn_seconds=(0.6, 2.6), stay=0.15, pause_seconds=0.16, overlap=0.25, interlude=0.04, interjection=0.3, reply=0.4
)
MIN_TURN_STEPS = 5


class Learner(nn.Module):
    """The encoder, with the parts that only its losses need."""

    def __init__(self, encoder: Encoder, identities: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.centres = nn.Parameter(F.normalize(torch.randn(identities, EMBEDDING)))


def step_speech(scene: Scene) -> Tensor:
    """[turns, steps]: the share of each step in which each turn is heard."""
    return torch.from_numpy(scene.speech).float().unflatten(1, (-1, FRAMES_PER_STEP)).mean(2)


def pair_loss(embeddings: Tensor, speakers: Tensor, groups: Tensor, scale: float) -> Tensor:
    """An embedding must be nearer to each other one of its group than to any of another speaker."""
    cosines = embeddings @ embeddings.T
    same = (groups[:, None] == groups) & ~torch.eye(len(groups), dtype=torch.bool)
    rivals = (scale * cosines).masked_fill(speakers[:, None] == speakers, -1e4).logsumexp(1, keepdim=True)
    return F.softplus(rivals - scale * (cosines - 0.1))[same].mean()


def step_loss(steps: Tensor, turn_sums: Tensor, turn_voices: Tensor, speech: Tensor) -> Tensor:
    """Each step must point to those who speak in it, as their other turns describe them. This sharpens boundaries."""
    others = turn_voices @ (turn_voices.mT @ turn_sums) - turn_sums
    activity = (turn_voices.mT @ speech).clamp(max=1)
    turn_counts = turn_voices.sum(1)[..., None]
    chosen = torch.where(turn_voices @ activity > 0, (speech > 0).float(), turn_voices @ (1 / turn_counts.clamp(min=1)))
    typical = (steps.norm(dim=2) * activity.amax(1)).sum() / activity.amax(1).sum()
    logits = turn_voices.mT @ (chosen * (F.normalize(others, dim=2, eps=1e-3) @ steps.mT)) * 9 / typical
    targets = activity * (turn_counts > 1)
    return -(targets * logits.log_softmax(1)).sum() / targets.sum()


def onsets(activity: Tensor) -> Tensor:
    """[scenes, steps]: within a step or two of the moment when a voice comes in, during or just after another."""
    recent = F.max_pool1d(F.pad(activity, (12, -1)), 12, 1)
    starts = (activity > 0) & (recent == 0) & (recent.sum(1, keepdim=True) > 0)
    return F.max_pool1d(F.pad(starts.any(1, keepdim=True).float(), (2, 1)), 4, 1)[:, 0]


def scene_losses(learner: Learner, scenes: list[Scene]) -> Losses:
    features = input_features(torch.from_numpy(np.stack([scene.mel for scene in scenes])))
    with torch.autocast("cpu", torch.bfloat16):
        outputs = learner.encoder(features.bfloat16()).float()
    embeddings, cues = outputs.split([SPEECH, outputs.shape[2] - SPEECH], 2)
    cue = dict(zip(range(SPEECH, outputs.shape[2]), cues.unbind(2)))
    speech = pad_sequence([step_speech(scene) for scene in scenes], batch_first=True)
    turn_voices = pad_sequence([torch.eye(VOICES)[[turn.voice for turn in s.turns]] for s in scenes], batch_first=True)
    identities = torch.tensor([[voice.identity for voice in scene.voices] for scene in scenes])
    activity = (turn_voices.mT @ speech).clamp(max=1)
    talkers = activity.sum(1)
    alone = speech * (talkers[:, None] <= 1)
    weighted = embeddings * cue[WEIGHT].sigmoid()[..., None]
    sums = alone @ weighted

    usable = alone.sum(2) >= MIN_TURN_STEPS
    turn_identities = identities.gather(1, turn_voices.argmax(2))[usable]
    in_scene = turn_identities * len(scenes) + usable.nonzero()[:, 0]
    heard = (turn_voices.mT @ alone).sum(2) >= 2 * MIN_TURN_STEPS
    voiceprints = F.normalize((turn_voices.mT @ sums[..., VOICEPRINT])[heard])

    learner.centres.data.div_(learner.centres.data.norm(dim=1, keepdim=True))
    with torch.autocast("cpu", torch.bfloat16):
        cosines = F.normalize(sums[usable][:, VOICEPRINT]) @ learner.centres.T
    logits = (24 * cosines.float()).scatter_add(1, turn_identities[:, None], torch.full((len(cosines), 1), -24 * 0.1))
    lengths = alone.sum(2)[usable].clamp(max=25)
    tracts = len(TRACT_RATIOS)
    return {
        "turns": pair_loss(F.normalize(sums[usable][:, VOICE]), turn_identities // tracts, in_scene, 14),
        "steps": 0.7 * step_loss(weighted[..., VOICE], sums[..., VOICE], turn_voices, speech),
        "channels": 0.4 * pair_loss(voiceprints, identities[heard] // tracts, identities[heard], 16),
        "identity": 0.3 * (F.cross_entropy(logits, turn_identities, reduction="none") @ lengths) / lengths.sum(),
        "speech": 3 * F.binary_cross_entropy_with_logits(cue[SPEECH], talkers.clamp(max=1)),
        "overlap": 4 * F.binary_cross_entropy_with_logits(cue[OVERLAP], (talkers - 1).clamp(0, 1)),
        "onset": 2 * F.binary_cross_entropy_with_logits(cue[ONSET], onsets(activity)),
    }


def train_encoder(corpus: Corpus, encoder: Encoder, steps: int, path: Path) -> Encoder:
    mixer, cast = Mixer(corpus), training_cast(corpus)
    learner = Learner(encoder, len(corpus.speakers) * len(TRACT_RATIOS))
    matrices = [
        parameter for name, parameter in encoder.named_parameters() if name.endswith(("conv.weight", "linear.weight"))
    ]

    def losses_of(rng: np.random.Generator) -> Losses:
        casts = [[make_voice(rng, speaker) for speaker in cast.draw(rng, VOICES)] for _ in range(CASTS)]
        return scene_losses(learner, [make_scene(rng, mixer, voices, SCRIPT, SCENE_FRAMES) for voices in 2 * casts])

    train(learner, matrices, losses_of, steps, 4e-3, 0.1, path)
    return encoder
