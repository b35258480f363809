"""Open a picture safely, and bring it to the form that the detector knows: ink on white paper, closely framed."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from geokit.parsing.image.marks import Array, Pixels
from geokit.problem import ProblemError

MOST_BYTES = 40_000_000
MOST_PIXELS = 50_000_000  # a phone's largest photograph
SMALLEST_SIDE = 32
WORKING_SIDE = 1400


@dataclass(frozen=True)
class Picture:
    pixels: Pixels
    origin: Array  # where their corner lies in the upright original
    scale: float  # the original's pixels to each of these

    def to_original(self, point: Array) -> tuple[float, float]:
        x, y = self.origin + point * self.scale
        return round(float(x), 1), round(float(y), 1)


def load_picture(source: str | Path | bytes) -> Picture:
    name = "the image" if isinstance(source, bytes) else f"the image {Path(source).name}"
    image, longest = _decode(_content(source, name), name)
    scale = longest / max(image.size)
    pixels = _whiten(np.asarray(image))
    ink = pixels.min(axis=2) < 200
    rows, columns = np.nonzero(ink.sum(axis=1) > 1)[0], np.nonzero(ink.sum(axis=0) > 1)[0]
    if min(len(rows), len(columns)) < 2:
        raise ProblemError(f"no diagram found: {name} is blank")
    if np.mean(np.abs(np.diff(pixels[:, :, 1].astype(int))) > 20) > 0.35:
        raise ProblemError(f"no diagram found: {name} is not a line drawing")
    margin = 4 + round(0.05 * max(np.ptp(rows), np.ptp(columns)))
    padded = np.pad(pixels, ((margin, margin), (margin, margin), (0, 0)), constant_values=255)
    framed = padded[rows[0] : rows[-1] + 2 * margin, columns[0] : columns[-1] + 2 * margin]
    return Picture(np.ascontiguousarray(framed), (np.array([columns[0], rows[0]]) - margin) * scale, scale)


def _content(source: str | Path | bytes, name: str) -> bytes:
    if not isinstance(source, bytes):
        if not Path(source).is_file():
            raise ProblemError(f"there is no image file at {source}")
        try:
            with open(source, "rb") as file:
                source = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise ProblemError(f"cannot read {name}: {error.strerror}") from error
    if len(source) > MOST_BYTES:
        raise ProblemError(f"{name} is too large: the limit is {MOST_BYTES // 10**6} MB")
    return source


def _decode(content: bytes, name: str) -> tuple[Image.Image, int]:
    """The picture upright, opaque and no larger than is useful, with the length that its longest side had."""
    too_large = ProblemError(f"{name} is too large: the limit is {MOST_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
        width, height = image.size  # known from the header, before any pixel is unpacked
        if width * height > MOST_PIXELS:
            raise too_large
        if min(width, height) < SMALLEST_SIDE:
            raise ProblemError(f"{name} is too small to hold a diagram: {width} × {height} pixels")
        image.draft("RGB", (WORKING_SIDE, WORKING_SIDE))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16 bits of grey, which convert() would clip
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
    except ProblemError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise ProblemError(f"{name} is not a PNG or JPEG file") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise ProblemError(f"{name} is damaged: {error}") from error
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB"), max(width, height)


def _whiten(pixels: Pixels) -> Pixels:
    """Divide out the paper's colour, as seen around the edge. Chalk on a dark board is inverted first."""
    border = np.concatenate([pixels[:3], pixels[-3:], pixels[:, :3], pixels[:, -3:]], axis=None).reshape(-1, 3)
    paper = np.percentile(border, 70, axis=0)
    if paper.max() < 110 and np.median(pixels) < 110:
        pixels, paper = 255 - pixels, 255 - paper
    elif paper.max() < 110:  # a dark frame around light paper
        paper = np.percentile(pixels.reshape(-1, 3), 70, axis=0)
    return np.minimum(pixels * (255 / np.maximum(paper, 1)).astype(np.float32), 255).astype(np.uint8)
