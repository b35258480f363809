"""Which part of a picture a label or a colour is for. All are drawn by the test itself."""

import numpy as np
import pytest

import geokit
from geokit.geometry import Box, foot, meet, polar, sides, unit
from geokit.parsing.english import parse_text
from geokit.parsing.image.attachment import Item
from geokit.parsing.image.canvas import BLACK, Canvas, Style
from geokit.parsing.image.detection import Detection, Peak
from geokit.parsing.image.evidence import with_habits, with_right_angles
from geokit.parsing.image.fitting import fit_lines
from geokit.parsing.image.labels import interpret
from geokit.parsing.image.marks import Symbol
from geokit.parsing.image.ocr import Transcript
from geokit.parsing.image.sketch import FittedCircle, FittedSketch
from geokit.parsing.image.targets import Target
from geokit.parsing.image.training.looks import SANS
from geokit.problem import Problem

EXAM = Style(BLACK, BLACK, stroke=1.8, text_size=22, font=SANS)


def solve(canvas, text, folder):
    canvas.image().save(folder / "figure.png")
    return geokit.solve({"image": str(folder / "figure.png"), "text": text}, seconds=None)


def label_at(centre, text):
    label = interpret(Transcript(text, 1.0, Box.around([centre], 8)))
    return Item(label.symbol, label, (), np.zeros(0))


def sketch_of(points, *lines, rings=()):
    return FittedSketch(np.array(points, complex), (1.0,) * len(points), lines, rings)


@pytest.mark.parametrize(
    ("words", "value"), [("of the red to the blue shape", 1.5), ("of the blue one to the red", 2 / 3)]
)
def test_two_colours_tell_two_shapes_apart(tmp_path, words, value):
    canvas = Canvas(560, 300, EXAM)
    for corner, size, fill, area in ((30 + 220j, 1, (160, 198, 222), 20), (260 + 220j, 1.5, (245, 160, 160), 45)):
        outline = [corner + size * offset for offset in (0, 170, 50 - 120j)]
        canvas.fill(outline, fill)
        for a, b in sides(outline):
            canvas.segment(a, b)
        canvas.text(corner + 85 * size + 30j, f"A = {area} cm²")
    solution = solve(canvas, f"The two shapes are similar. Find the scale factor {words}.", tmp_path)
    assert solution.value == pytest.approx(value)


def test_two_colours_are_not_both_the_one_shaded_region():
    points = {"A": (0, 0), "B": (40, 0), "C": (0, 30)}
    shading = "Equals(AreaOf(Shaded(Shape($))),AreaOf(Triangle(A,B,C)))"
    diagram = Problem(points=points, lines=("AB", "BC", "CA"), literals=(shading,))
    (unread,) = parse_text("Find the ratio of the area of the red part to the area of the yellow part.", diagram).unread
    assert "which colour" in unread.reason


def test_a_bisector_and_an_inradius_that_look_like_one_line_are_two(tmp_path):
    b, c = 40 + 400j, 480 + 400j
    a = meet(b, b + polar(1, -60), c, c + polar(1, 240))
    centre = (a + b + c) / 3
    canvas = Canvas(520, 450, EXAM)
    for name, corner, (start, end) in zip("CAB", (c, a, b), sides([a, b, c])):
        touch = foot(centre, start, end)
        canvas.segment(start, end)
        canvas.segment(corner, touch)
        canvas.right_angle(centre, touch, end)
        canvas.text(corner + 18 * unit(corner - centre) + 18 * (name == "A") + 12j * (name == "A"), name)
    text = "P is the incentre of triangle ABC. Angle ABC = 56° and angle ACB = 66°. Find angle BPC."
    canvas.text(centre + 32, "P")
    solution = solve(canvas, text, tmp_path)
    assert solution.value == 119
    assert "seems to show" not in solution.message
    assert geokit.check(solution)


@pytest.mark.parametrize(("side", "ends"), [(20j, (1, 2)), (-20j, (0, 2))])
def test_labels_in_a_row_are_for_the_parts_of_a_line(side, ends):
    items = [label_at(30 + 20j, "4"), label_at(170 + side, "21")]
    rankings = [
        [(Target("segment", (0, 1)), 1.0)],
        [(Target("segment", (0, 2)), 0.9999), (Target("segment", (1, 2)), 1e-4)],
    ]
    _, revised = with_habits(sketch_of([0, 60, 300], (0, 1, 2)), items, rankings)
    assert revised[0][0].points == ends


def test_a_length_stops_at_the_centre():
    sketch = sketch_of([-100, -40, 0, 100], (0, 1, 2, 3), rings=(FittedCircle(2, 100, (0, 3), 1.0),))
    ranking = [(Target("segment", (1, 3)), 0.7), (Target("segment", (2, 3)), 0.3)]
    (revised,) = with_habits(sketch, [label_at(40 - 15j, "7")], [ranking])
    assert revised[0][0].points == (2, 3)


def test_the_angle_beside_a_right_angle_has_no_other_size():
    sketch = sketch_of([0, 100, 200, 100 - 60j], (0, 1, 2), (1, 3), (0, 3))
    square = Item(Symbol("right angle", Box(100 - 10j, 110 + 0j)), None, (), np.zeros(0))
    beside, acute = Target("angle", (0, 1, 3)), Target("angle", (3, 0, 1))
    rankings = [[(Target("angle", (3, 1, 2)), 1.0)], [(beside, 0.9), (acute, 0.1)]]
    _, revised = with_right_angles(sketch, [square, label_at(70 - 15j, "31°")], rankings)
    assert revised[0][0] == acute


@pytest.mark.parametrize(("tint", "found"), [(180, 1), (255, 0)])
def test_a_faint_line_counts_if_it_bounds_a_fill(tint, found):
    line = np.zeros((50, 50), np.float32)
    line[25, 5:45] = 0.9
    line[25, 18:32] = 0.1
    pixels = np.full((100, 100, 3), 255, np.uint8)
    pixels[51:] = tint
    detection = Detection({"line": line, "circle": 0 * line}, 2.0, ())
    assert len(fit_lines(detection, [Peak(11 + 51j, 1.0), Peak(89 + 51j, 1.0)], pixels)) == found
