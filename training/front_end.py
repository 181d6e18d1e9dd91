"""The library's front end, called through Node, so that its logic exists once."""

import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
SAMPLE_RATE = 16_000
HOP_LENGTH = 320
FRAMES_PER_SECOND = SAMPLE_RATE // HOP_LENGTH
FRAMES_PER_STEP = 2
SPECTRA_PER_FRAME = 4  # of the decoder's frames
FRAME_SIZE = 173
BINS = 257
BIN_HZ = SAMPLE_RATE / 2 / (BINS - 1)
BANDS = 64


def run_script(name: str, *arguments: object, data: bytes = b"") -> bytes:
    """Runs a TypeScript file of this folder, and returns its output."""
    command = ["node", "--import", "tsx", f"training/{name}", *map(str, arguments)]
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, cwd=ROOT, check=True).stdout


def _call(command: str, data: bytes = b"") -> np.ndarray:
    return np.frombuffer(run_script("front-end.ts", command, data=data), np.float32).reshape(-1, BINS).copy()


def mel_bank() -> np.ndarray:
    """[bands, bins]."""
    return _call("bank")


def power_spectra(samples: np.ndarray) -> np.ndarray:
    """[frames, bins]."""
    return _call("spectra", samples.astype(np.float32).tobytes())


def encode(folder: Path, encoder: Path = ROOT / "src/neural/encoder.ts", output: str = "frames.f32") -> None:
    """Runs the library's encoder over the scenes in a folder."""
    run_script("encode.ts", folder, encoder, output)
