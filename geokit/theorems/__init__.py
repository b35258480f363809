"""The theorems, one file for each family. The first 24 are GeoDRL's actions, in the order of its Table 7."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from types import MappingProxyType

from geokit.engine import Theorem
from geokit.theorems import (
    area_ratios,
    areas,
    centre_distances,
    centres,
    cevians,
    chords,
    circles,
    cyclic,
    parallels,
    polygons,
    quadrilaterals,
    similarity,
    triangles,
    triangulation,
    trigonometry,
)
from geokit.theorems.chasing import auxiliary, concurrence, concyclic, lines, similar, squares

__all__ = ["THEOREMS", "select"]

FOR_CLUBS = (
    cevians.ceva,
    cevians.stewart,
    cyclic.ptolemy,
    cyclic.power_of_a_point,
    area_ratios.areas_in_proportion,
    centre_distances.four_centres,
    cyclic.converses,
    triangulation.triangulation,
)
_CIRCLE_THEOREMS = ("thales", "inscribed_angle", "tangent_secant", "chords", "concyclic_points")  # as schools say
_ACTIONS = (
    circles.circle_definition,
    circles.thales,
    circles.inscribed_angle,
    chords.tangent_secant,
    chords.chords,
    parallels.parallel_lines,
    triangles.triangle_angle_sum,
    triangles.isosceles_angles,
    triangles.isosceles_sides,
    triangles.equilateral_triangle,
    triangles.pythagoras,
    centres.centroid,
    centres.angle_bisector,
    trigonometry.law_of_sines,
    trigonometry.law_of_cosines,
    similarity.congruence_apply,
    similarity.congruence_prove,
    similarity.similarity_apply,
    similarity.similarity_prove,
    similarity.polygon_similarity,
    parallels.median_line,
    areas.area_equation,
    polygons.polygon_angle_sum,
    circles.connect_points,
    quadrilaterals.parallelogram,
    quadrilaterals.special_parallelograms,
    quadrilaterals.trapezoid_kite,
    trigonometry.trigonometric_ratios,
    triangles.geometric_mean,
    centres.triangle_centres,
    polygons.regular_polygon,
    circles.arc_length,
    parallels.proportional_segments,
    polygons.polygon_projection,
    cevians.menelaus,
    *FOR_CLUBS,
    lines.collinear_points,
    concyclic.concyclic_points,
    concyclic.equidistant_points,
    similar.similar_triangles,
    concurrence.concurrence,
    lines.angle_chasing,
    lines.ratio_chasing,
    concurrence.transversals,
    squares.squared_lengths,
    auxiliary.auxiliary_point,
)
THEOREMS: Mapping[str, Theorem] = MappingProxyType({theorem.name: theorem for theorem in _ACTIONS})


def _named(name: str) -> Theorem:
    if name in THEOREMS:
        return THEOREMS[name]
    hint = "".join(f" (did you mean {close!r}?)" for close in get_close_matches(name, THEOREMS, n=1))
    raise ValueError(f"unknown theorem {name!r}{hint}; geokit.THEOREMS lists them")


def select(theorems: Iterable[str | Theorem] | None = None) -> list[Theorem]:
    """Theorems by name, and your own as they are, in the library's order. None means all of the library's."""
    if theorems is None:
        return list(_ACTIONS)
    if isinstance(theorems, str):
        theorems = [theorems]
    chosen = {}
    for theorem in theorems:
        if isinstance(theorem, str):
            theorem = _named(theorem)
        chosen[theorem.name] = theorem
    return [chosen[name] for name in {**THEOREMS, **chosen} if name in chosen]


def without(theorems: list[Theorem], words: str) -> tuple[list[Theorem], str]:
    """Those that a question's "without using ..." leaves, and a note that says which it names."""

    def stems(title: str) -> set[str]:
        return {word[:7] for word in re.findall(r"[a-z]{3,}", title.lower())} - {"theorem", "the", "law", "rule"}

    named = [one for one in theorems if stems(one.title.partition(":")[0]) <= stems(words)]
    if "circle theorem" in words.lower():
        named = [one for one in theorems if one.name in _CIRCLE_THEOREMS]
    if not named:
        return theorems, f"no theorem is called “{words}”, so the proof may use it"
    left_out = " and ".join(f"“{one.title}”" for one in named)
    return [one for one in theorems if one not in named], f"left out {left_out}"
