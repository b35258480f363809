"""The checker disagrees with false rules, false answers and altered literals, and says how far it could check."""

import json
import math
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import geokit
from geokit import Solution
from geokit.checker import Verdict
from geokit.checker.soundness.mutations import false_solution, falsified, library, occasions
from geokit.cli import main
from geokit.engine import Equation, Proof, ProofLine, length
from geokit.engine.actions import IN_THIS_CASE

DATA = Path(__file__).parent / "data"
RIGHT = "In triangle ABC, AB = 6, BC = 8 and angle B = 90. Find AC."
ALTITUDE = "In triangle ABC, AB = 15, AC = 13 and the altitude AD = 12. Find BC."
PYTHAGORAS = "Pythagoras' theorem"
DRAWN = {"points": {"A": [0, 0], "B": [0, 60], "C": [80, 60]}, "lines": ["AB", "BC", "AC"]}

solved = cache(geokit.solve)


@pytest.mark.parametrize("seed", [1, 7, 12])
def test_a_proof_that_used_a_false_rule_is_rejected_by_measuring(seed):
    reasons = {rule.reason for theorem in geokit.THEOREMS.values() for rule in theorem.rules}
    made = [(one.fact.reason, false_solution(one)) for one in list(occasions(seed, reasons))[:4]]
    made = [(reason, solution) for reason, solution in made if solution]
    assert made
    for reason, solution in made:
        with falsified(reason, library()):
            verdict = geokit.check(solution)
        assert "false of a figure" in verdict.why
        assert solution.proof.lines[verdict.line - 1].reason == reason


def test_a_false_rule_is_rejected_without_coordinates():
    with falsified(PYTHAGORAS, library()):
        solution = geokit.solve({"text": RIGHT, **DRAWN}, theorems=["pythagoras"])
        verdict = geokit.check_proof(replace(solution.problem, points={}), solution.proof)
    assert (verdict.line, verdict.why[-11:]) == (4, "100 and 105")


def rounded(question):
    """No triangle has exactly these measures."""
    return {"text": f"In triangle ABC, AB = 6, BC = 8.1, AC = 10.1 and angle B = 90. {question}", **DRAWN}


def test_a_false_rule_is_rejected_where_the_givens_are_too_rounded_to_draw():
    with falsified("definition of a perimeter", library()):
        verdict = geokit.check(geokit.solve(rounded("Find the perimeter of triangle ABC.")))
    assert "false of a figure" in verdict.why and verdict.why.endswith("24.2 and 25.41")


def test_the_verdict_says_how_far_a_proof_was_checked():
    assert geokit.check(solved(RIGHT)) == Verdict(extent="figures")
    drawn = geokit.check(geokit.solve({"text": RIGHT, **DRAWN}))
    assert drawn.extent == "diagram" and "the diagram's arrangement, which is trusted" in str(drawn)
    some = geokit.check(geokit.solve(rounded("Find the area of triangle ABC.")))
    assert some.extent == "cited givens" and "only the givens that the proof cites" in str(some)
    assert some.notes == ("the diagram's arrangement is trusted",)


def test_each_rule_is_measured_alone_when_the_cited_givens_conflict():
    sides = ["Equals(AB,6)", "Equals(BC,8.1)", "Equals(AC,10.1)", "Equals(MeasureOf(Angle(A,B,C)),90)"]
    question = "Find(Add(PerimeterOf(Triangle(A,B,C)),MeasureOf(Angle(A,B,C))))"
    problem = {"literals": [*sides, question], **DRAWN}
    assert geokit.check(geokit.solve(problem)).extent == "cited lines"
    with falsified("definition of a perimeter", library()):
        assert "false of a figure that fits the lines that it cites" in geokit.check(geokit.solve(problem)).why


def test_a_tangent_that_a_stated_angle_rules_out_may_not_be_taken_from_the_diagram():
    figure = {"points": {"O": [0, 0], "T": [0, 30], "P": [40, 30]}, "lines": ["OT", "TP", "OP"], "circles": ["O"]}
    literals = ["PointLiesOnCircle(T,Circle(O))", "Equals(OT,3)", "Equals(TP,4)", "Find(LengthOf(Line(O,P)))"]
    solution = geokit.solve({"literals": literals, **figure})
    assert any("tangent" in note and "taken from the diagram" in note for note in geokit.check(solution).notes)
    stated = with_problem(solution, literals=("Equals(MeasureOf(Angle(O,T,P)),95)", *literals))
    assert "which the givens rule out" in geokit.check(stated).why


def test_the_released_verdict_is_kept():
    assert Verdict() and str(Verdict()) == "the proof holds"
    assert not Verdict(3, "no") and str(Verdict(3, "no")) == "line 3: no"


def test_padded_algebra_is_rejected():
    verdict = geokit.check(Solution.load(DATA / "tampered-padding.json"))
    assert verdict.line == 5 and "padded" in verdict.why


