"""Typed problems that turn on where points lie, from the words to the result."""

import json
import random
from pathlib import Path
from string import ascii_uppercase

import pytest

import geokit
from geokit.parsing.english import parse_text
from geokit.parsing.english.grammar import GRAMMAR
from geokit.parsing.english.repair import is_article
from geokit.parsing.english.tokens import tokenize
from geokit.problem import Problem

DATA = Path(__file__).parent / "data"
LINES = (DATA / "arrangement_problems.txt").read_text(encoding="utf-8").splitlines()
WORDED = [line.split(" | ") for line in LINES if line and not line.startswith("#")]
CASES = [json.loads(line) for line in (DATA / "figure.jsonl").read_text(encoding="utf-8").splitlines()]
TEXTS = [text for _, text in WORDED] + [case["text"] for case in CASES if "text" in case and "points" not in case]


def values(solution):
    return sorted(case.value for case in solution.answers or [solution] if case.value is not None)


def renamed(text, rng):
    """The text with its points given other letters. None becomes "A", which may be read as the article."""
    tokens = tokenize(text, GRAMMAR.vocabulary)
    letters = dict(zip(ascii_uppercase, rng.sample(ascii_uppercase[1:], 25)))
    letters["Z"] = letters.pop("I")
    for at, token in enumerate(tokens):
        if token.points and not is_article(tokens, at):
            text = text[: token.start] + "".join(letters[name] for name in token.points) + text[token.end :]
    return text


@pytest.mark.parametrize(("expected", "text"), WORDED, ids=[text[:60] for _, text in WORDED])
def test_a_problem_has_just_the_answers_that_its_words_allow(expected, text):
    assert parse_text(text).unread == ()
    solution = geokit.solve(text)
    if expected in ("contradictory", "unsolved"):
        assert (solution.status, solution.estimate) == (expected, None)
    elif expected == "impossible":
        assert solution.status == "contradictory" or "no figure was found" in solution.message
    elif expected.startswith("about"):
        assert (solution.value or solution.estimate) == pytest.approx(float(expected.split()[1]), rel=1e-4)
    else:
        answers = [float(number) for number in expected.split(" or ")]
        assert solution.status == ("solved" if len(answers) == 1 else "ambiguous")
        assert values(solution) == pytest.approx(answers, rel=1e-4)


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_the_figure_is_never_guessed(case):
    fields = {name: case[name] for name in ("text", "literals", "points", "lines", "circles") if name in case}
    solution = geokit.solve(Problem.from_dict(fields))
    if "expect" in case:
        assert solution.status in case["expect"]
    elif solution.value is not None or not case.get("may_refuse"):
        assert solution.value == pytest.approx(case["answer"], rel=1e-4)


@pytest.mark.parametrize("text", TEXTS, ids=[text[:60] for text in TEXTS])
def test_renaming_the_points_changes_no_result(text):
    before, after = geokit.solve(text), geokit.solve(renamed(text, random.Random(text)))
    assert after.status == before.status
    assert values(after) == pytest.approx(values(before))
