"""Open a picture safely, and bring it to the form that the detector knows: ink on white paper, closely framed."""

import io
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from geokit.geometry import Point
from geokit.parsing.image.furniture import Aside, without_furniture
from geokit.parsing.image.marks import Pixels
from geokit.parsing.image.paper import darkest_channel, whiten
from geokit.parsing.image.raster import square
from geokit.problem import ProblemError

MOST_BYTES = 40_000_000
MOST_PIXELS = 50_000_000  # a phone's largest photograph
SMALLEST_SIZE = (12, 32)  # of the shorter and the longer side: points on one line make a thin picture
WORKING_SIDE = 1400
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")


@dataclass(frozen=True)
class FramedPicture:
    pixels: Pixels
    origin: Point  # where their corner lies in the upright original
    scale: float  # the original's pixels to each of these
    removed: tuple[str, ...] = ()  # what was no part of the figure, such as "grid"
    asides: tuple[Aside, ...] = ()

    def to_original(self, point: Point) -> tuple[float, float]:
        at = complex(self.origin + point * self.scale)
        return round(at.real, 1), round(at.imag, 1)


def load_picture(source: str | Path | bytes) -> FramedPicture:
    name = "the image"
    if not isinstance(source, bytes):
        name += f" {Path(source).name}"
    with warnings.catch_warnings(action="ignore"):  # Pillow's, of a large size or of broken metadata
        image, longest = _decode(_content(source, name), name)
    scale = longest / max(image.size)
    pixels = np.asarray(image)
    edges = abs(np.diff(pixels[::4, :, 1].astype(int))) > 20
    if edges.mean() > 0.45:
        raise ProblemError(f"no diagram found: {name} is not a line drawing")
    pixels, removed, asides = without_furniture(whiten(pixels))
    ink = darkest_channel(pixels) < 200
    rows = np.flatnonzero(ink.sum(axis=1) > 1)
    columns = np.flatnonzero(ink.sum(axis=0) > 1)
    if min(len(rows), len(columns)) < 2:
        raise ProblemError(f"no diagram found: {name} is blank")
    margin = 4 + round(0.05 * max(np.ptp(rows), np.ptp(columns)))
    padded = np.pad(pixels, ((margin, margin), (margin, margin), (0, 0)), constant_values=255)
    framed = padded[rows[0] : rows[-1] + 2 * margin, columns[0] : columns[-1] + 2 * margin]
    corner = complex(columns[0] - margin, rows[0] - margin)
    asides = tuple(row._replace(corner=row.corner - corner) for row in asides)
    return FramedPicture(np.ascontiguousarray(framed), corner * scale, scale, removed, asides)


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
        image: Image.Image = Image.open(io.BytesIO(content), formats=FORMATS)
        width, height = image.size  # known from the header, before any pixel is unpacked
        if width * height > MOST_PIXELS:
            raise too_large
        if (np.sort(image.size) < SMALLEST_SIZE).any():
            raise ProblemError(f"{name} is too small to hold a diagram: {width} × {height} pixels")
        image.draft("RGB", (WORKING_SIDE, WORKING_SIDE))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16 bits of grey, which convert() would clip
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        if image.mode != "RGBA":
            image = image.convert("RGBA")
        image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
        if min(image.size) < 4:
            raise ProblemError(f"{name} is too thin to hold a diagram: {width} × {height} pixels")
    except ProblemError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise ProblemError(f"{name} is not a PNG or JPEG file, nor a GIF, WebP, BMP or TIFF") from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, LookupError, struct.error) as error:
        raise ProblemError(f"{name} is damaged: {error}") from error
    paper = Image.new("RGBA", image.size, "black" if _has_white_ink(image) else "white")
    return Image.alpha_composite(paper, image).convert("RGB"), max(width, height)


def _has_white_ink(image: Image.Image) -> bool:
    """Whether a transparent picture was drawn for a dark page: it has thin white strokes, and few dark ones."""
    if image.getchannel("A").getextrema()[0] == 255:
        return False
    pixels = np.asarray(image)
    opaque = pixels[..., 3] > 127
    white = (opaque & (darkest_channel(pixels) > 200)).astype(np.uint8)
    dark = opaque & (pixels[..., :3].max(axis=2) < 100)
    filled = cv2.erode(white, square(9))
    return bool(white.sum() > max(0.1 * opaque.sum(), 4 * dark.sum(), 3 * filled.sum()))
