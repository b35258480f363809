"""Pictures as teachers draw them, and what a result says about its picture. All are drawn by the test itself."""

import io
import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import geokit
from geokit import solver
from geokit.geometry import along, meet, middle, polar, sides, unit
from geokit.parsing.image import parse_image, reader
from geokit.parsing.image.canvas import BLACK, Canvas, Style
from geokit.parsing.image.labels import lines_in
from geokit.parsing.image.picture import load_picture
from geokit.parsing.image.stages import read_stages
from geokit.parsing.image.training.looks import SANS
from geokit.problem import ProblemError
from geokit.solution import Solution

EXAM = Style(BLACK, BLACK, stroke=1.8, text_size=22, font=SANS, chevrons=True)
B, C = 60 + 330j, 440 + 330j


def encoded(picture, kind="PNG"):
    buffer = io.BytesIO()
    picture.save(buffer, kind)
    return buffer.getvalue()


def triangle(a, style=EXAM):
    canvas = Canvas(520, 390, style)
    for start, end in sides([a, B, C]):
        canvas.segment(start, end)
    for name, at in zip("ABC", (a, B, C)):
        canvas.text(at + 22 * unit(at - middle([a, B, C])), name)
    return canvas


def label_angle(canvas, a, vertex, b, text):
    canvas.angle_arcs(a, vertex, b, 1, 1.3)
    canvas.text(vertex + 60 * unit(unit(a - vertex) + unit(b - vertex)), text)


def ramp(height, base, style=EXAM):
    canvas = triangle(60 + 130j, style)
    canvas.right_angle(60 + 130j, B, C)
    canvas.text(70 + canvas.text_size(height)[0] / 2 + 230j, height)
    canvas.text(250 + 352j, base)
    return canvas.image()


@pytest.fixture
def solve(tmp_path):
    def solved(picture, text, suffix="png"):
        picture.save(tmp_path / f"figure.{suffix}")
        return geokit.solve({"image": str(tmp_path / f"figure.{suffix}"), "text": text}, seconds=None)

    return solved


@pytest.mark.parametrize(("left", "right"), [(47, 58), (52, 52)])
def test_arcs_that_point_at_angles_do_not_make_them_equal(solve, left, right):
    a = meet(B, B + polar(1, -left), C, C + polar(1, 180 + right))
    canvas = triangle(a)
    label_angle(canvas, a, B, C, f"{left}°")
    label_angle(canvas, B, C, a, "y°")
    label_angle(canvas, C, a, B, f"{180 - left - right}°")
    solution = solve(canvas.image(), "Find y.")
    assert solution.value == right
    assert len(solution.from_picture) == 3


def test_double_arcs_do_make_angles_equal(solve):
    a = meet(B, B + polar(1, -52), C, C + polar(1, 232))
    canvas = triangle(a)
    canvas.angle_arcs(a, B, C, 2, 1.3)
    canvas.angle_arcs(B, C, a, 2, 1.3)
    label_angle(canvas, C, a, B, "76°")
    assert solve(canvas.image(), "Find angle ABC.").value == 52


def parallels(style=EXAM):
    canvas = Canvas(520, 360, style)
    low, high = 220 + 250j, 300 + 110j
    for level in (110j, 250j):
        canvas.segment(40 + level, 460 + level)
    canvas.segment(along(low, high, -0.6), along(low, high, 1.6))
    return canvas, low, high


def test_open_arrowheads_mark_parallel_lines(solve):
    canvas, low, high = parallels()
    for level in (110j, 250j):
        canvas.parallel(40 + level, 200 + level, 1)
    label_angle(canvas, high, low, low + 99, "62°")
    label_angle(canvas, high + 99, high, low, "x°")
    assert solve(canvas.image(), "Find x.").value == 118


def test_a_letter_at_the_end_of_a_line_names_it(solve):
    canvas, low, high = parallels()
    canvas.text(478 + 110j, "a")
    canvas.text(478 + 250j, "b")
    label_angle(canvas, high, low, low + 99, "1")
    label_angle(canvas, high + 99, high, low, "2")
    solution = solve(canvas.image(), "Line a is parallel to line b, and angle 1 = 62. Find angle 2.")
    assert solution.value == 118
    assert {given[:3] for given in solution.from_picture} >= {"a =", "b ="}


@pytest.mark.parametrize(
    ("text", "letters"),
    [("If a parallel b, find x.", "ab"), ("Draw a line through P.", ""), (r"Find k so that p \parallel q.", "pq")],
)
def test_which_letters_may_name_lines(text, letters):
    assert lines_in(text) == set(letters)


@pytest.mark.parametrize("suffix", ["gif", "webp", "bmp", "tiff"])
def test_other_formats_keep_their_units(solve, suffix):
    solution = solve(ramp("8 cm", "15 cm"), "Find AC.", suffix)
    assert (solution.value, solution.unit) == (17, "cm")


def test_mixed_units_are_converted(solve):
    solution = solve(ramp("80 cm", "1.5 m"), "Find AC in metres.")
    assert (solution.value, solution.unit) == (pytest.approx(1.7), "m")


