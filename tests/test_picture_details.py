"""Degree signs, hooked pointers, sloping dimension lines and stray print. All are made by the test itself."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

import geokit
from geokit.geometry import Box, polar, sides
from geokit.parsing.image.arrows import find_arrows
from geokit.parsing.image.attachment import NOTHING, Attached, Item
from geokit.parsing.image.canvas import Canvas, Style
from geokit.parsing.image.detection import Detection
from geokit.parsing.image.evidence import with_arc_lengths, with_paired_arrowheads
from geokit.parsing.image.labels import interpret, settled
from geokit.parsing.image.lettering import joined
from geokit.parsing.image.marks import Symbol
from geokit.parsing.image.network import MAPS
from geokit.parsing.image.ocr import Transcript, read_label
from geokit.parsing.image.sketch import FittedCircle, FittedSketch
from geokit.parsing.image.targets import Target
from geokit.parsing.image.training.looks import SANS
from geokit.parsing.image.training.second_opinion import SecondOpinion
from geokit.problem import Problem

BOOK = Style((0, 110, 190), (230, 0, 125), stroke=2.2, text_size=24, font=SANS)
EM = 20


def solve(canvas, text, folder):
    canvas.image().save(folder / "figure.png")
    return geokit.solve({"image": str(folder / "figure.png"), "text": text}, seconds=None)


def label_at(centre, text, others=()):
    return interpret(Transcript(text, 0.8, Box.around([centre], 10), others))


def sketch_of(points, *lines, rings=()):
    return FittedSketch(np.array(points, complex), (1.0,) * len(points), lines, rings)


def blank_page():
    return np.full((300, 300, 3), 255, np.uint8)


def test_a_broken_degree_sign_above_a_small_letter_is_read():
    page = blank_page()
    cv2.putText(page, "x", (100, 150), cv2.FONT_HERSHEY_SIMPLEX, 1.6, (0, 0, 0), 3)
    rows, columns = np.nonzero(page[..., 0] < 128)
    box = Box(complex(columns.min() - 3, rows.min() - 3), complex(columns.max() + 3, rows.max() + 3))
    cv2.ellipse(page, (columns.max() + 9, rows.min() - 11), (6, 6), 0, 60, 380, (0, 0, 0), 2)
    label = interpret(read_label(page, box))
    assert (label.value, label.degrees) == ("x", True)


def test_a_stroke_over_a_minus_sign_makes_no_fraction():
    page = blank_page()
    cv2.putText(page, "7", (80, 150), cv2.FONT_HERSHEY_SIMPLEX, 1.4, (0, 0, 0), 3)
    cv2.line(page, (116, 136), (142, 136), (0, 0, 0), 2)
    cv2.putText(page, "4", (150, 150), cv2.FONT_HERSHEY_SIMPLEX, 1.4, (0, 0, 0), 3)
    cv2.line(page, (122, 112), (138, 84), (0, 0, 0), 2)
    transcript = read_label(page, Box(76 + 114j, 182 + 156j))
    assert interpret(transcript).value == "7-4"
    assert transcript.box.low.imag > 110


@pytest.mark.parametrize(("text", "value", "unit"), [("-8 cm-", "8", "cm"), ("40 mml", "40", "mm"), ("-y°", "y", "")])
def test_the_end_of_an_arrow_is_no_part_of_a_label(text, value, unit):
    label = label_at(0, text)
    assert (label.value, label.unit) == (value, unit)


@pytest.mark.parametrize(("words", "value"), [("Find x.", "x"), ("Find t.", "t")])
def test_the_english_settles_a_doubtful_letter_with_a_degree_sign(words, value):
    assert settled(label_at(0, "t°", (("x°", 0.1),)), words).value == value


def test_a_label_that_ends_in_a_sign_goes_on():
    (whole,) = joined([label_at(0, "4a+"), label_at(28, "9")])
    assert whole.value == "4a+9"


def arrows_of(paths, tips, texts):
    """With the detector's map of arrowheads given, so that only the tracing is tested."""
    page = blank_page()
    maps = {name: np.zeros((150, 150), np.float32) for name in MAPS}
    for path in paths:
        corners = np.array([(at.real, at.imag) for at in path], np.int32)
        cv2.polylines(page, [corners], False, (0, 0, 0), 2)
    for tip in tips:
        cv2.circle(page, (round(tip.real), round(tip.imag)), 3, (0, 0, 0), -1)
        cv2.circle(maps["tip"], (round(tip.real / 2), round(tip.imag / 2)), 2, 0.9, -1)
    maps["tip"] = cv2.GaussianBlur(maps["tip"], (9, 9), 1.5)
    return find_arrows(page, Detection(maps, 2, ()), sketch_of([]), [Box.around([at], 12) for at in texts], EM)


def test_a_hooked_pointer_belongs_to_the_label_at_its_tail_and_not_at_its_bend():
    (pointer,), other = arrows_of([[100 + 150j, 190 + 125j, 90 + 100j]], [90 + 100j], [82 + 155j, 212 + 125j])
    assert abs(pointer.tip - (90 + 100j)) < 8
    assert not other


