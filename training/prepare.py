"""Turns the training audio into spectra that can be given another pitch, vocal tract and room at little cost."""

import csv
import pickle
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

import numba
import numpy as np
import soundfile
from scipy import fft, ndimage

from corpus import Corpus, Span, Speaker
from front_end import BIN_HZ, BINS, FRAMES_PER_SECOND, HOP_LENGTH, SAMPLE_RATE, mel_bank, power_spectra
from telephone import through_codecs

CODED_BINS = round(3650 / BIN_HZ)
ROOM_FRAMES = 32


def estimate_pitch(power: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's rough fundamental in Hz, and whether it is voiced."""
    magnitude = power**0.35
    ripple = (magnitude - ndimage.uniform_filter1d(magnitude, 15, axis=1)) * np.linspace(
        1, -2, BINS, dtype=np.float32
    ).clip(0)
    correlation = fft.irfft(ripple, axis=1)[:, 30:230]
    voiced = correlation.max(1) > 0.55 * np.abs(ripple).mean(1)
    return ndimage.median_filter(SAMPLE_RATE / (30 + correlation.argmax(1)), 5), voiced


@numba.njit(cache=True, fastmath=True)
def spectral_envelope(power: np.ndarray, pitch_bins: np.ndarray) -> np.ndarray:
    """Averages over the width of one harmonic, which removes the pitch and keeps the formants."""
    envelope = np.empty_like(power)
    sums = np.zeros(BINS + 1)
    for frame in range(len(power)):
        envelope[frame] = power[frame]
        for width in (pitch_bins[frame], pitch_bins[frame] * 0.6):
            sums[1:] = np.cumsum(envelope[frame].astype(np.float64))
            for k in range(BINS):
                centre = max(k, pitch_bins[frame]) + 0.5
                low, high = centre - width / 2, min(centre + width / 2, BINS - 1e-3)
                above = sums[int(high)] + (high % 1) * (sums[int(high) + 1] - sums[int(high)])
                below = sums[int(low)] + (low % 1) * (sums[int(low) + 1] - sums[int(low)])
                envelope[frame, k] = max((above - below) / (high - low), 1e-12)
    return envelope


def label_speech(level_db: np.ndarray) -> np.ndarray:
    """Speech is what stands out of the clip's own floor, with the stops inside a phrase filled in."""
    floor, peak = np.percentile(level_db, (5, 95))
    loud = np.pad(level_db > max(peak - 32, min(floor + 9, peak - 18)), 16)
    filled = ndimage.binary_closing(ndimage.binary_opening(loud, np.ones(3)), np.ones(12))
    return ndimage.binary_dilation(filled)[16:-16]


def split_phrases(level_db: np.ndarray, start: int, end: int) -> list[tuple[int, int]]:
    """Cuts a clip at its quietest points into pieces of at most 1.5 s, so that turns begin and end plausibly."""
    if end - start <= 75:
        return [(start, end)]
    cut = start + 18 + int(ndimage.uniform_filter1d(level_db[start:end], 4)[18:-18].argmin())
    return split_phrases(level_db, start, cut) + split_phrases(level_db, cut, end)


def prepare_rooms(folder: Path, bank: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each room, the colour of its early reflections by bin, and its tail by frame and band."""
    responses = np.zeros((0, (ROOM_FRAMES + 2) * HOP_LENGTH), np.float32)
    for path in sorted(folder.glob("*.flac")):
        response = soundfile.read(path, dtype="float32")[0]
        # The direct sound goes to the middle of the first frame.
        aligned = np.pad(response, (64, responses.shape[1]))[np.abs(response).argmax() :][: responses.shape[1]]
        responses = np.vstack([responses, aligned])
    power = power_spectra(responses.ravel()).reshape(len(responses), -1, BINS)[:, :ROOM_FRAMES] + 1e-12
    colours = power[:, 0] / ndimage.uniform_filter1d(power[:, 0], 41, axis=1).clip(1e-12)
    tails = power[:, 1:] @ bank.T
    tails /= ndimage.uniform_filter1d(tails.sum(1, keepdims=True), 9, axis=2).clip(1e-12)
    return colours.clip(0.03, 10), tails


def pack(power: np.ndarray, pitch: np.ndarray) -> np.ndarray:
    """Splits power spectra into envelope and harmonics, in the layout of `Corpus.spectra`."""
    envelope = spectral_envelope(power, pitch / BIN_HZ)
    return (np.stack([envelope, np.sqrt(power / envelope)], 1).view(np.uint32) >> 16).astype(np.uint16)


@dataclass
class PreparedFile:
    clips: list[tuple[list[Span], float]]  # each clip's phrases and usual pitch
    speech: np.ndarray
    vowels: np.ndarray
    spectra: np.ndarray
    coded_spectra: np.ndarray


def prepare_file(path: Path, rows: list[dict[str, str]], bank: np.ndarray) -> PreparedFile:
    samples = soundfile.read(path, dtype="float32")[0]
    power = power_spectra(samples)
    coded = power.copy()
    if rows[0]["kind"] == "speech":
        # Above the codecs' band the clean spectrum stays, so that a moved formant does not move the band's edge too.
        coded[:, :CODED_BINS] = power_spectra(through_codecs(samples))[:, :CODED_BINS]
    level = power @ bank.sum(0) + 1e-10
    level_db = 10 * np.log10(level)
    pitch, voiced = estimate_pitch(power)
    speech, vowels, clips = np.zeros(len(power), bool), np.zeros(len(power), bool), []
    for row in rows:
        start = round(float(row["start"]) * FRAMES_PER_SECOND)
        end = min(round(float(row["end"]) * FRAMES_PER_SECOND) + 1, len(power))
        loud = np.percentile(level[start:end], 85)
        power[start:end] /= loud
        coded[start:end] /= loud
        if row["kind"] != "speech":
            clips.append(([(start, end)], 0.0))
            continue
        speech[start:end] = label_speech(level_db[start:end])
        vowels[start:end] = voiced[start:end] & (level[start:end] > 0.3 * loud)
        heard = pitch[start:end][voiced[start:end] & speech[start:end]]
        usual = float(np.median(heard)) if len(heard) else 150
        pitch[start:end] = np.where(voiced[start:end], pitch[start:end].clip(usual / 1.7, usual * 1.7), usual)
        clips.append((split_phrases(level_db, start, end), usual))
    print(f"prepare {path.name}: {speech.mean():.0%} speech, {vowels.mean():.0%} vowels", flush=True)
    return PreparedFile(clips, speech, vowels, pack(power, pitch), pack(coded, pitch))


def prepare(data: Path, work: Path) -> None:
    files = defaultdict(list)
    with open(data / "index.tsv", encoding="utf-8") as index:
        for row in csv.DictReader(index, delimiter="\t"):
            files[row["file"]].append(row)
    bank = mel_bank()
    speakers: dict[str, Speaker] = {}
    pitches = defaultdict(list)
    backgrounds: dict[str, list[Span]] = defaultdict(list)
    speech, vowels, offset = [], [], 0
    with open(work / "clean.bf16", "wb") as clean, open(work / "coded.bf16", "wb") as coded, ProcessPoolExecutor(2) as pool:
        prepared_files = pool.map(prepare_file, [data / name for name in files], files.values(), repeat(bank))
        for (name, rows), prepared in zip(files.items(), prepared_files):
            for row, (phrases, pitch) in zip(rows, prepared.clips):
                spans = [(offset + start, offset + end) for start, end in phrases]
                if row["kind"] != "speech":
                    backgrounds[row["kind"]] += spans
                    continue
                pitches[row["source"]].append(pitch)
                speaker = speakers.setdefault(row["source"], Speaker(len(speakers), name.rsplit("-", 1)[0], 0.0, []))
                speaker.clips.append(spans)
            prepared.spectra.tofile(clean)
            prepared.coded_spectra.tofile(coded)
            speech.append(prepared.speech)
            vowels.append(prepared.vowels)
            offset += len(prepared.speech)
    for source, speaker in speakers.items():
        speaker.pitch = float(np.median(pitches[source]))
    corpus = Corpus(
        list(speakers.values()),
        backgrounds["music"],
        backgrounds["noise"],
        backgrounds["sound"],
        np.concatenate(speech),
        np.concatenate(vowels),
        *prepare_rooms(data / "rooms", bank),
        bank,
    )
    (work / "corpus.pickle").write_bytes(pickle.dumps(corpus))
