"""Units, rounding and parts: the answer is the one that was asked for."""

import json
import math
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import geokit
from geokit.answer_form import AnswerForm
from geokit.display.pages import solution_html, standalone_html
from geokit.export import from_json, to_json, to_latex, to_markdown
from geokit.parsing.parts import marked_parts

RIGHT = "In triangle ABC, angle B = 90°, "
CIRCLE = "A circle has radius 7 cm. "


@pytest.mark.parametrize(
    ("text", "value", "unit", "shown"),
    [
        (CIRCLE + "Find its area. Use π = 22/7.", 154, "cm²", "154 cm² (taking π = 22/7)"),
        (r"A circle has circumference 44 m. Find its radius (take $\pi=\frac{22}{7}$).", 7, "m", "= 7 m"),
        (CIRCLE + "Use 3.14 for pi. Find its area to the nearest tenth.", 153.86, "cm²", "≈ 153.9 cm²"),
        (CIRCLE + "Find its area in terms of π.", 49 * math.pi, "cm²", "= 49π cm²"),
        (CIRCLE + "Find its area in mm², correct to 3 s.f.", 4900 * math.pi, "mm²", "≈ 15400 mm² (to 3 significant"),
        (CIRCLE + "Find its circumference in metres, to the nearest cm.", 0.14 * math.pi, "m", "≈ 0.44 m"),
        ("A rectangle is 2 m long and 50 cm wide. Find its area.", 1, "m²", "= 1 m²"),
        ("A rectangle is 0.2 km long and 50 m wide. Find its area in hectares.", 1, "ha", "= 1 ha"),
        ("A square has area 10 acres. Find its perimeter in yards.", 880, "yd", "= 880 yd"),
        ("A square has side 5 ft 6 in. Find its perimeter in cm.", 670.56, "cm", "= 670.56 cm"),
        (RIGHT + "AB = 3 m and BC = 4. Find AC in cm.", 500, "cm", "AC = 500 cm"),
        (RIGHT + "AB = 3 m and BC = 4 m, then AC = () cm", 500, "cm", "AC = 500 cm"),
        ("All lengths are in cm. " + RIGHT + "AB = 3 and BC = 4. Find AC in mm.", 50, "mm", "AC = 50 mm"),
        (RIGHT + "AB = 3 cm, BC = 4 cm and AC = x. Find x to 1 decimal place.", 5, "cm", "x = 5.0 cm"),
        (RIGHT + "AB = 3 cm, BC = 4 cm and AC = x mm. Find x.", 50, None, "x = 50"),
        (RIGHT + "AB = 3 cm and BC = 4 cm. Find sin A.", 0.8, None, "= 0.8"),
        (RIGHT + "AB = 3 and BC = 4. Find angle A to the nearest minute.", 53.130102354, "°", "≈ 53°8′"),
        (RIGHT + "and angle C = π/6. Find angle A in radians.", math.pi / 3, "rad", "= π/3 ≈ 1.05 rad"),
        ("A sector has radius 6 cm and angle 1.5 radians. Find its area.", 27, "cm²", "= 27 cm²"),
    ],
)
def test_the_answer_has_the_form_that_was_asked_for(text, value, unit, shown):
    solution = geokit.solve(text)
    assert (solution.value, solution.unit) == (pytest.approx(value, rel=1e-9), unit)
    assert shown in str(solution).splitlines()[0]
    assert from_json(to_json(solution)) == solution
    assert geokit.solve(solution.problem).value == solution.value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("In triangle ABC, AC = 5, AB = 3 m and BC = 400 cm. Find angle B.", "none is given for AC"),
        ("A square has side 3 cm. Find its perimeter in square inches.", "cannot be given in in²"),
        (CIRCLE + "Find its area. Use π = 4.", "Use π = 4"),
        (CIRCLE + "Find its area to 20 decimal places.", "20 decimal places"),
    ],
)
def test_what_cannot_be_honoured_is_refused(text, cause):
    solution = geokit.solve(text)
    assert solution.value is None
    assert cause in solution.message


@pytest.mark.parametrize(
    ("form", "value", "rounded"),
    [
        (AnswerForm(nearest=Fraction(1, 100)), 2.675, "2.68"),
        (AnswerForm(nearest=Fraction(1)), -2.5, "-3"),
        (AnswerForm(nearest=Fraction(1, 10)), -0.01, "0.0"),
        (AnswerForm(nearest=Fraction(5)), 37.5, "40"),
        (AnswerForm(figures=3), 9.996, "10.0"),
        (AnswerForm(figures=2), 0.001250, "0.0013"),
        (AnswerForm(), 1.5, None),
    ],
)
def test_halves_round_up_and_zeros_are_kept(form, value, rounded):
    assert form.rounded(value) == rounded


