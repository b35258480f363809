"""Reading diagrams. Every picture here is drawn by the test itself."""

import io
import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

import geokit
from geokit.parsing import image as vision
from geokit.parsing.image import draw_problem, parse_image
from geokit.parsing.image.training.truth import Facts
from geokit.problem import Problem, ProblemError


def on_circle(**degrees):
    return {name: (100 * math.cos(math.radians(d)), -100 * math.sin(math.radians(d))) for name, d in degrees.items()}


def figure(points, lines, *literals, rim=""):
    literals += tuple(f"PointLiesOnCircle({name}, Circle(O, radius_0_0))" for name in rim)
    return Problem(points=points, lines=tuple(lines.split()), literals=literals, circles=("O",) * bool(rim))


RAMP = figure(
    {"A": (0, 0), "B": (0, 50), "C": (120, 50)},
    "AB BC CA",
    "Perpendicular(Line(A, B), Line(C, B))",
    "Equals(LengthOf(Line(A, B)), 5)",
    "Equals(LengthOf(Line(B, C)), 12)",
    "Equals(LengthOf(Line(A, C)), x)",
)
FIGURES = {
    "right angle": RAMP,
    "ticks and degrees": figure(
        {"P": (50, 0), "Q": (0, 80), "R": (100, 80)},
        "PQ QR RP",
        "Equals(LengthOf(Line(P, Q)), LengthOf(Line(P, R)))",
        "Equals(MeasureOf(Angle(P, Q, R)), 58)",
        "Equals(MeasureOf(Angle(Q, P, R)), y)",
    ),
    "parallel marks": figure(
        {"A": (60, 0), "B": (0, 100), "C": (150, 100), "D": (30, 50), "E": (105, 50)},
        "AB BC CA DE",
        "PointLiesOnLine(D, Line(A, B))",
        "PointLiesOnLine(E, Line(A, C))",
        "Parallel(Line(D, E), Line(B, C))",
        "Equals(LengthOf(Line(A, D)), 7)",
        "Equals(LengthOf(Line(E, C)), 2x+3)",
    ),
    "arc": figure(
        on_circle(A=200, B=320, C=80) | {"O": (0, 0)},
        "AC BC",
        "Equals(MeasureOf(Arc(A, B)), 120)",
        "Equals(MeasureOf(Angle(A, C, B)), x)",
        rim="ABC",
    ),
    "radical and fraction": figure(
        {"K": (0, 0), "L": (10, 80), "M": (130, 70)},
        "KL LM MK",
        r"Equals(LengthOf(Line(K, L)), 3\sqrt{5})",
        r"Equals(LengthOf(Line(L, M)), \frac{2}{3}x+4)",
    ),
    "dimension line": figure(
        {"A": (40, 0), "B": (0, 70), "C": (140, 70), "D": (55, 70)},
        "AB BC CA AD",
        "PointLiesOnLine(D, Line(B, C))",
        "Equals(LengthOf(Line(B, C)), 26)",
    ),
}


