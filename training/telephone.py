"""Real telephone codecs, which leave marks that a filter cannot imitate."""

import io

import numpy as np
import soundfile
from scipy import signal

from front_end import SAMPLE_RATE

SECTION_SAMPLES = 9 * SAMPLE_RATE
GSM = {"format": "WAV", "subtype": "GSM610"}
G726 = {"format": "AU", "subtype": "G723_24"}  # libsndfile's name for G.726 at 24 kbit/s
ADPCM = {"format": "WAV", "subtype": "NMS_ADPCM_16"}
OPUS = {"format": "OGG", "subtype": "OPUS", "compression_level": 0.993}  # about 8 kbit/s
CODECS: list[dict] = [GSM, G726, OPUS, GSM, G726, GSM, ADPCM]


def through_codecs(samples: np.ndarray) -> np.ndarray:
    """Each section of the audio goes through the next codec, at 8 kHz. The result keeps the rate and the timing."""
    sections = []
    for index, start in enumerate(range(0, len(samples), SECTION_SAMPLES)):
        section, coded = samples[start : start + SECTION_SAMPLES], io.BytesIO()
        narrow = signal.resample_poly(section, 1, 2).clip(-0.99, 0.99)
        soundfile.write(coded, narrow, SAMPLE_RATE // 2, **CODECS[index % len(CODECS)])
        coded.seek(0)
        decoded = soundfile.read(coded, len(narrow), dtype="float32", fill_value=0)[0]
        sections.append(signal.resample_poly(decoded, 2, 1)[: len(section)])
    return np.concatenate(sections)
