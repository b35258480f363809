import csv
from collections import Counter
from dataclasses import replace
from itertools import takewhile

import pytest
from ruler import audit

import geokit
from geokit.resources import resource

PROBLEMS = geokit.load_builtin()
SYLLABUS = list(csv.DictReader(resource("data", "syllabus.csv").read_text(encoding="utf-8").splitlines()))
each_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.id)


def problem_named(name):
    return next(problem for problem in PROBLEMS if problem.id == name)


def test_problems_are_complete_and_run_from_easy_to_hard():
    assert len({problem.id for problem in PROBLEMS}) == len(PROBLEMS) >= 80
    assert all(p.text and p.literals and p.points and p.lines and not p.warnings for p in PROBLEMS)
    assert [row["id"] for row in SYLLABUS] == [problem.id for problem in PROBLEMS]
    levels = [["easy", "medium", "hard"].index(row["level"]) for row in SYLLABUS]
    assert levels == sorted(levels)


def test_each_theorem_is_in_two_natural_proofs():
    uses = Counter(name for row in SYLLABUS for name in row["theorems"].split())
    assert set(uses) == set(takewhile("menelaus".__ne__, geokit.THEOREMS))  # the rest are for maths clubs
    assert min(uses.values()) >= 2


@each_problem
def test_givens_and_key_agree_with_the_coordinates(problem):
    worst_given, measured, freedom = audit(problem)
    assert worst_given < 1e-3
    assert measured == pytest.approx(problem.answer, rel=1e-3)
    assert freedom < 1e-2


def test_the_ruler_notices_a_false_given_and_a_missing_one():
    ladder = problem_named("ladder")
    assert audit(replace(ladder, literals=tuple(text.replace("24", "23") for text in ladder.literals)))[0] > 1e-2
    assert audit(replace(ladder, literals=tuple(text for text in ladder.literals if "Perp" not in text)))[2] > 0.1


@each_problem
def test_solved_from_literals(problem):
    solution = geokit.solve(replace(problem, text=""))
    assert solution.value == pytest.approx(problem.answer, rel=1e-5), solution.message


@each_problem
def test_solved_from_english_and_the_bare_figure(problem):
    incidences = tuple(text for text in problem.literals if text.startswith("PointLiesOn"))
    solution = geokit.solve(replace(problem, literals=incidences))
    assert solution.value == pytest.approx(problem.answer, rel=1e-5), solution.message