def test_literals_may_state_their_form():
    problem = {"literals": ["Equals(RadiusOf(Circle(O)),1)", "Find(AreaOf(Circle(O)))"]}
    result = geokit.solve(problem | {"answer_form": {"unit": "m²", "nearest": 0.01}}).to_result()
    assert (result["unit"], result["rounded"]) == ("m²", "3.14")
    for form in ({"unit": "parsec"}, {"pi": "1e999"}, {"figures": "3"}, {"unit": []}, [1], {"colour": 1}):
        assert "answer_form" in geokit.solve(problem | {"answer_form": form}).message


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (
            RIGHT + "AB = 6 and BC = 8. (a) Find AC. (b) D is the midpoint of AC. Find BD. (c) Find AD.",
            {"(a)": 10, "(b)": 5, "(c)": 5},
        ),
        (RIGHT + "AB = 6 and BC = 8. Find (i) AC and (ii) the area of the triangle.", {"(i)": 10, "(ii)": 24}),
        (
            RIGHT + "AB = 6. a) If BC = 8, find AC. b) Find the area of triangle ABC. c) If BC = 2.5, find AC.",
            {"(a)": 10, "(b)": 24, "(c)": 6.5},
        ),
        (RIGHT + "AB = 6. (a) BC = 8. Find AC. (b) AC = 6.5. Find BC.", {"(a)": 10, "(b)": 2.5}),
        (RIGHT + "AB = 6. (a) Find AC. (b) BC = 8. Find AC.", {"(a)": None, "(b)": 10}),
        ("Find the area of a square with side (a) 3 cm (b) 5 m.", {"(a)": 9, "(b)": 25}),
        ("Find (a) the area and (b) the perimeter of a square with side 3.", {"(a)": 9, "(b)": 12}),
        (
            CIRCLE + "\n(a) Find\n(i) its area\n(ii) its circumference.\n(b) Find its diameter. Take π = 22/7.",
            {"(a)(i)": 154, "(a)(ii)": 44, "(b)": 14},
        ),
        ("A square has side 3. Find its area and perimeter.", {"(1)": 9, "(2)": 12}),
        ("A square has side 3. Find its area. A square has side 5. Find its perimeter.", {"1.": 9, "2.": 20}),
        (f"1. {RIGHT}AB = 3, BC = 4. Find AC.\n2. {RIGHT}AB = 3. Find AC.", {"1.": 5, "2.": None}),
        (f"{RIGHT}AB = 3, BC = 4. Find AC. {RIGHT}AB = 3. Find AC.", {"1.": 5, "2.": None}),
    ],
)
def test_each_part_has_its_own_result(text, values):
    solution = geokit.solve(text)
    result = json.loads(json.dumps(solution.to_result()))
    assert {part["part"]: part["value"] for part in result["parts"]} == values
    assert (solution.status == "solved") == (None not in values.values())
    assert from_json(to_json(solution)) == solution


@pytest.mark.parametrize(
    "text",
    [
        "Find the area of a circle of radius 3. (a) 9π (b) 6π (c) 3π",
        "What is the area of the square (a) 9 (b) 6",
        "Given (1) AB = 3 and (2) BC = 4, find AC.",
        "AB = (x + 1) and BC = (x + 2) cm. Find x. What is AB?",
    ],
)
def test_choices_and_numbered_givens_are_no_parts(text):
    assert not marked_parts(text)


def test_the_parts_share_the_limit_on_tries():
    solution = geokit.solve(RIGHT + "AB = 6. (a) Find AC. (b) Find BC. (c) Find angle A.", tries=7)
    assert 0 < solution.tried == sum(part.tried for part in solution.parts) <= 7


def test_every_way_of_showing_it_has_each_rounded_answer():
    text = RIGHT + "AB = 6 cm and BC = 7 cm. (a) Find AC. (b) Find angle C. Give your answers to 3 significant figures."
    solution = replace(geokit.solve(text), id="two")
    assert [part.rounded for part in solution.parts] == ["9.22", "40.6"]
    for show in (str, to_markdown, to_latex, solution_html, standalone_html):
        page = show(solution)
        assert page.index("(a) Find AC.") < page.index("9.22 cm (to 3") < page.rindex("(b) Find") < page.rindex("40.6")


WORDING = [
    json.loads(line) for line in (Path(__file__).parent / "data" / "wording.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", WORDING, ids=[case["id"] for case in WORDING])
def test_the_question_that_was_asked_is_answered_or_refused(case):
    solution = geokit.solve({field: case[field] for field in ("text", "literals") if field in case})
    if "expect" in case or (case.get("may_refuse") and solution.value is None):
        assert solution.status in case.get("expect", ["unsolved", "invalid"])
        assert solution.message
    else:
        assert solution.value == pytest.approx(case["answer"], rel=1e-6)
