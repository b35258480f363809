"""Check a problem against its own coordinates, with no use of the engine or the generator."""

import cmath
import math
from fractions import Fraction
from itertools import pairwise

import numpy as np

from geokit.language import Term, parse_literal, subterms

ARITHMETIC = {"Add": lambda *v: sum(v), "Mul": lambda *v: math.prod(v), "Sub": lambda a, b: a - b, "Neg": lambda a: -a,
              "Div": lambda a, b: a / b, "Pi": lambda: math.pi, "SqrtOf": math.sqrt}  # fmt: skip


def unit(z):
    return z / abs(z)


def angle(a, b, c):
    return abs(math.degrees(cmath.phase((a - b) / (c - b))))


def ring(z):
    return list(pairwise([*z, z[0]]))


def sides(z):
    return [abs(a - b) for a, b in ring(z)]


def corners(z):
    return [angle(z[i - 1], z[i], z[(i + 1) % len(z)]) for i in range(len(z))]


def all_equal(values):
    return [b / a - 1 for a, b in pairwise(values)]


def parallel(a, b, c, d):
    return [unit((a - b) / (c - d)).imag]


def perpendicular(a, b, c, d):
    return [unit((a - b) / (c - d)).real]


def coincide(p, q, size):
    return [((p - q) / size).real, ((p - q) / size).imag]


class Ruler:
    """Points as complex numbers in the problem's own unit, the circles' radii, and the unknowns' values."""

    def __init__(self, points, radii, values):
        self.points, self.radii, self.values = points, radii, values

    def at(self, node):
        if isinstance(node, str):
            return [self.points[node]]
        return [z for part in node.args for z in self.at(part)]

    def arc(self, arc):
        """Its degrees and radius."""
        z = self.at(arc)
        centre = min(self.radii, key=lambda o: sum(abs(abs(p - self.points[o]) - self.radii[o]) for p in z))
        o = self.points[centre]
        minor = angle(z[0], o, z[-1])
        major = len(z) == 3 and angle(z[0], o, z[1]) + angle(z[1], o, z[2]) > minor + 1
        return (360 - minor if major else minor), self.radii[centre]

    def measure(self, node):
        if isinstance(node, Fraction | str):
            return self.values[node] if isinstance(node, str) else float(node)
        if node.head in ARITHMETIC:
            return ARITHMETIC[node.head](*map(self.measure, node.args))
        shape = node.args[0]
        if shape.head == "Shaded":
            return self.values["shaded"]
        z = self.at(shape)
        match node.head, shape.head:
            case "LengthOf", "Line":
                return abs(z[0] - z[1])
            case "MeasureOf", "Angle":
                return angle(*z)
            case "MeasureOf", "Arc":
                return self.arc(shape)[0]
            case "LengthOf", "Arc":
                return math.radians(math.prod(self.arc(shape)))
            case measure, "Circle":
                r = self.radii[shape.args[0]]
                return {"RadiusOf": r, "CircumferenceOf": math.tau * r, "AreaOf": math.pi * r * r}[measure]
            case "AreaOf", "Sector":
                return math.radians(angle(z[1], z[0], z[2])) * abs(z[1] - z[0]) ** 2 / 2
            case "AreaOf", _:
                return abs(sum((a.conjugate() * b).imag for a, b in ring(z))) / 2
            case "PerimeterOf", _:
                return sum(sides(z))
        raise NotImplementedError(node)

    def errors(self, literal):
        """Numbers, on a scale of about 1, that are all zero where the literal is true."""
        if literal.head == "Equals":
            a, b = map(self.measure, literal.args)
            return [(a - b) / max(abs(a), abs(b))]
        if literal.head == "Find":
            return []
        z, last = self.at(literal), literal.args[-1]
        inner = [error for part in literal.args if isinstance(part, Term) for error in self.errors(part)]
        if isinstance(last, Term) and last.head == "Circle":
            return inner + self.circle_errors(literal.head, z[:-1], z[-1], self.radii[last.args[0]])
        return inner + self.line_errors(literal.head, z)

    def circle_errors(self, head, z, o, r):
        if head == "Tangent":
            # It touches at the point that is on the circle; saying so keeps the equation from having a double root.
            on_line = [p for p in self.points.values() if abs(((p - z[0]) / (z[1] - z[0])).imag) < 1e-3]
            touch = min(on_line, key=lambda p: abs(p - o))
            return [abs(touch - o) / r - 1, *perpendicular(o, touch, *z)]
        assert head in ("PointLiesOnCircle", "IsChordOf", "IsDiameterOf", "InscribedIn"), head
        return [abs(p - o) / r - 1 for p in z] + (coincide(sum(z) / 2, o, r) if head == "IsDiameterOf" else [])

    def line_errors(self, head, z):
        size, half = max(abs(p - z[0]) for p in z), len(z) // 2
        match head:
            case (
                "Point"
                | "Line"
                | "Angle"
                | "Circle"
                | "Triangle"
                | "Quadrilateral"
                | "Pentagon"
                | "Hexagon"
                | "Octagon"
            ):
                return []
            case "PointLiesOnLine":
                place = (z[0] - z[1]) / (z[2] - z[1])
                return [place.imag, float(not 0 < place.real < 1)]
            case "Parallel":
                return parallel(*z)
            case "Perpendicular":
                return perpendicular(*z)
            case "IsMidpointOf":
                return coincide(z[0], (z[1] + z[2]) / 2, size)
            case "IsPerpendicularBisectorOf":
                return [error for p in z[:2] for error in all_equal([abs(p - z[2]), abs(p - z[3])])]
            case "BisectsAngle":
                return all_equal([angle(z[2], z[3], z[1]), angle(z[1], z[3], z[4])])
            case "IsMedianOf":
                return coincide(z[1], (sum(z[2:]) - z[0]) / 2, size)
            case "IsCentroidOf" | "IsCenterOf":
                return coincide(z[0], sum(z[1:]) / len(z[1:]), size)
            case "IsCircumcenterOf":
                return all_equal([abs(z[0] - p) for p in z[1:]])
            case "IsIncenterOf":
                return all_equal([abs(((z[0] - a) / unit(b - a)).imag) for a, b in ring(z[1:])])
            case "IsOrthocenterOf":
                return perpendicular(*z) + perpendicular(z[0], z[2], z[1], z[3])
            case "Trapezoid":
                return parallel(*z)
            case "Isosceles":
                return all_equal(corners(z)[:2])
            case "Kite":
                return all_equal(sides(z)[::3]) + all_equal(sides(z)[1:3])
            case "Parallelogram":
                return coincide(z[0] + z[2], z[1] + z[3], size)
            case "Rhombus" | "Equilateral":
                return all_equal(sides(z))
            case "Rectangle":
                return all_equal(corners(z))
            case "Square" | "Regular":
                return all_equal(sides(z)) + all_equal(corners(z))
            case "Congruent":
                return [a / b - 1 for a, b in zip(sides(z[:half]), sides(z[half:]))]
            case "Similar":
                ratios = [a / b for a, b in zip(sides(z[:half]), sides(z[half:]))]
                return all_equal(ratios) + [a / b - 1 for a, b in zip(corners(z[:half]), corners(z[half:]))]
        raise NotImplementedError(head)