def encoded(picture, kind="PNG", **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def facts(literals, problem):
    return Facts({"point_positions": problem.points, "diagram_logic_forms": problem.literals}).of(literals)


@pytest.mark.parametrize("name", FIGURES)
def test_what_is_drawn_is_read_back(name):
    problem = FIGURES[name]
    parse = parse_image(encoded(draw_problem(problem)))
    assert sorted(parse.problem.points) == sorted(problem.points)
    assert facts(parse.problem.literals, problem) == facts(problem.literals, problem)
    assert all(0.5 < read.confidence <= 1 for read in parse.literals)


def transparent(picture):
    clear = picture.convert("RGBA")
    clear.putalpha(picture.convert("L").point(lambda grey: 255 * (grey < 235)))
    return encoded(Image.composite(clear, Image.new("RGBA", clear.size), clear.getchannel("A")))


def sideways(picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(picture.rotate(90, expand=True), "JPEG", exif=exif)


FORMS = {
    "jpeg": lambda picture: encoded(picture, "JPEG", quality=60),
    "cmyk": lambda picture: encoded(picture.convert("CMYK"), "JPEG"),
    "small": lambda picture: encoded(ImageOps.scale(picture, 0.5)),
    "large": lambda picture: encoded(ImageOps.scale(picture, 6), "JPEG"),
    "wide margins": lambda picture: encoded(ImageOps.expand(picture, 400, "white")),
    "grey": lambda picture: encoded(picture.convert("L")),
    "16 bits": lambda picture: encoded(Image.fromarray(np.asarray(picture.convert("L")).astype(np.uint16) * 257)),
    "palette": lambda picture: encoded(picture.quantize(16)),
    "tinted": lambda picture: encoded(ImageChops.multiply(picture, Image.new("RGB", picture.size, (235, 215, 160)))),
    "dark": lambda picture: encoded(ImageOps.invert(picture)),
    "transparent": transparent,
    "exif": sideways,
}


@pytest.mark.parametrize("form", FORMS)
def test_any_ordinary_form_of_picture(form):
    parse = parse_image(FORMS[form](draw_problem(RAMP)))
    assert facts(parse.problem.literals, RAMP) == facts(RAMP.literals, RAMP)


def test_points_are_in_the_pixels_of_the_image():
    picture = ImageOps.expand(ImageOps.scale(draw_problem(RAMP), 4), (300, 100, 0, 0), "white")
    assert parse_image(encoded(picture)).problem.points["A"] == pytest.approx((300 + 4 * 72, 100 + 4 * 72), abs=15)


def test_solve_from_a_file(tmp_path):
    draw_problem(RAMP).save(tmp_path / "ramp.png")
    assert geokit.solve({"image": str(tmp_path / "ramp.png"), "text": "Find x."}).value == 13


SQUARE = figure(
    on_circle(A=45, B=135, C=225, D=315) | {"O": (0, 0)},
    "AB BC CD DA OA",
    "Equals(LengthOf(Line(O, A)), 6)",
    rim="ABCD",
)
SLICE = figure(
    on_circle(A=10, B=100) | {"O": (0, 0)},
    "OA OB",
    "Equals(LengthOf(Line(O, A)), 6)",
    "Perpendicular(Line(A, O), Line(B, O))",
    rim="AB",
)


@pytest.mark.parametrize(
    ("problem", "region", "area"),
    [
        (SQUARE, "Sub(AreaOf(Circle(O)), AreaOf(Square(A, B, C, D)))", 36 * math.pi - 72),
        (SLICE, "AreaOf(Sector(O, A, B))", 9 * math.pi),
        (SLICE, "Sub(AreaOf(Circle(O)), AreaOf(Sector(O, A, B)))", 27 * math.pi),
        (replace(SLICE, lines=("OA", "OB", "AB")), "AreaOf(CircularSegment(O, A, B))", 9 * math.pi - 18),
    ],
)
def test_shaded_regions(problem, region, area):
    shaded = replace(problem, literals=(*problem.literals, f"Equals(AreaOf(Shaded(Shape($))), {region})"))
    text = "ABCD is a square. " * (problem is SQUARE) + "Find the area of the shaded region."
    assert geokit.solve(parse_image(encoded(draw_problem(shaded)), text=text).problem).value == pytest.approx(area)


def test_a_problem_that_is_wrong_as_drawn_stays_wrong():
    wrong = replace(RAMP, literals=(*RAMP.literals[:3], "Equals(LengthOf(Line(A, C)), 40)"))
    parse = parse_image(encoded(draw_problem(wrong)), text="Find the perimeter of triangle ABC.")
    assert geokit.solve(parse.problem).status == "contradictory"


def test_pictures_of_the_stages():
    parse = parse_image(encoded(draw_problem(RAMP)))
    pictures = parse.stage_images()
    assert len({picture.tobytes() for picture in pictures.values()}) == len(pictures) == 5
    assert Image.open(io.BytesIO(parse._repr_png_())).size == parse.overlay().size


def page_of_text():
    page = Image.new("RGB", (500, 200), "white")
    ImageDraw.Draw(page).text(
        (20, 30), "There is no figure here,\nonly a few words\nin three rows.", "black", font_size=30
    )
    return encoded(page)


NOISE = np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a PNG or JPEG"),
        (lambda: encoded(Image.new("RGB", (99, 99)), "PCX"), "not a PNG or JPEG"),
        (lambda: encoded(draw_problem(RAMP))[:2000], "damaged"),
        (lambda: encoded(Image.new("1", (8000, 8000))), "50 megapixels"),
        (lambda: bytes(40_000_001), "40 MB"),
        (lambda: encoded(Image.new("RGB", (8, 8))), "too small"),
        (lambda: encoded(Image.new("RGB", (4000, 40), "ivory")), "blank"),
        (lambda: encoded(Image.new("RGBA", (300, 300))), "blank"),
        (lambda: encoded(Image.fromarray(NOISE)), "not a line drawing"),
        (page_of_text, "no diagram found"),
    ],
)
def test_refusals_name_their_cause(content, cause):
    with pytest.raises(ProblemError, match=cause):
        parse_image(content())


def test_a_text_that_needs_no_figure_is_answered_when_the_image_shows_none(tmp_path):
    (tmp_path / "words.png").write_bytes(page_of_text())
    problem = {"image": str(tmp_path / "words.png"), "text": "M is the midpoint of AB, and AB = 10. Find AM."}
    solution = geokit.solve(problem)
    assert solution.value == 5
    assert "from the text alone" in solution.message
    assert geokit.solve(problem | {"text": "Find AM."}).message.startswith("no diagram found")


def test_a_missing_file_makes_the_problem_invalid(tmp_path):
    solution = geokit.solve({"image": str(tmp_path / "lost.png"), "text": "Find x."})
    assert solution.status == "invalid"
    assert "lost.png" in solution.message


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setattr(vision, "find_spec", lambda name: None)
    with pytest.raises(ProblemError, match=r"pip install .*\[vision\]"):
        parse_image(b"")


def test_importing_loads_nothing_heavy():
    code = "import sys, geokit.parsing.image; print({'torch', 'cv2', 'PIL', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_drawing_needs_coordinates():
    with pytest.raises(ProblemError, match="coordinates"):
        draw_problem(Problem(literals=("Triangle(A,B,C)",)))
