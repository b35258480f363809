"""Read one label: pick out its ink, and lay out its fractions, radicals and degree signs for the recogniser."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from geokit.geometry import Box, Point, bearing
from geokit.parsing.image.marks import Array, Mask, Pixels
from geokit.parsing.image.paper import darkest_channel
from geokit.parsing.image.raster import as_pairs, resized, square, window
from geokit.parsing.image.recogniser import Characters, recognise

TEXT_HEIGHT = 44  # small print needs this many pixels to come apart
SOLID, FAINT = 0.52, 0.22  # shares of the darkest ink
SURE = 0.9
SAME_SHAPE = set("cosuvwxzpky")  # letters whose capital the recogniser cannot tell from them


@dataclass(frozen=True)
class Transcript:
    """A label as LaTeX. `others` are less likely readings, with their probabilities."""

    text: str
    confidence: float
    box: Box
    others: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True, eq=False)
class Glyph:
    """One connected blot of ink."""

    mask: Mask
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

    @property
    def is_bar(self) -> bool:
        return self.width > 2.5 * self.height

    def spans(self, other: "Glyph") -> bool:
        return other is not self and self.left < (other.left + other.right) / 2 < self.right


def read_label(pixels: Pixels, box: Box, others: Sequence[Box] = ()) -> Transcript | None:
    """The text in a box, which need not fit it well. `others` are the boxes of text that is not part of it."""
    reach = box.size.imag * (1.6 + 0.7j) + (3 + 3j)
    rows, columns = window(np.round(box.low - reach), np.round(box.high + reach))
    origin = complex(columns.start, rows.start)
    crop = pixels[rows, columns]
    if min(crop.shape[:2]) < 4:
        return None
    zoom = float(np.clip(TEXT_HEIGHT / box.size.imag, 0.4, 4))
    crop = resized(crop, zoom, cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA)

    def mask_of(boxes: Sequence[Box]) -> Mask:
        mask = np.zeros(crop.shape[:2], bool)
        for corners in boxes:
            mask[window(*np.subtract(corners, origin) * zoom + (0.5 + 0.5j))] = True
        return mask

    ink, glyphs = _lettering(crop, mask_of([box]), mask_of(others))
    places = _read_formula(ink, glyphs, alone=True)
    best = [place[0][0] for place in places]
    text = "".join(best).strip()
    if not text:
        return None
    rivals = []
    for n, place in enumerate(places):
        for character, probability in place[1:]:
            rivals.append(("".join([*best[:n], character, *best[n + 1 :]]).strip(), probability))
    rivals.sort(key=lambda rival: -rival[1])
    left, top, right, bottom = _extent(glyphs)
    found = Box(origin + complex(left, top) / zoom, origin + complex(right, bottom) / zoom)
    return Transcript(text, _confidence(places), found, tuple(rivals))


def read_sloped(pixels: Pixels, box: Box, heading: Point, em: float) -> Transcript | None:
    """Text that runs along a line with this unit heading, read once the picture is turned to make it level."""
    height = 1.35 * em
    length = max(abs(box.size) - 0.6 * height, 0.7 * height)
    middle = complex(1.0, 1.0) * (length / 2 + 2 * height)
    turning = np.asarray(cv2.getRotationMatrix2D((box.middle.real, box.middle.imag), bearing(0, heading), 1), float)
    turning[:, 2] += as_pairs(middle - box.middle)
    side = round(2 * middle.real)
    level = cv2.warpAffine(pixels, turning, (side, side), flags=cv2.INTER_CUBIC, borderValue=(255, 255, 255))
    half = complex(length, height) / 2
    transcript = read_label(np.asarray(level, np.uint8), Box(middle - half, middle + half))
    if transcript is None:
        return None
    low, high = transcript.box
    corners = np.array([low, high, complex(low.real, high.imag), complex(high.real, low.imag)])
    return replace(transcript, box=Box.around(box.middle + (corners - middle) * heading))


def read_row(pixels: Pixels, box: Box) -> Transcript:
    """A picture that holds one row of plain text and nothing else. `box` is where it was."""
    ink = 1 - darkest_channel(pixels).astype(np.float32) / 255
    best = [place[0] for place in recognise(np.pad(ink, 2))]
    return Transcript("".join(character for character, _ in best).strip(), min(chance for _, chance in best), box)


def _lettering(crop: Pixels, inside: Mask, foreign: Mask) -> tuple[Array, list[Glyph]]:
    """The ink of the label, without the strokes that pass through its box."""
    height = inside.any(axis=1).sum()
    if not height:
        return np.zeros(0), []
    # Most labels are black among coloured lines, which the brightest channel hides. Coloured labels need the darkest.
    for channel in (crop.max(axis=2), crop.min(axis=2)):
        paper = max(float(np.percentile(channel[inside], 65)), 1)
        ink = np.clip(1 - channel / paper, 0, 1)
        darkest = np.percentile(ink[inside], 98)
        if darkest < 0.3:
            continue
        ink = np.minimum(ink / darkest, 1)
        glyphs, strays = [], []
        for blot in _glyphs(ink > SOLID):
            size = blot.mask.sum()
            here = (blot.mask & inside).sum()
            whole = blot.left and blot.top and blot.right < ink.shape[1] and blot.bottom < ink.shape[0]
            if here > 0.6 * size > 2:
                glyphs.append(blot)
            elif whole and max(blot.width, blot.height) < 1.2 * height:
                claimed = (blot.mask & foreign).sum() > max(here, 0.3 * size)
                if not claimed and size > 6 and ink[blot.mask].max() > 0.8:
                    strays.append(blot)
            elif here:  # a letter that touches a line of its own colour
                parts = _glyphs(blot.mask & inside)
                glyphs += [part for part in parts if min(part.width, part.height) > 0.42 * height]
        if any(glyph.height > 0.25 * height for glyph in glyphs):
            while joining := [stray for stray in strays if _continues(glyphs, stray, strays)]:
                glyphs += joining
                strays = [stray for stray in strays if stray not in joining]
            return ink, glyphs
    return np.zeros(0), []


def _continues(glyphs: list[Glyph], stray: Glyph, strays: list[Glyph]) -> bool:
    """Whether a blot that the box missed is the next character of the label, or a part of its fraction."""
    left, top, right, bottom = _extent(glyphs)
    size = max(glyph.height for glyph in glyphs)
    bars = [glyph for glyph in glyphs if glyph.is_bar and glyph.spans(stray)]
    if any(_is_a_fraction_bar(bar, glyphs + strays) for bar in bars):
        return max(stray.top - bottom, top - stray.bottom) < 0.4 * size < stray.height
    solid = stray.mask.sum() / (stray.width * stray.height) > 0.2
    level = top - 0.45 * size < stray.top and top + 0.1 * size < stray.bottom < bottom + 0.4 * size
    is_degree_sign = stray.left > right - 0.2 * size and stray.bottom < bottom - 0.3 * size and _has_hole(stray)
    close = max(stray.left - right, left - stray.right) < (0.8 if is_degree_sign else 0.4) * size
    level |= is_degree_sign and stray.bottom > top - 0.45 * size and stray.height < size
    return level and solid and close and stray.width < 1.3 * size


def _is_a_fraction_bar(bar: Glyph, glyphs: list[Glyph]) -> bool:
    """With ink on only one side, it is a minus sign, and that ink may be an arrow."""
    return len({glyph.top < bar.top for glyph in glyphs if bar.spans(glyph)}) == 2


def _glyphs(mask: Mask) -> list[Glyph]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    boxes = enumerate(stats[1:].tolist(), start=1)  # the first is the background
    return [Glyph(labels == n, x, y, x + w, y + h) for n, (x, y, w, h, _) in boxes]


def _extent(glyphs: list[Glyph]) -> tuple[int, int, int, int]:
    lefts, tops, rights, bottoms = zip(*((g.left, g.top, g.right, g.bottom) for g in glyphs))
    return min(lefts), min(tops), max(rights), max(bottoms)


def _union(glyphs: list[Glyph]) -> NDArray:
    return np.any([glyph.mask for glyph in glyphs], axis=0)


def _read_formula(ink: Array, glyphs: list[Glyph], *, alone: bool = False) -> Characters:
    """Split at the widest fraction bar, or else at a radical sign, and read the parts. A whole label is `alone`."""
    if not glyphs:
        return []
    for bar in sorted(glyphs, key=lambda glyph: -glyph.width):
        above = [other for other in glyphs if bar.spans(other) and other.bottom <= bar.top + 1]
        below = [other for other in glyphs if bar.spans(other) and other.top >= bar.top]
        tall = [any(other.height > 2.5 * bar.height for other in side) for side in (above, below)]
        if bar.is_bar and all(tall):
            rest = [other for other in glyphs if other is not bar and not bar.spans(other)]
            _, top, _, bottom = _extent(above + below)
            before = _read_beside(ink, [g for g in rest if g.left < bar.left], bottom - top, "(")
            after = _read_beside(ink, [g for g in rest if g.left >= bar.left], bottom - top, ")")
            if before and after and after[0][0][0] == ")" and all(place[0][0] != "(" for place in before):
                before[-1:] = _sure("(")  # on its own, a small bracket looks like a 1
            fraction = [*_read_formula(ink, above), *_sure("}{"), *_read_formula(ink, below)]
            return [*before, *_sure(r"\frac{"), *fraction, *_sure("}"), *after]
    if parts := _split_radical(ink, glyphs):
        before, under, after = (_read_line(ink, part) for part in parts)
        return [*before, *_sure(r"\sqrt{"), *under, *_sure("}"), *after]
    if not alone:
        return _read_line(ink, glyphs)
    # Hairlines and decimal points may be too faint to be glyphs, but faint ink may also be dirt.
    full = _read_line(ink, glyphs, faint=True)
    if _confidence(full) > SURE:
        return full
    return max(full, _read_line(ink, glyphs), key=_confidence)


def _confidence(places: Characters) -> float:
    """That of the least sure character. Doubt between x and X is none, as they mean the same."""
    chances = []
    for place in places:
        best = place[0][0]
        alike = {best.lower(), best.upper()} if best.lower() in SAME_SHAPE else {best}
        if best != " ":
            chances.append(sum(chance for character, chance in place if character in alike))
    return min(chances, default=0)


def _read_beside(ink: Array, glyphs: list[Glyph], height: int, bracket: str) -> Characters:
    """What stands beside a fraction, where anything as tall as the fraction is a bracket."""
    for tall in glyphs:
        if tall.height > 0.85 * height and tall.width < 0.35 * height:
            before = [g for g in glyphs if g.left < tall.left]
            after = [g for g in glyphs if g.left > tall.left]
            return [*_read_formula(ink, before), *_sure(bracket), *_read_formula(ink, after)]
    return _read_formula(ink, glyphs)


def _split_radical(ink: Array, glyphs: list[Glyph]) -> list[list[Glyph]]:
    """What is before, under and after a radical sign."""
    left, top, right, bottom = _extent(glyphs)
    height = bottom - top
    top = max(0, top - height // 6)
    solid = _union(glyphs)
    faint = ink[top:bottom] > FAINT
    for hook, start, end, level in _radical_signs(faint, range(left + 1, right), height):
        roof = top + level
        roof += int(np.argmax(ink[roof:bottom, start + 2 : end].mean(axis=1) > 0.25))
        while roof < bottom and (ink[roof, start:end] > 0.25).mean() > 0.85:
            roof += 1
        parts = []
        for region in (np.s_[:, :hook], np.s_[roof:, start + 1 : end + 1], np.s_[:, end + 1 :]):
            mask = np.zeros_like(solid)
            mask[region] = solid[region]
            # Leave out crumbs of the sign.
            pieces = [g for g in _glyphs(mask) if g.mask.sum() > 3 and g.bottom > roof + 0.3 * height]
            parts.append(pieces if any(g.height > 0.3 * height for g in pieces) else [])
        if parts[1]:
            return parts
    return []


def _radical_signs(faint: Mask, columns: range, height: int) -> Iterator[tuple[int, int, int, int]]:
    """Each level roof whose left end slopes down to a hook: the columns of its hook and its ends, and its row.

    This goes by the skyline of even the faintest ink, as the thin sign often breaks up or touches a digit.
    """
    skyline = np.where(faint.any(axis=0), faint.argmax(axis=0), 3 * height)
    for start in columns:
        level = skyline[start]
        end = foot = start
        while end < len(skyline) and abs(skyline[end] - level) <= 1:
            end += 1
        if end - start < 0.38 * height or level > 0.3 * height:
            continue
        while foot and 0 <= skyline[foot - 1] - skyline[foot] < 0.45 * height:
            foot -= 1
        if skyline[foot] - level < 0.45 * height or start - foot < 0.1 * height:
            continue
        hook = foot
        while hook > max(0, foot - 0.45 * height) and 0 < faint[:, hook - 1].sum() < 0.42 * height:
            hook -= 1
        hooked = foot - hook >= 0.1 * height and skyline[hook:foot].min() >= 0.25 * height
        if hooked and end - hook >= 0.85 * height:
            yield hook, start, end, level


def _sure(text: str) -> Characters:
    return [[(text, 1.0)]]


def _read_line(ink: Array, glyphs: list[Glyph], *, faint: bool = False) -> Characters:
    if not glyphs:
        return []
    _, top, _, bottom = _extent(glyphs)
    last = max(glyphs, key=lambda glyph: glyph.right)
    rest = [glyph for glyph in glyphs if glyph is not last]
    if not rest and last.is_bar:
        return _sure("-")
    raised = last.bottom < bottom - 0.33 * (bottom - top) and last.top < top + 0.25 * (bottom - top)
    # The top of a broken 2 is hollow too, but it is over the rest.
    follows = bool(rest) and last.left + last.width / 2 > _extent(rest)[2]
    if follows and raised and 0.6 < last.width / last.height < 1.35 and _has_hole(last):
        # The recogniser takes a degree sign for a zero, or overlooks it.
        return [*_read_line(ink, rest, faint=faint), *_sure("°")]
    return recognise(_strip(ink, _with_faint_ink(ink, glyphs) if faint else glyphs))


def _with_faint_ink(ink: Array, glyphs: list[Glyph]) -> list[Glyph]:
    """The glyphs with their hairlines, and the specks between them."""
    left, top, right, bottom = _extent(glyphs)
    own = _union(glyphs)
    near = np.zeros_like(own)
    reach = (bottom - top) * (0.6 + 0.15j)
    near[window(complex(left, top) - reach, complex(right, bottom) + reach)] = True
    foreign = cv2.dilate(((ink > SOLID) & ~own).astype(np.uint8), square(7)) > 0
    grown = _glyphs(own | ((ink > FAINT) & near & ~foreign))
    return [blot for blot in grown if (blot.mask & own).any() or left < blot.left < blot.right < right]


def _has_hole(glyph: Glyph) -> bool:
    """A hairline ring may be broken, so ink on three sides of a blank middle will do."""
    own = glyph.mask[glyph.top : glyph.bottom, glyph.left : glyph.right]
    row, column = glyph.height // 2, glyph.width // 2
    around = (own[row, :column], own[row, column:], own[:row, column], own[row:, column])
    middle = own[row - glyph.height // 6 : row + glyph.height // 6 + 1, column - 1 : column + 2]  # a ² crosses it
    is_hollow = not middle.any() and sum(side.any() for side in around) >= 3
    return bool(is_hollow) or len(_glyphs(~np.pad(own, 1))) > 1


def _strip(ink: Array, glyphs: list[Glyph]) -> Array:
    """The ink of just these glyphs, with a margin."""
    left, top, right, bottom = _extent(glyphs)
    mask = cv2.dilate(_union(glyphs).astype(np.uint8), square(3))
    margin = max(2, round(0.22 * (bottom - top)))
    padded = np.pad(ink * mask, 2 * margin)
    return padded[top + margin : bottom + 3 * margin, left : right + 4 * margin]