def test_axes_and_their_grid_are_no_part_of_the_figure(solve):
    figure = Figure((5, 4))
    axes = figure.add_subplot(aspect="equal", xlim=(-2, 14), ylim=(-2, 10))
    axes.grid(color="0.85")
    axes.plot([0, 0, 12, 0], [9, 0, 0, 9])
    axes.plot([0, 0.8, 0.8], [0.8, 0.8, 0], color="black", linewidth=1)
    for x, y, text in ((-1.1, 4.3, "9"), (5.4, -1.1, "12"), (6.5, 5, "x")):
        axes.text(x, y, text, size=14)
    buffer = io.BytesIO()
    figure.savefig(buffer, dpi=120)
    solution = solve(Image.open(buffer), "Find x.")
    assert solution.value == 15
    assert "axes" in solution.message


def test_a_photograph_in_uneven_light(solve):
    page = np.asarray(ramp("8", "15").rotate(3, Image.Resampling.BICUBIC, fillcolor="white"))
    lit = page * np.linspace(0.9, 0.5, page.shape[1])[:, None] * [1, 0.95, 0.85]
    grainy = lit + np.random.default_rng(0).normal(10, 3, page.shape)
    assert solve(Image.fromarray(grainy.astype(np.uint8)), "Find AC.", "jpg").value == 17


def test_every_view_of_a_result_lists_what_the_picture_gave(solve, tmp_path):
    solution = solve(ramp("8 cm", "15 cm"), "Find AC.")
    assert {given.partition(" = ")[2] for given in solution.from_picture} == {"8 cm", "15 cm", ""}
    views = [str(solution), solution._repr_mimebundle_()["text/html"]]
    for suffix in ("md", "html"):
        solution.save(tmp_path / f"solution.{suffix}")
        views.append((tmp_path / f"solution.{suffix}").read_text(encoding="utf-8"))
    for view in views:
        assert "15 cm" in view.partition("Read from the picture")[2]
    assert json.loads(json.dumps(solution.to_result()))["from_picture"] == list(solution.from_picture)
    solution.save(tmp_path / "solution.json")
    assert Solution.load(tmp_path / "solution.json").from_picture == solution.from_picture


@pytest.fixture(scope="module")
def stages():
    return parse_image(encoded(ramp("8", "15"))).stages


def solved_from(monkeypatch, stages, labels, text):
    parse = reader.read_diagram(replace(stages, labels=labels, arrows=[[] for _ in labels]), text)
    monkeypatch.setattr(solver, "read_picture", lambda problem: parse)
    return geokit.solve({"image": "figure.png", "text": text}, seconds=None)


@pytest.mark.parametrize(("chance", "status"), [(0.8, "ambiguous"), (0.1, "solved")])
def test_a_close_rival_with_another_answer_is_shown(monkeypatch, stages, chance, status):
    labels = [replace(one, others=(("6", chance),)) if one.text == "8" else one for one in stages.labels]
    solution = solved_from(monkeypatch, stages, labels, "Find the area of triangle ABC.")
    assert solution.status == status
    assert [one.value for one in solution.answers or [solution]] == [60, 45][: 1 + (status == "ambiguous")]


def test_a_rival_is_not_preferred_because_it_solves(monkeypatch, stages):
    labels = [replace(one.reread("y"), others=(("8", 0.8),)) if one.text == "8" else one for one in stages.labels]
    solution = solved_from(monkeypatch, stages, labels, "Find AC.")
    assert solution.status == "unsolved"
    assert "the image could also say" in solution.message


def test_a_measure_that_cannot_be_read_is_named_in_a_refusal(monkeypatch, stages):
    labels = [*stages.labels, stages.labels[0].reread("4++7")]
    solution = solved_from(monkeypatch, stages, labels, "Find AC.")
    assert solution.status == "unsolved"
    assert '"4++7"' in solution.message


def test_a_letter_that_the_detector_misses_is_found_by_its_ink(stages):
    (name,) = (one.symbol for one in stages.labels if one.text == "A")
    others = tuple(symbol for symbol in stages.detection.symbols if abs(symbol.centre - name.centre) > stages.em)
    found = read_stages(stages.picture, replace(stages.detection, symbols=others))
    assert sorted(one.text for one in found.labels) == sorted(one.text for one in stages.labels)


def test_a_centre_may_be_drawn_a_little_off(solve):
    canvas = Canvas(420, 420, EXAM)
    centre = 210 + 210j
    a, b, c = (centre + polar(160, degrees) for degrees in (145, 35, 265))
    hub = centre + 14j
    canvas.circle(centre, 160)
    for start, end in sides([a, hub, b, c]):
        canvas.segment(start, end)
    for name, at in zip("ABC", (a, b, c)):
        canvas.text(at + 22 * unit(at - centre), name)
    canvas.text(hub + 24j, "O")
    assert solve(canvas.image(), "In circle O, angle AOB = 112. Find angle ACB.").value == 56


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"])
def test_a_damaged_file_is_opened_or_refused(kind):
    whole = encoded(ramp("8", "15").reduce(4), kind)
    rng = Random(0)
    causes = set()
    for _ in range(40):
        content = bytearray(whole[: rng.choice([len(whole), rng.randrange(1, len(whole))])])
        content[rng.randrange(min(len(content), 120))] = rng.randrange(256)
        try:
            load_picture(bytes(content))
        except ProblemError as error:
            causes.add(str(error))
    assert causes
    assert all("the image" in cause for cause in causes)
