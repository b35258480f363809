"""Read one row of characters with RapidOCR's recogniser."""

from functools import cache
from importlib.resources import files
from itertools import groupby
from string import ascii_letters, digits

import cv2
import numpy as np
import onnxruntime

from geokit.engine import clock
from geokit.parsing.image.marks import Array, Pixels

ALPHABET = digits + ascii_letters + " .,+-=()/°'√∠πθαβγℓ?²"
LOOK_ALIKES = {
    "-": "−–—一_",
    "'": "′’`",
    "(": "（",
    ")": "）",
    "°": "º˚。",
    "x": "×χ",
    "+": "十＋",
    "O": "〇○",
    ".": "·",
    "?": "？",
    "A": "ΑАΛ",
}
HEIGHT = 48  # of the recogniser's input
LEAST_RUNNER_UP = 0.002

Characters = list[list[tuple[str, float]]]  # for each place, the likeliest characters first


def recognise(ink: Array) -> Characters:
    """Greedy CTC decoding over the characters that a diagram can hold."""
    width = np.clip(round(HEIGHT * ink.shape[1] / ink.shape[0] / 8) * 8, 16, 640)
    strip = 255 - 255 * cv2.resize(ink, (width, HEIGHT), interpolation=cv2.INTER_AREA)
    frames = _probabilities(strip.astype(np.uint8))
    frames = frames / frames.sum(axis=1, keepdims=True)
    surest = [max(run, key=max)[1:] for column, run in groupby(frames, np.argmax) if column]
    if not surest:  # there is ink, so there is something to read
        surest = [max(frames[:, 1:], key=max)]
    places = []
    for frame in surest:
        best, *others = [(ALPHABET[n], float(frame[n])) for n in np.argsort(-frame)[:4]]
        places.append([best, *(other for other in others if other[1] > LEAST_RUNNER_UP)])
    return places


def _probabilities(strip: Pixels) -> Array:
    """For each frame, the probability of the blank and of each character of ours."""
    clock.check()
    session, columns = load_recogniser()
    batch = np.tile(strip.astype(np.float32) / 127.5 - 1, (1, 3, 1, 1))
    output = session.run(None, {session.get_inputs()[0].name: batch})[0][0]
    return np.column_stack([output[:, group].sum(axis=1) for group in columns])


@cache
def load_recogniser() -> tuple[onnxruntime.InferenceSession, list[list[int]]]:
    """RapidOCR's model, and its output columns for the blank and for each character of ours.

    Run directly, because RapidOCR's own wrapper hides the runners-up and pads each label to 320 pixels.
    """
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a label is too small to share out
    options.log_severity_level = 3
    model = files("rapidocr") / "models" / "PP-OCRv6_rec_small.onnx"
    session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
    known = ["", *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    column = {character: n for n, character in enumerate(known)}
    columns = [[0]]
    for ours in ALPHABET:
        forms = ours + LOOK_ALIKES.get(ours, "")
        columns.append([column[form] for form in forms if form in column])
    return session, columns
