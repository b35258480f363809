"""Training examples for the detector: Geometry3K's labels, augmentation, and the maps to be predicted."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any
from xml.etree import ElementTree

import cv2
import numpy as np
from PIL import Image

from geokit.geometry import Box
from geokit.parsing.image.marks import COUNTED_KINDS, KINDS, MOST_STROKES, Annotation, Array, Pixels, Symbol
from geokit.parsing.image.network import BOX_STRIDE, MAP_STRIDE, MAPS
from geokit.parsing.image.raster import as_pairs, as_points, resized
from geokit.parsing.image.training.truth import NAME

IMP_LABELS = "our_diagram_logic_forms_annot_test_IMP-Geometry3K.json"
BOX_NAMES = {
    "text": "text",
    "test": "text",
    "bar": "tick",
    "parallel": "parallel",
    "angle": "arc",
    "arrow": "arrow",
}
BOX_NAMES |= dict.fromkeys(("perpendicular", "perpedicular", "pendicular"), "right angle")
STROKES = {"double": 2, "triple": 3}
ON_CIRCLE = re.compile(r"OnCircle\((\S+), Circle\((\S+), (\w+)")
LARGEST_AREA = 300**2  # in pixels: a little more than any frame that a picture is trained in
Example = tuple[Pixels, Annotation]


def imp_labels(root: Path) -> dict[str, Any]:
    return json.loads((root / IMP_LABELS).read_text(encoding="utf-8"))


def train_split(root: Path) -> list[Example]:
    """Each distinct train diagram, with points and lines from the IMP labels and boxes from `symbols/`."""
    labels = imp_labels(root)
    examples = {}
    for path in sorted(root.glob("train/*/img_diagram.png")):
        boxes = root / "symbols" / f"{path.parent.name}.xml"
        content = path.read_bytes()
        if boxes.exists() and content not in examples:
            pixels = np.asarray(Image.open(path).convert("RGB"))
            examples[content] = _reduced(pixels, _annotation(labels[path.parent.name], _symbols(boxes), pixels))
    return list(examples.values())


def _reduced(pixels: Pixels, truth: Annotation) -> Example:
    """Shrinking a large picture once saves doing so at each use."""
    scale = min(1.0, (LARGEST_AREA / pixels[..., 0].size) ** 0.5)
    return resized(pixels, scale), replace(
        truth,
        points=[scale * point for point in truth.points],
        segments=[scale * segment for segment in truth.segments],
        circles=[(scale * centre, scale * radius) for centre, radius in truth.circles],
        symbols=[replace(one, box=Box(scale * one.box.low, scale * one.box.high)) for one in truth.symbols],
    )


def _symbols(path: Path) -> list[Symbol]:
    symbols = []
    for item in ElementTree.parse(path).iter("object"):
        *prefix, name = item.findtext("name", "").split()
        corners = [[float(item.findtext(f"bndbox/{axis}{end}", "")) for axis in "xy"] for end in ("min", "max")]
        if name in BOX_NAMES:
            strokes = STROKES.get(prefix[0], MOST_STROKES) if prefix else 1
            symbols.append(Symbol(BOX_NAMES[name], Box(*as_points(corners)), strokes))
    return symbols


def _annotation(forms: dict[str, Any], symbols: list[Symbol], pixels: Pixels) -> Annotation:
    at = {name: complex(*position) for name, position in forms["point_positions"].items()}
    ends = [re.findall(NAME, line) for line in forms["line_instances"]]
    segments = [np.array([at[name] for name in pair]) for pair in ends if len(pair) == 2 and set(pair) <= set(at)]
    rims = defaultdict(list)
    for point, centre, radius in ON_CIRCLE.findall(" ".join(forms["diagram_logic_forms"])):
        if centre in at:
            rims[centre, radius].append(abs(at[point] - at[centre]))
    unknown: tuple[str, ...] = ("tip", "leader")
    if set(forms["circle_instances"]) - {centre for centre, _ in rims}:  # a radius is not known
        unknown += ("circle",)

    def drawn(name: str) -> bool:  # the labels also list centres that the picture leaves blank
        x, y = as_pairs(at[name]).astype(int)
        patch = pixels[y - 6 : y + 7, x - 6 : x + 7, 0]
        return name not in forms["circle_instances"] or int(np.ptp(patch)) > 60

    return Annotation(
        points=[at[name] for name in at if drawn(name)],
        segments=segments,
        circles=[(at[centre], float(np.median(radii))) for (centre, _), radii in rims.items()],
        symbols=symbols,
        unknown=unknown,
    )


def augment(example: Example, height: int, width: int, rng: Random) -> dict[str, Any]:
    """The picture scaled, stretched, mirrored and recoloured at random into a frame, with its targets."""
    pixels, truth = example
    size = np.array(pixels.shape[1::-1])
    frame = np.array([width, height])
    stretch = rng.uniform(0.95, 1.05) ** np.array([1, -1])
    scale = min(frame / size) * rng.uniform(0.75, 1.1) * stretch
    small = cv2.resize(pixels, None, fx=scale[0], fy=scale[1], interpolation=cv2.INTER_AREA)
    mirror = np.array([rng.choice([1, 1, -1]), rng.choice([1, 1, 1, -1])])
    shift = np.round((frame - size * scale) * [rng.random(), rng.random()])
    shift += np.where(mirror < 0, small.shape[1::-1], 0)
    matrix = np.column_stack([np.diag(mirror), np.where(mirror < 0, shift - 1, shift)])
    framed = cv2.warpAffine(small, matrix, (width, height), flags=cv2.INTER_NEAREST, borderValue=(255, 255, 255))
    maps = _maps(truth, scale * mirror / MAP_STRIDE, shift / MAP_STRIDE - 0.5, height, width)
    boxes = _boxes(truth.symbols, scale * mirror / BOX_STRIDE, shift / BOX_STRIDE - 0.5, height, width)
    known = np.array([name not in truth.unknown for name in MAPS])
    return {"picture": _recoloured(framed, rng), "known": known, "maps": maps, **boxes}


def _recoloured(pixels: Any, rng: Random) -> Pixels:
    mixing = np.eye(3)
    if rng.random() < 0.15:  # other hues
        mixing = mixing[rng.sample(range(3), 3)]
    if rng.random() < 0.12:  # grey
        mixing = np.full((3, 3), 1 / 3)
    if rng.random() < 0.2:  # darker
        mixing *= rng.uniform(0.88, 1)
    pixels = cv2.transform(pixels, mixing)
    if rng.random() < 0.12:  # every ink turned black
        pixels = np.repeat(pixels.min(axis=2, keepdims=True), 3, axis=2)
    if rng.random() < 0.1:
        pixels = cv2.GaussianBlur(pixels, (3, 3), rng.uniform(0.4, 0.9))
    return pixels


def _bell(count: int, mean: float, deviation: float) -> tuple[slice, Array]:
    """The cells near the mean, and a Gaussian on them that is exactly 1 in the nearest."""
    first = max(0, int(mean - 4 * deviation))
    end = min(count, int(mean + 4 * deviation) + 2)
    bell = np.exp(-0.5 * ((np.arange(first, end) - mean) / deviation) ** 2)
    return slice(first, end), bell / bell.max()


def _add_bump(heat: Array, centre: Array, spread: Array) -> tuple[Any, Any, Array]:
    """Raise the map to a Gaussian. Returns the rows, columns and heights of the cells that may be its peak."""
    height, width = heat.shape
    if not (-0.5 < centre[0] < width - 0.5 and -0.5 < centre[1] < height - 0.5):
        return [], [], np.zeros(0)
    columns, across = _bell(width, centre[0], spread[0])
    rows, down = _bell(height, centre[1], spread[1])
    bump = down[:, None] * across
    heat[rows, columns] = np.maximum(heat[rows, columns], bump)
    high_rows, high_columns = np.nonzero(bump > 0.4)
    return rows.start + high_rows, columns.start + high_columns, bump[high_rows, high_columns]


def _maps(truth: Annotation, scale: Array, shift: Array, height: int, width: int) -> Any:
    maps = np.zeros((len(MAPS), height // MAP_STRIDE, width // MAP_STRIDE), np.float32)
    for n, peaks in enumerate((truth.points, truth.tips)):
        for peak in peaks:
            _add_bump(maps[n], as_pairs(peak) * scale + shift, np.array([1.4, 1.4]))
    directions = np.exp(1j * np.linspace(0, 2 * np.pi, 64))
    rims = [centre + radius * directions for centre, radius in truth.circles] + truth.curves
    for n, paths in enumerate((truth.segments, rims, truth.leaders), start=2):
        layer = np.zeros(maps.shape[1:], np.uint8)
        sixteenths = [np.round((as_pairs(path) * scale + shift) * 16).astype(np.int32) for path in paths]
        cv2.polylines(layer, sixteenths, False, 255, 1, cv2.LINE_AA, shift=4)
        maps[n] = np.minimum(layer / np.float32(160), 1)
    return maps


def _boxes(symbols: list[Symbol], scale: Array, shift: Array, height: int, width: int) -> dict[str, Any]:
    shape = (height // BOX_STRIDE, width // BOX_STRIDE)
    heat = np.zeros((len(KINDS), *shape), np.float32)
    geometry = np.zeros((4, *shape), np.float32)
    weight = np.zeros(shape, np.float32)
    strokes = np.full(shape, -1)
    for symbol in symbols:
        centre = as_pairs(symbol.centre) * scale + shift
        size = np.maximum(as_pairs(symbol.box.size) * abs(scale), 0.5)
        rows, columns, heights = _add_bump(heat[KINDS.index(symbol.kind)], centre, np.maximum(size / 6, 0.7))
        if len(rows):
            geometry[:2, rows, columns] = centre[0] - columns, centre[1] - rows
            geometry[2:, rows, columns] = np.log(size)[:, None]
            weight[rows, columns] = heights / heights.sum()
            strokes[rows, columns] = symbol.strokes - 1 if symbol.kind in COUNTED_KINDS else -1
    return {"heat": heat, "geometry": geometry, "weight": weight, "strokes": strokes}
