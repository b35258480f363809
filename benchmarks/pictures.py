"""Fresh questions, drawn by matplotlib in the looks that teachers' pictures have, and how many are answered.

    python benchmarks/pictures.py [--seed 0] [--each 18] [--out DIR]

The drawing shares no code with the generator of training figures. With --out, the pictures and their keys are
written there, and nothing is solved.
"""

import argparse
import cmath
import io
import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from matplotlib.figure import Figure
from PIL import Image, ImageFilter

import geokit
from geokit.geometry import along, foot, meet, middle, polar, turn, unit


@dataclass
class Drawing:
    """Points whose names start with a small letter are not labelled."""

    points: dict[str, complex]
    lines: str
    answer: float
    labels: dict[str, str]  # for a segment "AB" or an angle "ABC"
    marks: dict[str, str] = field(default_factory=dict)  # each is "right", "tick", "parallel" or "arcs"
    radius: float = 0  # of a circle around the origin
    text: str = "Find x."


def triangle(left: float, right: float) -> dict[str, complex]:
    return {"A": meet(0, polar(1, left), 1, 1 + polar(1, 180 - right)), "B": 0, "C": 1}


def pythagoras(rng: Random) -> Drawing:
    a, b, c = rng.choice([(3, 4, 5), (8, 15, 17), (20, 21, 29), (12, 9, 15), (4.5, 6, 7.5), (10, 24, 26)])
    unit = rng.choice(["", " cm", " m"])
    labels = {"AB": f"{a}{unit}", "BC": "x", "CA": f"{c}{unit}"}
    return Drawing({"A": a * 1j, "B": 0, "C": b}, "AB BC CA", b, labels, {"ABC": "right"})


def mixed_units(rng: Random) -> Drawing:
    a, b = rng.choice([60, 80, 90]), rng.choice([1.2, 1.5])
    labels = {"PQ": f"{a} cm", "QR": f"{b} m"}
    points = {"P": a * 1j, "Q": 0, "R": -100 * b}
    return Drawing(points, "PQ QR RP", math.hypot(a, 100 * b), labels, {"PQR": "right"}, text="Find PR in cm.")


def trigonometry(rng: Random) -> Drawing:
    size, side = rng.randint(28, 55), rng.randint(6, 19)
    height = side * math.sin(math.radians(size))
    labels = {"ABC": f"{size}°", "AB": f"{side}", "CA": "x"}
    return Drawing(triangle(size, 90), "AB BC CA", height, labels, {"ACB": "right"})


def angle_sum(rng: Random) -> Drawing:
    left, right = rng.randint(38, 75), rng.randint(38, 70)
    labels = {"ABC": f"{left}°", "BCA": f"{right}°", "CAB": rng.choice(["x°", "x"])}
    return Drawing(triangle(left, right), "AB BC CA", 180 - left - right, labels)


def exterior_angle(rng: Random) -> Drawing:
    left, right = rng.randint(42, 70), rng.randint(42, 70)
    labels = {"ABC": f"{left}°", "ACD": f"{180 - right}°", "CAB": "x°"}
    return Drawing(triangle(left, right) | {"D": 1.45}, "AB BD CA", 180 - left - right, labels)


def isosceles(rng: Random) -> Drawing:
    base = rng.randint(42, 68)
    labels = {"BAC": f"{180 - 2 * base}°", "ABC": "x°"}
    return Drawing(triangle(base, base), "AB BC CA", base, labels, {"AB": "tick", "AC": "tick"})


def bisector(rng: Random) -> Drawing:
    left, right = rng.randint(32, 44), rng.randint(50, 62)
    points = triangle(left, right)
    points["D"] = meet(0, 1, points["A"], points["A"] + polar(1, 90 + (left - right) / 2))
    labels = {"ABC": f"{left}°", "BCA": f"{right}°"}
    marks = {"BAD": "arcs", "DAC": "arcs"}
    return Drawing(points, "AB BC CA AD", 90 + (left - right) / 2, labels, marks, text="Find angle ADC.")


