import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from itertools import takewhile
from random import Random

import pytest
from ruler import audit

import geokit
from geokit.cli import main
from geokit.datasets.generator import compose
from geokit.datasets.generator.chain import THEOREM_NAMES, realise
from geokit.datasets.generator.construction import CONSTRUCTIONS, QUESTIONS
from geokit.datasets.generator.writing import write


def one_step_problems(construction):
    for question in QUESTIONS:
        if question.construction is construction:
            draft = next(filter(None, (realise(Random(seed), [question], insist=True) for seed in range(5))))
            yield question, write(Random(0), draft)


def assert_sound(problem):
    worst_given, measured, freedom = audit(problem)
    assert worst_given < 2e-3, problem.text
    assert measured == pytest.approx(problem.answer, rel=5e-3), problem.text
    assert freedom < 1e-2, problem.text


def assert_solved(problem, **options):
    solution = geokit.solve(problem, **options)
    assert solution.value == pytest.approx(problem.answer, rel=1e-5), f"{problem.literals}: {solution.message}"


def used(draft):
    return {name for question in draft.questions for name in question.theorems}


def test_every_school_theorem_is_covered():
    assert set(THEOREM_NAMES) == set(takewhile("menelaus".__ne__, geokit.THEOREMS))  # the rest are for maths clubs


@pytest.mark.parametrize("construction", CONSTRUCTIONS, ids=lambda construction: construction.name)
def test_each_question_is_sound_and_solved_by_its_own_theorems(construction):
    for question, problem in one_step_problems(construction):
        assert_sound(problem)
        assert_solved(replace(problem, text=""), theorems=question.theorems)


@pytest.mark.parametrize("seed", range(25))
def test_chains_are_sound_and_solved_from_literals_and_from_english(seed):
    problem = geokit.generate(seed, steps=1 + seed % 5)
    assert_sound(problem)
    assert_solved(replace(problem, text=""))
    assert_solved(replace(problem, literals=()))


@pytest.mark.parametrize("seed", range(10))
def test_the_last_step_needs_the_first_steps_numbers(seed):
    problem = geokit.generate(seed, theorems=["geometric_mean", "law_of_cosines", "trigonometric_ratios"])
    first_number = next(text for text in problem.literals if re.fullmatch(r"Equals\(.*\),(?!90\))\d+\)", text))
    assert audit(replace(problem, literals=tuple(text for text in problem.literals if text != first_number)))[2] > 1e-2


@pytest.mark.parametrize("name", THEOREM_NAMES)
def test_any_theorem_fills_any_number_of_steps(name):
    for steps in (1, 2, 5):
        draft = compose(1, theorems=name, steps=steps)
        assert [name in question.theorems for question in draft.questions] == [True] * steps


def test_each_listed_theorem_gets_a_step():
    wanted = {"centroid", "arc_length", "triangle_angle_sum", "pythagoras"}
    assert all(used(compose(seed, theorems=wanted)) >= wanted for seed in range(10))


def test_givens_are_whole_numbers():
    assert not any("." in text for seed in range(30) for text in geokit.generate(seed).literals)


def test_variants_ask_the_same_questions_with_other_numbers():
    variants = [geokit.generate(3, theorems="law_of_cosines", variant=name) for name in ("Ana", "Bo", "Cy", 7)]
    assert len({problem.answer for problem in variants}) == len({problem.id for problem in variants}) == 4
    assert len({(len(problem.points), len(problem.lines)) for problem in variants}) == 1
    for problem in variants:
        assert_sound(problem)


def test_output_is_the_same_in_another_process():
    command = [sys.executable, "-m", "geokit", "generate", "--seed", "5", "--count", "8"]
    output = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": "7"}).stdout
    problems = [geokit.Problem.from_dict(json.loads(line)) for line in output.splitlines()]
    assert problems == [geokit.generate(seed) for seed in range(5, 13)]


@pytest.mark.parametrize(
    ("options", "mention"),
    [
        ({"steps": 0}, "from 1 to 5"),
        ({"steps": 6}, "from 1 to 5"),
        ({"steps": 2.5}, "2.5"),
        ({"theorems": ["pythagorus"]}, "did you mean 'pythagoras'"),
        ({"theorems": ["?"]}, "choose from"),
        ({"seed": 0.5}, "seed"),
    ],
)
def test_bad_options_are_named(options, mention):
    with pytest.raises(ValueError, match=mention):
        geokit.generate(**options)


def test_command_prints_a_line_for_each_student(capsys):
    assert main(["generate", "--text", "--theorems", "Law-of-sines", "--variants", "Ana,Bo"]) == 0
    assert [line.split(":")[0] for line in capsys.readouterr().out.splitlines()] == [
        "generated-0-Ana",
        "generated-0-Bo",
    ]
    assert main(["generate", "--steps", "9"]) == 2
    assert "from 1 to 5" in capsys.readouterr().err
