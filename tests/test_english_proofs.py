"""Statements in English: what is given, what is claimed, and that the one never becomes the other."""

import json
from pathlib import Path

import pytest

import geokit
from geokit.export import from_json, to_json
from geokit.parsing.english import parse_text

DATA = Path(__file__).parent / "data"
LINES = (DATA / "school_proofs.txt").read_text("utf-8").splitlines()
WORDED = [line.replace("\\n", "\n").split(" | ", 1) for line in LINES if line and not line.startswith("#")]
CASES = [json.loads(line) for line in (DATA / "prove.jsonl").read_text("utf-8").splitlines()]
WORDED += [[case["expect"][0], case["text"]] for case in CASES]
CHECKED = {text for _, text in WORDED[::5]} | {case["text"] for case in CASES}  # checking takes longer than proving


@pytest.mark.parametrize(("status", "text"), WORDED, ids=[text[-60:] for _, text in WORDED])
def test_a_statement_gets_its_verdict_and_the_checker_agrees(status, text):
    solution = geokit.solve(text, seconds=60)
    assert solution.status == status, solution.message
    for part in solution.parts or [solution]:
        if part.status in ("proved", "refuted") and text in CHECKED:
            verdict = geokit.check(from_json(to_json(part)))
            assert verdict, verdict


@pytest.mark.parametrize(
    "words",
    [
        "AB = AC. Prove that ∠B = ∠C.",
        "if AB = AC, show that ∠B = ∠C.",
        "prove that if AB = AC then ∠B = ∠C.",
        "prove that if AB = AC, ∠B = ∠C.",
        "verify that ∠B = ∠C when AB = AC.",
        "AB = AC. Prove the following statement. ∠B = ∠C.",
        "AB = AC. ∠B = ∠C. Prove it.",
        "given: AB = AC\nTo prove: ∠B = ∠C",
        "AB = AC. Complete the proof that ∠B = ∠C.",
        "AB = AC. Show, giving reasons, that ∠B = ∠C.",
    ],
)
def test_every_way_to_ask_gives_the_same_literals(words):
    assert [each.literal for each in parse_text(f"In triangle ABC, {words}").literals] == [
        "Triangle(A,B,C)",
        "Equals(LengthOf(Line(A,B)),LengthOf(Line(A,C)))",
        "Prove(Equals(MeasureOf(Angle(A,B,C)),MeasureOf(Angle(B,C,A))))",
    ]


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("AB = XY", "no given says where X, Y lies"),
        ("AB = k", "no given says what k is"),
        ("ABC is not right-angled", "Did not understand"),
        ("AB = BC or ∠B = ∠C", "Did not understand"),
        ("there is a point D on BC with AD = BD", "Did not understand"),
        ("AB touches a circle", "name it among the givens"),
        ("AB = AC only if ∠B = ∠C", "each direction"),
        ("AB = AC and ABC is pretty", '"pretty" is not known'),
    ],
)
def test_a_claim_that_is_not_read_whole_is_refused(claim, cause):
    solution = geokit.solve(f"In triangle ABC, AB = AC. Prove that {claim}.")
    assert solution.status == "invalid"
    assert cause in solution.message


def test_a_congruence_proof_reads_as_in_school():
    solution = geokit.solve("In quadrilateral WXYZ, WX = YZ and WX ∥ YZ. Prove that △YXW ≅ △WZY.")
    assert solution.proof.lines[-1].text == "△YXW ≅ △WZY"
    assert [line.reason for line in solution.proof][-2:] == ["common side", "SAS congruence"]
    solution = geokit.solve("In triangles ABC and DEF, AB = DE, BC = EF and CA = FD. Prove that ∠B = ∠E.")
    assert [line.reason for line in solution.proof][-2:] == [
        "SSS congruence",
        "corresponding parts of congruent figures",
    ]


def test_only_the_symbol_fixes_which_vertices_correspond():
    chords = "Chords AB and CD of a circle meet at E. "
    assert geokit.solve(chords + "Prove that △AEC ~ △BED.").status == "refuted"
    solution = geokit.solve(chords + "Prove that triangles AEC and BED are similar.")
    assert solution.status == "proved"
    assert "AEC corresponds to DEB" in solution.message


def test_a_forbidden_theorem_is_left_out():
    text = "In triangle ABC, B is between A and D, and BE ∥ AC, with E inside angle CBD. "
    solution = geokit.solve(text + "Prove that ∠A + ∠C + ∠ABC = 180° without using the triangle angle sum theorem.")
    assert solution.status == "proved"
    assert "triangle_angle_sum" not in solution.theorems


def test_parts_may_find_and_prove():
    solution = geokit.solve("In triangle ABC, ∠B = 90°, AB = 3 and BC = 4. Show that AC = 5, and find its area.")
    assert [(part.status, part.value) for part in solution.parts] == [("proved", None), ("solved", 6)]


def test_a_false_claim_is_no_given_of_a_later_part():
    text = "ABCD is a parallelogram with AB = 4. (a) Prove that if AC = BD, BC = 4. (b) Find BC."
    assert [part.status for part in geokit.solve(text).parts] == ["refuted", "unsolved"]


def test_a_diagram_says_where_the_points_lie():
    points = {"A": [0, 0], "B": [20, 100], "C": [200, 100], "D": [180, 0], "E": [100, 50]}
    literals = ["PointLiesOnLine(E,Line(A,C))", "PointLiesOnLine(E,Line(B,D))"]
    figure = {"points": points, "lines": ["AB", "CD", "AC", "BD"], "literals": literals}
    solution = geokit.solve(figure | {"text": "Given: ∠A ≅ ∠C and AE ≅ CE. Prove: AB ≅ CD."})
    assert solution.status == "proved" and geokit.check(solution)
    assert geokit.solve(figure | {"text": "Given: ∠A ≅ ∠C. Prove: AB ≅ CD."}).status == "refuted"


def test_circle_theorems_may_be_forbidden():
    text = "AB is a diameter of circle O, and C is on the circle. Prove that angle ACB is 90°."
    assert not {"thales", "inscribed_angle"}.isdisjoint(geokit.solve(text).theorems)
    solution = geokit.solve(text + " You must not use any circle theorems in your proof.")
    assert solution.status == "proved"
    assert {"thales", "inscribed_angle"}.isdisjoint(solution.theorems)