def straight_line(rng: Random) -> Drawing:
    first, second = rng.randint(38, 70), rng.randint(42, 70)
    points = {"a": -1, "b": 1, "o": 0, "c": polar(1, first), "d": polar(1, 180 - second)}
    return Drawing(points, "ab oc od", 180 - first - second, {"boc": f"{first}°", "cod": "x°", "doa": f"{second}°"})


def transversal(rng: Random) -> Drawing:
    size = rng.randint(48, 75)
    step = polar(1, size)
    points = {"a": -1.2, "b": 1.8, "p": 0, "q": step, "e": -0.6 * step, "f": 1.6 * step}
    points |= {"c": points["a"] + 1j * step.imag, "d": points["b"] + 1j * step.imag}
    asked, answer = rng.choice([("dqp", 180 - size), ("cqp", size), ("fqd", size)])
    return Drawing(points, "ab cd ef", answer, {"bpq": f"{size}°", asked: "x°"}, {"ap": "parallel", "cq": "parallel"})


def similar_triangles(rng: Random) -> Drawing:
    upper, lower, across = rng.randint(4, 8), rng.randint(3, 6), rng.randint(5, 8)
    share = upper / (upper + lower)
    points = triangle(rng.randint(52, 66), rng.randint(48, 60))
    points |= {"D": along(points["A"], 0, share), "E": along(points["A"], 1, share)}
    labels = {"AD": f"{upper}", "DB": f"{lower}", "DE": f"{across}", "BC": "x"}
    return Drawing(points, "AB BC CA DE", across / share, labels, {"DE": "parallel", "BC": "parallel"})


def quadrilateral(rng: Random) -> Drawing:
    a, b, c = rng.randint(65, 85), rng.randint(62, 85), rng.randint(98, 115)
    points = {"A": 0, "B": 1, "C": 1 + polar(0.65, 180 - b)}
    points["D"] = meet(0, polar(1, a), points["C"], points["C"] + polar(1, 360 - b - c))
    labels = {"DAB": f"{a}°", "ABC": f"{b}°", "BCD": f"{c}°", "CDA": "x°"}
    return Drawing(points, "AB BC CD DA", 360 - a - b - c, labels)


def altitude(rng: Random) -> Drawing:
    base, height = rng.randint(10, 16), rng.randint(6, 9)
    points = {"A": complex(4, height), "B": 0, "C": base}
    points["D"] = foot(points["A"], 0, base)
    labels = {"AD": f"{height} cm", "DC": f"{base - 4} cm", "BD": "4 cm"}
    text = "Find the area of triangle ABC."
    return Drawing(points, "AB BC CA AD", base * height / 2, labels, {"ADC": "right"}, text=text)


def points_in_a_row(rng: Random) -> Drawing:
    first, second = rng.randint(5, 14), rng.randint(5, 14)
    labels = {"AB": f"{first}", "BC": f"{second}"}
    return Drawing({"A": 0, "B": first, "C": first + second}, "AC", first + second, labels, text="Find AC.")


def on_a_circle(**degrees: float) -> dict[str, complex]:
    return {name: polar(1, direction) for name, direction in degrees.items()}


def inscribed_angle(rng: Random) -> Drawing:
    size = rng.randint(42, 66)
    points = on_a_circle(A=270 - size, B=270 + size, C=rng.randint(75, 105)) | {"O": 0}
    return Drawing(points, "AO OB AC CB", 2 * size, {"ACB": f"{size}°", "AOB": "x°"}, radius=1)


def thales(rng: Random) -> Drawing:
    size = rng.randint(30, 58)
    points = on_a_circle(A=180, B=0, C=2 * size) | {"O": 0}
    return Drawing(points, "AB BC CA", 90 - size, {"CAB": f"{size}°", "ABC": "x°"}, radius=1)


def cyclic_quadrilateral(rng: Random) -> Drawing:
    size = rng.randint(66, 84)
    points = on_a_circle(P=rng.randint(195, 225), Q=30 - size, R=rng.randint(20, 45), S=30 + size)
    return Drawing(points, "PQ QR RS SP", 180 - size, {"SPQ": f"{size}°", "QRS": "x°"}, radius=1)


