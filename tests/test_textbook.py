"""Generated problems of one figure."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import networkx
import pytest
from ruler import audit

import geokit
from geokit.cli import main
from geokit.datasets.generator.textbook import compose
from geokit.datasets.generator.textbook.diagram import DIAGRAMS
from geokit.datasets.generator.textbook.planning import plans, theorems_in
from geokit.datasets.generator.textbook.posing import sketch_for, write
from geokit.datasets.generator.textbook.reasons import GIVEN, RULES
from geokit.learning.problem_sets import problems_in

EVERYTHING = geokit.Syllabus()
TAUGHT = sorted({name for diagram in DIAGRAMS for name in theorems_in(diagram.steps)})
RADII = "all radii of a circle are equal"
ARRANGING = ("InOrder", "Inside", "OppositeSides", "SameSide", "PointLiesOnArc")  # which a ruler does not measure


def assert_answered(problem, **options):
    solution = geokit.solve(problem, **options)
    if problem.answer is None:
        assert solution.status == "proved", f"{problem.text}: {solution.message}"
    else:
        assert solution.value == pytest.approx(problem.answer, rel=1e-6), f"{problem.text}: {solution.message}"


@pytest.mark.parametrize("diagram", DIAGRAMS, ids=lambda diagram: diagram.name)
def test_the_engine_follows_each_diagrams_reasons_from_its_english(diagram):
    rng, seen = Random(0), set()
    for to_prove, length in ((to_prove, length) for to_prove in (False, True) for length in (5, 4, 3, 2, 1)):
        for plan in plans(rng, diagram, to_prove, length, EVERYTHING, draws=8):
            reasons = {(to_prove, step.reason) for step in plan.steps if step.rules}
            if reasons <= seen or not (sketch := sketch_for(rng, plan, attempts=30)):
                continue
            seen |= reasons
            # Without equal radii, the algebra cannot take the root of a diameter that is the sum of two unknowns.
            own = geokit.Syllabus(allow=[RADII, *(rule for step in plan.steps for rule in step.rules)])
            assert_answered(replace(write(rng, plan, sketch), literals=()), syllabus=own)
    assert seen


def test_every_reason_is_used_and_names_real_rules():
    assert {step.reason for diagram in DIAGRAMS for step in diagram.steps} == RULES.keys()
    geokit.Syllabus(allow=[rule for rules in RULES.values() for rule in rules])


@pytest.mark.parametrize("seed", range(20))
def test_a_value_is_true_of_one_connected_figure_and_needs_every_number(seed):
    problem = geokit.generate(seed, kind="find", steps=1 + seed % 5)
    assert_answered(replace(problem, text=""))
    assert isinstance(problem.answer, int) or problem.answer / 3.14159265 == pytest.approx(round(problem.answer / 3.14))
    on = [re.findall("[A-Z]\\b", text) for text in problem.literals if text.startswith("PointLiesOn")]
    figure = networkx.Graph([*map(tuple, problem.lines), *(points[:2] for points in on)])
    assert networkx.is_connected(figure) and set(figure) == set(problem.points)

    literals = tuple(text for text in problem.literals if not text.startswith(ARRANGING))
    worst_given, measured, freedom = audit(replace(problem, literals=literals))
    assert worst_given < 2e-3 and freedom < 1e-2 and measured == pytest.approx(problem.answer, rel=5e-3)
    for number in (text for text in literals if re.fullmatch(r"Equals\(.*\),(?!90\))\d+(\\pi)?\)", text)):
        fewer = replace(problem, literals=tuple(text for text in problem.literals if text != number), text="")
        assert geokit.solve(fewer, tries=60).value is None, f"{problem.text} does without {number}"


@pytest.mark.parametrize("kind", ["find", "prove"])
@pytest.mark.parametrize("steps", range(1, 6))
def test_it_has_the_steps_asked_for_and_its_text_needs_no_figure(kind, steps):
    plan, _ = compose(0, kind, [], steps, EVERYTHING)
    assert sum(step.reason != GIVEN for step in plan.steps) == steps
    problem = geokit.generate(0, kind=kind, steps=steps)
    assert problem.literals[-1].startswith(kind.title())
    assert_answered(geokit.Problem(text=problem.text, answer=problem.answer))


@pytest.mark.parametrize("name", TAUGHT)
def test_a_theorem_that_is_asked_for_is_used(name):
    kind = "prove" if name.startswith(("congruence", "isosceles_sides")) else "find"
    plan, _ = compose(0, kind, [name], None, EVERYTHING)
    assert name in theorems_in(plan.steps)


@pytest.mark.parametrize("seed", range(4))
def test_variants_have_other_numbers_and_the_same_method(seed):
    variants = [geokit.generate(seed, kind="find", steps=3, variant=name) for name in ("Ana", "Bo", "Cy", 7)]
    assert len({tuple(re.findall(r"\d+", problem.text)) for problem in variants}) > 2
    shapes = {tuple(re.sub(r"[A-Z]\b|\d+", "", text) for text in problem.literals) for problem in variants}
    assert len(shapes) == 1
    for problem in variants:
        assert_answered(problem)


def test_the_command_gives_the_same_problems_in_another_process():
    command = [sys.executable, "-m", "geokit", "generate", "--kind", "find", "--count", "12", "--syllabus", "gcse"]
    output = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": "7"}).stdout
    problems = [geokit.Problem.from_dict(json.loads(line)) for line in output.splitlines()]
    assert problems == [geokit.generate(seed, kind="find", syllabus="gcse") for seed in range(12)]


def test_the_command_prints_keys_as_a_textbook_does(capsys):
    assert main(["generate", "--text", "--kind", "find", "--theorems", "arc_length", "--steps", "1", "-n", "8"]) == 0
    keys = re.findall(r"\[(.*)\]$", capsys.readouterr().out, re.M)
    assert len(keys) == 8 and all(re.fullmatch(r"\d+π?", key) for key in keys) and "π" in "".join(keys)
    assert main(["generate", "--text", "--kind", "prove"]) == 0
    assert re.fullmatch(r"prove-0: .* (Prove|Show) that [^[]*\.\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("options", "mention"),
    [
        ({"kind": "proof"}, "chain, find, prove"),
        ({"kind": "find", "steps": 6}, "from 1 to 5"),
        ({"kind": "prove", "theorems": "arc_length"}, "no figure has a problem to prove with arc_length"),
        ({"kind": "find", "theorems": "thales", "syllabus": "lower-secondary"}, "'thales' is not in the syllabus"),
    ],
)
def test_what_cannot_be_made_is_named(options, mention):
    with pytest.raises(ValueError, match=mention):
        geokit.generate(**options)


def test_they_are_a_training_set():
    assert [problem.answer is None for problem in problems_in("textbook:4")] == [False, False, False, True]