def slopes(function, x, step=1e-6):
    base = np.array(function(x))
    return np.array([(np.array(function(x + step * e)) - base) / step for e in np.eye(len(x))]).T


def audit(problem):
    """The worst error in a given, the goal as measured, and how far the givens leave the goal free to change.

    The scale, the radii and the unknowns are fitted to the givens. The goal is determined when its gradient, over
    every coordinate and unknown, lies in the span of the givens' gradients.
    """
    literals = [parse_literal(text) for text in problem.literals]
    (goal,) = (literal.args[0] for literal in literals if literal.head == "Find")
    nodes = [node for literal in literals for node in subterms(literal)]
    unknowns = sorted({node for node in nodes if isinstance(node, str) and node.islower()})
    unknowns += ["shaded"] * ("Shaded" in str(goal))
    pixels = {name: complex(*place) / 100 for name, place in problem.points.items()}
    on = [[str(part.args[0] if isinstance(part, Term) else part) for part in literal.args]
          for literal in literals if literal.head == "PointLiesOnCircle"]  # fmt: skip
    radii = {o: abs(pixels[p] - pixels[o]) for p, o in on}
    drawn = np.array([*(c for z in pixels.values() for c in (z.real, z.imag)), *radii.values()])

    def ruler(x):
        scale, lengths = math.exp(x[0]), x[1 + len(unknowns) :]
        points = {name: scale * complex(*lengths[2 * i : 2 * i + 2]) for i, name in enumerate(pixels)}
        values = dict(zip(unknowns, 10 * x[1:]))
        return Ruler(points, dict(zip(radii, scale * lengths[2 * len(pixels) :])), values)

    def errors(x, literals=literals):
        measured = ruler(x)
        return [error for literal in literals for error in measured.errors(literal)]

    def gaps(free):
        measured = ruler(np.concatenate([free, drawn]))
        pairs = (map(measured.measure, literal.args) for literal in literals if literal.head == "Equals")
        return [0, *((a - b) / 10 for a, b in pairs)]

    fits = []
    for start in (3.0, 1.0):
        free = np.array([start, *[1.0] * len(unknowns)])
        for _ in range(25):
            free -= np.linalg.lstsq(slopes(gaps, free), gaps(free), rcond=1e-7)[0].clip(-3, 3)
        fits.append(np.concatenate([free, drawn]))
    x = min(fits, key=lambda x: max(map(abs, errors(x))))
    value = ruler(x).measure(goal)
    given, wanted = slopes(errors, x), slopes(lambda x: ruler(x).measure(goal), x)
    _, strengths, directions = np.linalg.svd(given)
    loose = directions[np.sum(strengths > 1e-3) :]
    return max(map(abs, errors(x))), value, np.linalg.norm(loose @ wanted) / np.linalg.norm(wanted)