def tangent(rng: Random) -> Drawing:
    radius, length, far = rng.choice([(5, 12, 13), (6, 8, 10), (8, 15, 17), (9, 12, 15)])
    points = {"O": 0, "T": cmath.rect(radius, math.acos(radius / far)), "P": far}
    text = "PT is a tangent to the circle with centre O. Find OP."
    return Drawing(points, "OT TP OP", far, {"OT": f"{radius}", "TP": f"{length}"}, radius=radius, text=text)


def chords(rng: Random) -> Drawing:
    points = on_a_circle(
        A=rng.randint(140, 160), B=rng.randint(-25, -5), C=rng.randint(50, 70), D=rng.randint(215, 235)
    )
    points["E"] = meet(*points.values())
    a, b, c = (round(9 * abs(points[name] - points["E"])) for name in "ABC")
    return Drawing(points, "AB CD", a * b / c, {"AE": f"{a}", "EB": f"{b}", "CE": f"{c}", "ED": "x"}, radius=1)


QUESTIONS = [pythagoras, mixed_units, trigonometry, angle_sum, exterior_angle, isosceles, bisector, straight_line]
QUESTIONS += [transversal, similar_triangles, quadrilateral, altitude, points_in_a_row]
QUESTIONS += [inscribed_angle, thales, cyclic_quadrilateral, tangent, chords]


@dataclass(frozen=True)
class Look:
    ink: str = "black"
    mark: str = "black"
    names: str = "black"
    values: str = "black"
    fill: str = "none"
    dots: str = ""
    width: float = 1.4
    font: str = "DejaVu Sans"
    tex: bool = False
    wedges: bool = False
    axes: bool = False
    grid: bool = False
    wear: str = ""
    suffix: str = "png"


MATPLOTLIB = Look(ink="C0", dots="C3")
TIKZ = Look(width=0.7, tex=True)
GEOGEBRA = Look("#993300", "#006400", "#4d4dff", "#006400", "#99330018", "#4d4dff", wedges=True)
OFFICE = Look("#2f528f", "#c00000", fill="#b4c7e7", width=1.8)
PRINT = Look(font="STIXGeneral", width=1.1)
LOOKS = {
    "matplotlib": MATPLOTLIB,
    "axes": replace(MATPLOTLIB, axes=True),
    "tikz": TIKZ,
    "geogebra": GEOGEBRA,
    "grid": replace(GEOGEBRA, grid=True),
    "office": OFFICE,
    "scan": replace(PRINT, wear="scan", suffix="jpg"),
    "photo": replace(PRINT, wear="photo", suffix="jpg"),
    "gif": Look(suffix="gif"),
    "webp": replace(OFFICE, fill="#ffe699", font="DejaVu Serif", suffix="webp"),
}