def test_a_dimension_line_may_slope_as_no_line_of_the_figure_does():
    a, b = 50 + 240j, 250 + 90j
    arms = [[a, a + 0.4 * (b - a)], [b, a + 0.6 * (b - a)]]
    (found,) = arrows_of(arms, [a, b], [(a + b) / 2])
    assert sorted(arrow.tip.real for arrow in found) == pytest.approx([50, 250], abs=5)


def test_each_dimension_line_of_a_chain_has_the_label_beside_it():
    tips = [30 + 100j, 110 + 100j, 270 + 100j]
    first, second = arrows_of([tips], tips, [70 + 122j, 190 + 122j])
    assert sorted(arrow.tip.real for arrow in first) == pytest.approx([30, 110], abs=5)
    assert sorted(arrow.tip.real for arrow in second) == pytest.approx([110, 270], abs=5)


@pytest.mark.parametrize(("counts", "settled_counts"), [((1, 2), [2, 2]), ((1, 2, 1), [1, 2, 1])])
def test_two_arrowheads_with_no_partners_are_each_others(counts, settled_counts):
    sketch = sketch_of([0, 90, 40j, 90 + 40j, 80j, 90 + 80j], (0, 1), (2, 3), (4, 5))
    head = Symbol("parallel", Box(0, 1 + 1j))
    attached = [
        Attached(Item(replace(head, strokes=count), None, (), np.zeros(0)), Target("segment", line), 1.0)
        for count, line in zip(counts, sketch.lines)
    ]
    assert [one.item.symbol.strokes for one in with_paired_arrowheads(sketch, attached)] == settled_counts


@pytest.mark.parametrize(("centre", "kind"), [(polar(125, 30), "arc"), (polar(60, 12), "segment")])
def test_a_length_outside_a_sector_is_its_arcs(centre, kind):
    sketch = sketch_of([0, 100, polar(100, 60)], (0, 1), (0, 2), rings=(FittedCircle(0, 100, (1, 2), 1),))
    label = label_at(centre, "7 cm")
    ranking = [(Target("segment", (0, 1)), 0.99), (Target("arc", (0, 1, 2)), 0.01)]
    (revised,) = with_arc_lengths(sketch, [Item(label.symbol, label, (), np.zeros(0))], [ranking])
    assert revised[0][0].kind == kind


def test_two_radii_that_look_like_a_diameter_give_way_to_the_sizes(tmp_path):
    canvas = Canvas(400, 400, BOOK)
    centre = 200 + 200j
    canvas.circle(centre, 170)
    for bearing in (0, 100, 181, 270):
        canvas.segment(centre, centre + polar(170, bearing))
    for bearing, words in ((50, "105°"), (140, "83°"), (225, "88°"), (315, "x°")):
        canvas.text(centre + polar(48, bearing), words)
    assert solve(canvas, "Find x.", tmp_path).value == 84


@pytest.mark.parametrize(("words", "status"), [("27", "solved"), ("27°", "unsolved")])
def test_only_a_bare_number_in_a_top_corner_is_not_the_figures(tmp_path, words, status):
    canvas = Canvas(420, 300, BOOK)
    a, b, c = 60 + 250j, 380 + 250j, 60 + 30j
    for ends in sides([a, b, c]):
        canvas.segment(*ends)
    canvas.right_angle(b, a, c)
    for at, text in ((220 + 272j, "12"), (38 + 140j, "9"), (232 + 122j, "x"), (372 + 38j, words)):
        canvas.text(at, text)
    solution = solve(canvas, "Find x.", tmp_path)
    assert solution.status == status
    assert f'"{words}"' in solution.message


@pytest.mark.parametrize(
    ("imp_side", "original_side", "right"),
    [("A,B", "A,C", [True, True]), ("B,C", "A,C", [False, True]), ("B,C", "B,C", None)],
)
def test_the_ranker_learns_from_the_labels_that_answer_the_question(imp_side, original_side, right):
    def labelled(side, shift):
        points = {name: (at.real + shift, at.imag) for name, at in zip("ABC", corners)}
        ticks = "Equals(LengthOf(Line(A,B)),LengthOf(Line(A,C)))"
        literals = (f"Equals(LengthOf(Line({side})),5)", ticks, "Find(LengthOf(Line(A,B)))")
        return Problem(literals=literals, points=points, lines=("AB", "BC", "CA"))

    corners = [100 + 20j, 30 + 150j, 170 + 150j]
    picture = SimpleNamespace(scale=1, to_original=lambda at: (at.real, at.imag))
    stages = SimpleNamespace(picture=picture, sketch=sketch_of(corners), em=EM)
    second = SecondOpinion(stages, labelled(imp_side, 0), labelled(original_side, -25))
    label = label_at(100 + 80j, "5")
    item = Item(label.symbol, label, (NOTHING, Target("segment", (0, 1)), Target("segment", (0, 2))), np.zeros(0))
    assert second.revised(item, [imp_side == "A,B", False]) == right
