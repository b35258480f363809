"""Maths-club problems: each rule of their theorems, figures that may move, and answers in terms of a parameter."""

import json
import math
from dataclasses import replace
from pathlib import Path

import pytest

import geokit
from geokit.checker.soundness import check_problem
from geokit.export import from_json, to_json, to_latex, to_markdown
from geokit.theorems import FOR_CLUBS

DATA = Path(__file__).parent / "data"
BASIC = [name for name, theorem in geokit.THEOREMS.items() if theorem.cost == 1]
NEEDING_A_MODEL = ("converses", "triangulation")
WAITING_FOR_A_CLAIM = ("van Aubel's theorem", "the parts of three cevians", "triangles on a common base")


def rows(name):
    lines = (DATA / name).read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]


RULES = rows("club_rules.txt")
CASES = [json.loads(line) for line in (DATA / "club.jsonl").read_text("utf-8").splitlines()]
PROBLEMS = rows("club_problems.txt")


def assert_answer(solution, answer):
    assert solution.status == ("proved" if answer == "proved" else "solved"), solution.message
    if solution.value is not None:
        assert math.isclose(solution.value, float(answer), rel_tol=1e-6)
    elif answer != "proved":
        assert solution.exact == answer


def assert_checks(solution):
    verdict = geokit.check(from_json(to_json(solution)))
    assert verdict, verdict


@pytest.mark.parametrize(("theorem", "rule", "answer", "text"), RULES, ids=[row[1] for row in RULES])
def test_a_rule_solves_its_problem_and_concludes_nothing_false(theorem, rule, answer, text):
    basic = ["equilateral_triangle"] if theorem == "triangulation" else BASIC
    solution = geokit.solve(text, theorems=[*basic, theorem], seconds=60)
    assert_answer(solution, answer)
    assert_checks(solution)
    assert any(line.theorem == theorem and line.reason.startswith(rule) for line in solution.proof)
    assert check_problem(solution.problem, theorems=[*basic, theorem]).false == ()
    if theorem not in NEEDING_A_MODEL and rule not in WAITING_FOR_A_CLAIM:
        # What else a diagram seems to show, such as a centre, is no fault of this rule.
        drawn = check_problem(solution.problem, theorems=[*basic, theorem], coordinates=True)
        assert any(reason.startswith(rule) for _, reason in drawn.fired)
        assert not any(line.startswith(rule) for line in drawn.false)


def test_every_rule_has_a_problem():
    for own in FOR_CLUBS:
        for reason, _ in own.rules:
            assert any(theorem == own.name and reason.startswith(rule) for theorem, rule, *_ in RULES), reason


@pytest.mark.parametrize(("answer", "text"), PROBLEMS, ids=[text[:60] for _, text in PROBLEMS])
def test_a_club_problem_is_solved(answer, text):
    solution = geokit.solve(text, seconds=60)
    assert_answer(solution, answer)
    if solution.value is None:
        assert_checks(solution)


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_case_is_solved_with_a_proof_that_checks(case):
    solution = geokit.solve(case["text"], seconds=60)
    assert_answer(solution, case["answer"])
    assert_checks(solution)


def test_a_formula_is_asked_for_in_literals_too():
    literals = ["Square(A,B,C,D)", "Equals(AC,d)", "Find(AreaOf(Square(A,B,C,D)))"]
    solution = geokit.solve({"literals": literals, "answer_form": {"variables": ["d"]}})
    assert (solution.status, solution.value, solution.exact) == ("solved", None, "d**2/2")
    assert str(solution.answer) == "area(ABCD) = d²/2"
    assert "d²/2" in to_markdown(solution) and to_latex(solution)
    assert "d²/2" in solution._repr_mimebundle_()["text/html"]
    assert geokit.solve({"literals": literals}).status == "unsolved"
    assert geokit.solve({"literals": literals, "answer_form": {"variables": "d"}}).status == "invalid"


@pytest.mark.parametrize("exact", ["d**2", "AB**2", "d**2/2 + 1"])
def test_the_checker_refuses_another_formula(exact):
    solution = geokit.solve("Square ABCD has AC = d. Find its area in terms of d.")
    assert geokit.check(solution)
    assert not geokit.check(replace(solution, exact=exact))


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("A rectangle has length a and width b. Find its area in terms of a.", "unsolved", "no formula in a"),
        ("A square has side 4. Find its area in terms of k.", "invalid", "k, which is in no given"),
        ("B is on line AC, AC = 3x and AB = x. Find BC in terms of x.", "unsolved", "no one formula"),
    ],
)
def test_there_may_be_no_formula(text, status, words):
    solution = geokit.solve(text)
    assert (solution.status, solution.exact) == (status, None)
    assert words in solution.message


def test_a_formula_that_is_not_proved_is_no_answer():
    solution = geokit.solve("A square has side a. Find its diagonal in terms of a.", theorems=["triangle_angle_sum"])
    assert (solution.status, solution.exact) == ("unsolved", None)
    assert "sqrt(2)*a on every figure tried, which is not proved" in solution.message


def test_a_goal_that_does_not_depend_on_the_parameter_is_a_number():
    assert geokit.solve("In triangle ABC, AB = 3k, BC = 4k and AC = 5k. Find angle B in terms of k.").value == 90