class Painter:
    """Works in inches. `em` is the size of the type."""

    def __init__(self, drawing: Drawing, look: Look, rng: Random) -> None:
        self.look, self.rng = look, rng
        self.em = rng.uniform(12, 16) / 72
        extent = np.array([*drawing.points.values(), *(drawing.radius * 1j**n for n in range(4))])
        scale = rng.uniform(3, 3.8) / max(np.ptp(extent.real), np.ptp(extent.imag))
        self.at = {name: scale * point for name, point in drawing.points.items()}
        self.centre = middle(self.at.values())
        self.lines = [[self.at[name] for name in line] for line in drawing.lines.split()]
        self.rim = scale * drawing.radius * np.exp(1j * np.linspace(0, math.tau, 200))
        self.inked = np.concatenate(
            [self.rim[: 200 * bool(drawing.radius)], *(np.linspace(*ends, 99) for ends in self.lines)]
        )
        low = scale * complex(extent.real.min(), extent.imag.min()) - (0.8 + 0.6j)
        high = scale * complex(extent.real.max(), extent.imag.max()) + (0.8 + 0.6j)
        self.figure = Figure(((high - low).real / 0.8, (high - low).imag / 0.8))
        self.axes = self.figure.add_axes((0.1, 0.1, 0.8, 0.8), xlim=(low.real, high.real), ylim=(low.imag, high.imag))
        self.axes.axis(look.axes)
        for step in np.arange(-6, 6, 0.4) if look.grid else ():
            self.axes.axhline(step, color="#c8c8c8", linewidth=0.6, zorder=0)
            self.axes.axvline(step, color="#c8c8c8", linewidth=0.6, zorder=0)

    def stroke(self, path: list[complex], colour: str, weight: float = 1) -> None:
        self.axes.plot(np.real(path), np.imag(path), color=colour, linewidth=weight * self.look.width)

    def outline(self, drawing: Drawing) -> None:
        for ends in self.lines:
            self.stroke(ends, self.look.ink)
        if drawing.radius:
            self.stroke(self.rim, self.look.ink)
        elif drawing.lines.startswith(("AB BC", "PQ QR")):
            hull = cv2.convexHull(np.float32([(at.real, at.imag) for at in self.at.values()]))
            self.axes.fill(*hull[:, 0].T, color=self.look.fill, linewidth=0)
        for name, at in self.at.items():
            if name.isupper() and (self.look.dots or name == "O" or len(self.lines) == 1):
                self.axes.plot(at.real, at.imag, "o", color=self.look.dots or self.look.ink, markersize=4.5)

    def write(self, text: str, colour: str, places: list[complex]) -> None:
        """At the first of the places that has room, or else at the one with the most."""
        half = self.em * complex(0.29 * len(text), 0.42)

        def room(place: complex) -> float:
            offsets = self.inked - place
            gaps = np.maximum(abs(offsets.real) - half.real, abs(offsets.imag) - half.imag)
            return min(gaps.min(), 0.25 * self.em)

        at = max(places, key=room)
        self.inked = np.append(self.inked, [at, at + half, at - half, at + half.conjugate(), at - half.conjugate()])
        if self.look.tex:
            number, _, word = text.replace("°", r"^\circ").partition(" ")
            text = rf"${number}\ \mathrm{{{word}}}$" if word else f"${number}$"
        font = {"size": 72 * self.em, "family": self.look.font, "math_fontfamily": "cm"}
        self.axes.text(at.real, at.imag, text, color=colour, ha="center", va="center", **font)

    def arc(self, name: str, ems: float) -> None:
        a, vertex, b = (self.at[letter] for letter in name)
        path = vertex + ems * self.em * unit(a - vertex) * np.exp(1j * np.radians(np.linspace(0, turn(a, vertex, b))))
        self.stroke(path, self.look.mark, 0.8)
        self.inked = np.append(self.inked, path)
        if self.look.wedges:
            self.axes.fill([vertex.real, *path.real], [vertex.imag, *path.imag], color="#00640020", linewidth=0)

    def mark(self, name: str, kind: str) -> None:
        a, b, *rest = (self.at[letter] for letter in name)
        step = unit(b - a) * self.em
        if kind == "arcs":
            self.arc(name, 1.5 + 0.5 * name.startswith("D"))
            self.arc(name, 1.75 + 0.5 * name.startswith("D"))
            return
        if kind == "right":
            other = unit(rest[0] - b) * self.em
            path = b + 0.85 * np.array([-step, other - step, other])
        elif kind == "tick":
            path = (a + b) / 2 + step * np.array([0.4j, -0.4j])
        else:
            path = along(a, b, 0.35) + step * np.array([-0.5 + 0.3j, 0, -0.5 - 0.3j])
        self.stroke(path, self.look.mark, 0.8)
        self.inked = np.append(self.inked, path)

    def label(self, name: str, text: str, with_arcs: bool) -> None:
        a, b, *rest = (self.at[letter] for letter in name)
        if rest:
            if with_arcs:
                self.arc(name, self.rng.uniform(1.2, 1.6))
            start, ways = b, [unit(unit(a - b) + unit(rest[0] - b))]
        else:
            start, across = (a + b) / 2, 1j * unit(b - a)
            ways = sorted([across, -across], key=lambda way: -abs(start + way - self.centre))
        places = [start + way * ems * self.em for ems in np.arange(0.7, 4.5, 0.1) for way in ways]
        self.write(text, self.look.values, places)

    def name(self, name: str) -> None:
        at = self.at[name]
        outward = unit(at - self.centre + 0.01j)
        turns = sorted(range(-180, 180, 15), key=abs)
        self.write(name, self.look.names, [at + polar(0.95 * self.em, degrees) * outward for degrees in turns])