def test_algebra_may_not_cite_a_line_that_has_no_bearing_on_it():
    problem = geokit.Problem(literals=("Equals(AB,3)", "Equals(CD,4)", "Equals(EF,2*AB)", "Find(EF)"))
    *givens, last = geokit.solve(problem).proof
    idle = ProofLine(Equation(length("C", "D"), 4), "given", "given")
    padded = Proof((*givens, idle, replace(last, premises=(0, 1, 2))))
    assert "cites CD = 4" in geokit.check_proof(problem, padded).why


def test_literals_that_are_not_what_the_text_gives():
    verdict = geokit.check(Solution.load(DATA / "tampered-text.json"))
    assert "the text says AB = 15, and the literals AB = 6" in verdict.why


def with_problem(solution, **fields):
    return replace(solution, problem=replace(solution.problem, **fields))


def test_a_question_or_a_given_that_the_text_lacks():
    solution = solved(RIGHT)
    other_question = geokit.check(with_problem(solution, text=RIGHT.replace("Find AC", "Find angle C")))
    assert "the text asks for" in other_question.why
    fewer_givens = geokit.check(with_problem(solution, text="In triangle ABC, AB = 6 and BC = 8. Find AC."))
    assert fewer_givens.notes == ("the text does not give ∠ABC = 90°",)


def test_literals_are_compared_with_formalgeos_language():
    givens = ["Equal(LengthOfLine(AB),5)", "Equal(LengthOfLine(BC),12)", "PerpendicularBetweenLine(AB,CB)"]
    solution = geokit.solve(
        {"construction_cdl": ["Shape(AB,BC,CA)"], "text_cdl": givens, "goal_cdl": "Value(LengthOfLine(AC))"}
    )
    assert geokit.check(solution) == Verdict(extent="figures")
    altered = with_problem(solution, text_cdl=("Equal(LengthOfLine(AB),9)", *givens[1:]))
    assert "the text says AB = 9" in geokit.check(altered).why


def test_a_false_alternative_is_rejected():
    solution = solved(RIGHT)
    assert geokit.check(replace(solution, alternatives=(solution,)))
    for false in (replace(solution, value=11.0), solved(RIGHT.replace("6", "15")), replace(solution, proof=None)):
        assert geokit.check(replace(solution, alternatives=(false,))).why.startswith("alternative 1")


def test_false_answers_are_rejected():
    solution = solved(ALTITUDE)
    first, second = solution.answers
    assert geokit.check(solution)
    invented = Solution(None, "unsolved", problem=solution.problem, estimate=9.0)
    forgeries = {
        "the solution reports 5": (replace(first, value=5.0), second),
        "no figure was found that has the value 4 when": (replace(first, case=second.case), second),
        "no figure was found that has the value 9": (first, second, invented),
        "not several different values": (first, first),
    }
    for why, answers in forgeries.items():
        assert why in geokit.check(replace(solution, answers=answers)).why
    unreadable = geokit.check(replace(solution, answers=(replace(first, case="it rains"), second)))
    assert unreadable.notes == ("that it rains could not be tested",)


def test_one_case_may_not_pass_for_the_whole_answer():
    answer = solved(ALTITUDE).answers[1]
    assert "it treats only the case" in str(geokit.check(answer))
    assert "a figure that fits the givens has the value 4" in geokit.check(replace(answer, case="")).why


def test_a_line_may_state_the_case():
    solution = solved("In triangle ABC, angle A = 30, BC = 6 and AC = 10. Find AB.")
    assert solution.status == "ambiguous" and geokit.check(solution)
    roots = geokit.solve({"literals": ["Equals(x^2+6,5x)", "Find(x)"]})
    assert {line.reason for answer in roots.answers for line in answer.proof} & {"supposed", IN_THIS_CASE}
    assert geokit.check(roots)
    first, second = roots.answers
    swapped = (replace(first, case=second.case), replace(second, case=first.case))
    assert not geokit.check(replace(roots, answers=swapped))


def test_the_check_command(tmp_path, capsys):
    good, bad = tmp_path / "good.json", DATA / "tampered-padding.json"
    solved(RIGHT).save(good)
    assert main(["check", str(good)]) == 0
    assert "measured on fresh figures that fit the givens" in capsys.readouterr().out
    assert main(["check", str(good), "--theorems", "thales"]) == 1
    assert "not among those allowed" in capsys.readouterr().out
    assert main(["check", "--json", str(tmp_path / "missing.json"), str(bad), str(good)]) == 2
    missing, padded, sound = map(json.loads, capsys.readouterr().out.splitlines())
    assert "missing.json" in missing["why"]
    assert (padded["holds"], padded["line"], sound["holds"], sound["extent"]) == (False, 5, True, "figures")


def test_a_marked_centre_is_the_centre_of_the_fresh_figures_too():
    turns = {name: number * math.pi / 3 for number, name in enumerate("ABCDEF")}
    points = {name: [100 * math.cos(turn), 100 * math.sin(turn)] for name, turn in turns.items()} | {"O": [3, -2]}
    literals = ["Regular(Hexagon(A,B,C,D,E,F))", "Equals(OA,6)", "Find(AB)"]
    solution = geokit.solve({"points": points, "lines": ["OA"], "literals": literals})
    assert solution.value == 6 and "centre of ABCDEF is taken from the diagram" in str(geokit.check(solution))
