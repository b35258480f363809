"""Read one label. RapidOCR's recogniser reads the characters; fractions, radicals and powers are laid out here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby
from string import ascii_letters, digits
from typing import Any

import cv2
import numpy as np
import onnxruntime

from geokit.parsing.image.marks import Array, Box, Pixels

ALPHABET = digits + ascii_letters + " .,+-=()/°'√∠πθαβℓ"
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
}
HEIGHT = 48  # the recogniser's input


@dataclass(frozen=True)
class Reading:
    """A label as LaTeX. `others` are less likely readings, with their probabilities."""

    text: str
    confidence: float
    box: Box
    others: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True, eq=False)
class Glyph:
    """One connected blot of ink."""

    mask: Any
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def spans(self, other: "Glyph") -> bool:
        return other is not self and self.left < (other.left + other.right) / 2 < self.right


Characters = list[list[tuple[str, float]]]  # for each place, the likeliest characters first


def read_label(pixels: Pixels, box: Box, others: Sequence[Box] = ()) -> Reading | None:
    """The text in a box, which need not fit it well. `others` are the boxes of text that is not part of it."""
    reach = (box[3] - box[1]) * np.array([1.6, 0.7]) + 3
    left, top = np.maximum(np.round(box[:2] - reach), 0).astype(int).tolist()
    crop = pixels[top : round(box[3] + reach[1]), left : round(box[2] + reach[0])]
    if min(crop.shape[:2]) < 4:
        return None
    zoom = float(np.clip(44 / (box[3] - box[1]), 0.4, 4))  # small print needs more pixels to come apart
    method = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
    crop = np.asarray(cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=method), np.uint8)
    masks = np.zeros((2, *crop.shape[:2]), bool)
    for n, one in enumerate((box, *others)):
        x0, y0, x1, y1 = np.maximum((np.array(one) - [left, top, left, top]) * zoom + 0.5, 0).astype(int)
        masks[min(n, 1), y0:y1, x0:x1] = True
    ink, glyphs = _lettering(crop, masks[0], masks[1])
    places = _read_formula(ink, glyphs) if glyphs else []
    best = [place[0][0] for place in places]
    if not "".join(best).strip():
        return None
    rivals = [
        ("".join([*best[:n], character, *best[n + 1 :]]).strip(), probability)
        for n, place in enumerate(places)
        for character, probability in place[1:]
    ]
    x0, y0, x1, y1 = np.array(_extent(glyphs)) / zoom + [left, top, left, top]
    confidence = min(place[0][1] for place in places if place[0][0] != " ")
    return Reading("".join(best).strip(), confidence, (x0, y0, x1, y1), tuple(sorted(rivals, key=lambda o: -o[1])))


def _lettering(crop: Pixels, inside: Any, foreign: Any) -> tuple[Array, list[Glyph]]:
    """The ink of the label, without the strokes that pass through its box."""
    height = inside.any(axis=1).sum()
    # Most labels are black among coloured lines, which the brightest channel hides. Coloured labels need the darkest.
    for channel in (crop.max(axis=2), crop.min(axis=2)) if height else ():
        ink = np.clip(1 - channel / max(float(np.percentile(channel[inside], 65)), 1), 0, 1)
        if (darkest := np.percentile(ink[inside], 98)) < 0.3:
            continue
        ink = np.minimum(ink / darkest, 1)
        glyphs, strays = [], []
        for blot in _glyphs(ink > 0.52):
            size, here, there = blot.mask.sum(), (blot.mask & inside).sum(), (blot.mask & foreign).sum()
            whole = blot.left and blot.top and blot.right < ink.shape[1] and blot.bottom < ink.shape[0]
            if here > 0.6 * size > 2:
                glyphs.append(blot)
            elif whole and blot.height < 1.2 * height and blot.width < 1.2 * height:
                strays += [blot] if there <= max(here, 0.3 * size) and size > 6 and ink[blot.mask].max() > 0.8 else []
            elif here:  # a letter that touches a line of its own colour
                glyphs += [part for part in _glyphs(blot.mask & inside) if min(part.width, part.height) > 0.42 * height]
        if glyphs and max(glyph.height for glyph in glyphs) > 0.25 * height:
            while joining := [stray for stray in strays if _continues(glyphs, stray)]:
                glyphs, strays = glyphs + joining, [stray for stray in strays if stray not in joining]
            return ink, glyphs
    return np.zeros(0), []


def _continues(glyphs: list[Glyph], stray: Glyph) -> bool:
    """Whether a blot that the box missed is the next character of the label, or a part of its fraction."""
    left, top, right, bottom = _extent(glyphs)
    size = max(glyph.height for glyph in glyphs)
    if any(bar.width > 2.5 * bar.height and bar.spans(stray) for bar in glyphs):
        return max(stray.top - bottom, top - stray.bottom) < 0.4 * size < stray.height
    solid = stray.mask.sum() / (stray.width * stray.height)
    level = top - 0.45 * size < stray.top and stray.bottom < bottom + 0.4 * size and stray.bottom > top + 0.1 * size
    return (
        level and solid > 0.2 and stray.width < 1.3 * size and max(stray.left - right, left - stray.right) < 0.4 * size
    )


def _glyphs(mask: Any) -> list[Glyph]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    return [Glyph(labels == n, x, y, x + w, y + h) for n, (x, y, w, h, _) in enumerate(stats.tolist()) if n]


def _extent(glyphs: list[Glyph]) -> tuple[int, int, int, int]:
    lefts, tops, rights, bottoms = zip(*((g.left, g.top, g.right, g.bottom) for g in glyphs))
    return min(lefts), min(tops), max(rights), max(bottoms)


def _read_formula(ink: Array, glyphs: list[Glyph]) -> Characters:
    """Split at the widest fraction bar, or else at a radical sign, and read the parts."""
    if not glyphs:
        return []
    for bar in sorted(glyphs, key=lambda glyph: -glyph.width):
        above = [other for other in glyphs if bar.spans(other) and other.bottom <= bar.top + 1]
        below = [other for other in glyphs if bar.spans(other) and other.top >= bar.top]
        tall = [any(other.height > 2.5 * bar.height for other in side) for side in (above, below)]
        if bar.width > 2.5 * bar.height and all(tall):
            rest = [other for other in glyphs if other is not bar and not bar.spans(other)]
            _, top, _, bottom = _extent(above + below)
            before = _read_beside(ink, [g for g in rest if g.left < bar.left], bottom - top, "(")
            after = _read_beside(ink, [g for g in rest if g.left >= bar.left], bottom - top, ")")
            fraction = [*_read_formula(ink, above), *_sure("}{"), *_read_formula(ink, below)]
            return [*before, *_sure(r"\frac{"), *fraction, *_sure("}"), *after]
    if parts := _split_radical(ink, glyphs):
        before, under, after = (_read_line(ink, part) if part else [] for part in parts)
        return [*before, *_sure(r"\sqrt{"), *under, *_sure("}"), *after]
    return _read_line(ink, glyphs)


def _read_beside(ink: Array, glyphs: list[Glyph], height: int, bracket: str) -> Characters:
    """What stands beside a fraction, where anything as tall as the fraction is a bracket."""
    for tall in glyphs:
        if tall.height > 0.85 * height and tall.width < 0.35 * height:
            before, after = [g for g in glyphs if g.left < tall.left], [g for g in glyphs if g.left > tall.left]
            return [*_read_formula(ink, before), *_sure(bracket), *_read_formula(ink, after)]
    return _read_formula(ink, glyphs)


def _split_radical(ink: Array, glyphs: list[Glyph]) -> list[list[Glyph]]:
    """What is before, under and after a radical sign: a level roof whose left end slopes down to the baseline.

    This goes by the skyline of even the faintest ink, as the thin sign often breaks up or touches a digit.
    """
    left, top, right, bottom = _extent(glyphs)
    height, top = bottom - top, max(0, top - (bottom - top) // 6)
    faint = ink[top:bottom] > 0.22
    skyline = np.where(faint.any(axis=0), faint.argmax(axis=0), 3 * height)
    solid = np.any([glyph.mask for glyph in glyphs], axis=0)
    for start in range(left + 1, right):
        end = foot = start
        while end < len(skyline) and abs(skyline[end] - skyline[start]) <= 1:
            end += 1
        if end - start < 0.38 * height or skyline[start] > 0.3 * height:
            continue
        while foot and 0 <= skyline[foot - 1] - skyline[foot] < 0.45 * height:
            foot -= 1
        if skyline[foot] - skyline[start] < 0.45 * height or start - foot < 0.1 * height:
            continue
        hook = foot
        while hook > max(0, foot - 0.45 * height) and 0 < faint[:, hook - 1].sum() < 0.42 * height:
            hook -= 1
        if foot - hook < 0.1 * height or skyline[hook:foot].min() < 0.25 * height or end - hook < 0.85 * height:
            continue
        gap = np.argmax(ink[top + skyline[start] : bottom, start + 2 : end].mean(axis=1) > 0.25)
        roof = top + skyline[start] + gap
        while roof < bottom and (ink[roof, start:end] > 0.25).mean() > 0.85:
            roof += 1
        parts = []
        for region in (np.s_[:, :hook], np.s_[roof:, start + 1 : end + 1], np.s_[:, end + 1 :]):
            mask = np.zeros_like(solid)
            mask[region] = solid[region]
            pieces = [piece for piece in _glyphs(mask) if piece.mask.sum() > 3]
            pieces = [piece for piece in pieces if piece.bottom > roof + 0.3 * height]  # not crumbs of the sign
            parts.append(pieces if any(piece.height > 0.3 * height for piece in pieces) else [])
        if parts[1]:
            return parts
    return []


def _sure(text: str) -> Characters:
    return [[(text, 1.0)]]


def _read_line(ink: Array, glyphs: list[Glyph]) -> Characters:
    _, top, _, bottom = _extent(glyphs)
    last = max(glyphs, key=lambda glyph: glyph.right)
    rest = [glyph for glyph in glyphs if glyph is not last]
    if not rest and last.width > 2.5 * last.height:
        return _sure("-")
    raised = last.bottom < bottom - 0.33 * (bottom - top) and last.top < top + 0.25 * (bottom - top)
    if rest and raised and 0.75 < last.width / last.height < 1.35 and _has_hole(last):
        return [*_read_line(ink, rest), *_sure("°")]  # the recogniser takes it for a zero, or overlooks it
    return _recognise(_strip(ink, glyphs))


def _has_hole(glyph: Glyph) -> bool:
    return len(_glyphs(~np.pad(glyph.mask, 1))) > 1


def _strip(ink: Array, glyphs: list[Glyph]) -> Pixels:
    """Just these glyphs, black on white, at the recogniser's height."""
    left, top, right, bottom = _extent(glyphs)
    mask = cv2.dilate(np.any([glyph.mask for glyph in glyphs], axis=0).astype(np.uint8), np.ones((3, 3), np.uint8))
    margin = max(2, round(0.22 * (bottom - top)))
    strip = np.pad(ink * mask, 2 * margin)[top + margin : bottom + 3 * margin, left : right + 4 * margin]
    width = max(16, round(HEIGHT * strip.shape[1] / strip.shape[0] / 8) * 8)
    return (255 - 255 * cv2.resize(strip, (min(width, 640), HEIGHT), interpolation=cv2.INTER_AREA)).astype(np.uint8)


@cache
def _recogniser() -> tuple[Any, list[list[int]]]:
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
    groups = [[column[c] for c in ours + LOOK_ALIKES.get(ours, "") if c in column] for ours in ALPHABET]
    return session, [[0], *groups]


def _probabilities(strip: Pixels) -> Array:
    session, columns = _recogniser()
    batch = np.broadcast_to(strip.astype(np.float32) / 127.5 - 1, (1, 3, *strip.shape))
    output = session.run(None, {session.get_inputs()[0].name: np.ascontiguousarray(batch)})[0][0]
    return np.column_stack([output[:, group].sum(axis=1) for group in columns])


def _recognise(strip: Pixels) -> Characters:
    """Greedy CTC decoding over the characters that a diagram can hold."""
    frames = _probabilities(strip)
    frames = frames / frames.sum(axis=1, keepdims=True)
    runs = [max(run, key=max) for best, run in groupby(frames, np.argmax) if best]
    runs = runs or [max(frames, key=lambda frame: frame[1:].max())]  # there is ink, so there is something to read
    return [
        [
            (ALPHABET[n], float(run[n + 1]))
            for rank, n in enumerate(np.argsort(-run[1:])[:4])
            if not rank or run[n + 1] > 0.002
        ]
        for run in runs
    ]