def paint(drawing: Drawing, look: Look, rng: Random) -> Image.Image:
    painter = Painter(drawing, look, rng)
    painter.outline(drawing)
    for name, kind in drawing.marks.items():
        painter.mark(name, kind)
    with_arcs = look.wedges or rng.random() < 0.75
    for name, text in drawing.labels.items():
        painter.label(name, text, with_arcs)
    for name in filter(str.isupper, drawing.points):
        painter.name(name)
    buffer = io.BytesIO()
    painter.figure.savefig(buffer, dpi=rng.randint(90, 170))
    return Image.open(buffer).convert("RGB")


def worn(image: Image.Image, wear: str, rng: Random) -> Image.Image:
    """A scan is askew, grey and grainy. A photograph is also at a slant, and unevenly lit."""
    image = image.rotate(rng.uniform(-2.5, 2.5), Image.Resampling.BICUBIC, fillcolor="white")
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.7)), np.float32) * 0.8 + 35
    if wear == "photo":
        corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32(image.size)
        moved = corners + np.float32([[rng.uniform(-0.04, 0.04) * side for side in image.size] for _ in corners])
        slant = cv2.getPerspectiveTransform(corners, moved)
        pixels = cv2.warpPerspective(pixels, slant, image.size, borderMode=cv2.BORDER_REPLICATE)
        pixels *= np.linspace(1, rng.uniform(0.55, 0.8), image.width)[:, None] * [1, 0.96, 0.86]
    grain = np.random.default_rng(rng.getrandbits(32)).normal(0, 5, (*pixels.shape[:2], 1))
    return Image.fromarray(np.clip(pixels + grain, 0, 255).astype(np.uint8))


def cases(folder: Path, seed: int, each: int) -> Iterator[dict]:
    for name, look in LOOKS.items():
        rng = Random(f"{seed} {name}")
        for question in rng.sample(QUESTIONS, each):
            drawing = question(rng)
            image = paint(drawing, look, rng)
            if look.wear:
                image = worn(image, look.wear, rng)
            path = folder / f"{name}-{question.__name__}.{look.suffix}"
            image.save(path)
            yield {"id": path.stem, "image": path.name, "text": drawing.text, "answer": drawing.answer}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", type=int, default=len(QUESTIONS), help="questions in each look")
    parser.add_argument("--out", type=Path)
    args = parser.parse_args()
    if args.out:
        args.out.mkdir(parents=True, exist_ok=True)
        rows = [json.dumps(case) + "\n" for case in cases(args.out, args.seed, args.each)]
        (args.out / "cases.jsonl").write_text("".join(rows), encoding="utf-8")
        return
    scores = {name: Counter() for name in (*LOOKS, "all")}
    with TemporaryDirectory() as folder:
        for case in cases(Path(folder), args.seed, args.each):
            value = geokit.solve({"image": str(Path(folder, case["image"])), "text": case["text"]}, seconds=60).value
            outcome = "refused"
            if value is not None:
                outcome = "right" if math.isclose(value, case["answer"], rel_tol=0.001) else "wrong"
            for group in (case["id"].partition("-")[0], "all"):
                scores[group][outcome] += 1
    for group, score in scores.items():
        print(f"{group:11}", *(f"{outcome} {score[outcome]:<4}" for outcome in ("right", "wrong", "refused")))


if __name__ == "__main__":
    main()
