"""Auxiliary points: proposed by the model, added by an action, pruned, drawn and checked."""

from dataclasses import replace
from functools import cache

import pytest

import geokit
from geokit.display.figures import diagram_of
from geokit.engine import Proof, apply, start
from geokit.engine.auxiliary.kinds import KINDS, is_let, let
from geokit.engine.auxiliary.proposing import proposals
from geokit.engine.model.measuring import Model
from geokit.export import from_json, to_json, to_latex
from geokit.scene.primitives import AUXILIARY, Lettering, Stroke
from geokit.solver import prepare
from geokit.theorems.chasing.auxiliary import adding

TRIANGLE = "a b c = triangle a b c"
# The line through the midpoints of two sides makes equal angles with the other two, if those are equal.
BIMEDIAN = {"constructions": "a b c d = eq_quadrangle; m = midpoint a b; n = midpoint c d ? eqangle a d m n m n b c"}
WITHOUT = [name for name in geokit.THEOREMS if name != "auxiliary_point"]


def first_state(text):
    return start(prepare(geokit.Problem(constructions=text))[0])


@cache
def bimedian():
    return geokit.solve(BIMEDIAN, seconds=60)


def added(solution):
    return [line for line in solution.proof if is_let(line.statement)]


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_known_of_a_new_point_is_true_of_it_and_of_its_mirror_image(kind):
    state = first_state("a b c d e = pentagon a b c d e ? coll a b c")
    definition = let("X", kind, "ABCDE"[: KINDS[kind].place.__code__.co_argcount])
    facts = apply(state, adding(definition)).facts[len(state.facts) :]
    assert [fact.reason for fact in facts] == ["auxiliary point", "by construction", "by construction"]
    for turn in (complex, complex.conjugate):
        model = Model({name: turn(place) for name, place in state.figure.at.items()}, {}).with_points([definition])
        assert all(model.holds(fact.statement) for fact in facts)


def test_the_model_proposes_the_points_that_land_on_further_curves():
    state = first_state(f"{TRIANGLE}; o = circle o a b c; h = orthocenter h a b c ? coll a b c")
    landings = {(one.kind, one.points): one.landings for one in proposals(state.figure)}
    assert landings["reflection", ("H", "B", "C")] >= 2  # on the altitude, and on the circumcircle
    assert landings["midpoint", ("A", "O")] == 0


def test_where_a_point_lands_is_not_known():
    state = first_state(f"{TRIANGLE}; o = circle o a b c; h = orthocenter h a b c ? coll a b c")
    after = apply(state, adding(let("X", "reflection", "HBC")))
    assert after.figure.coincidences.circles
    assert not after.related("concyclic") and not after.figure.line("A", "X")


def test_a_statement_is_proved_with_just_the_point_that_it_needs():
    solution = bimedian()
    assert solution.status == "proved" and "auxiliary_point" in solution.theorems
    (line,) = added(solution)
    assert line.text.startswith("let ")
    assert geokit.check(from_json(to_json(solution)))
    unaided = geokit.solve(BIMEDIAN, theorems=WITHOUT, seconds=60)
    assert unaided.status == "unsolved" and "holds on every figure tried" in unaided.message


def test_a_value_is_found_with_an_auxiliary_point():
    text = "In triangle ABC, M is the midpoint of BC. AD bisects angle BAC and BD is perpendicular to AD."
    solution = geokit.solve(f"{text} AB = 7 and AC = 13. Find DM.", seconds=60)
    assert (solution.value, len(added(solution))) == (3, 1)
    assert geokit.check(solution)


def test_no_point_is_tried_for_a_value_that_the_givens_do_not_fix():
    solution = geokit.solve("In triangle ABC, AB = 5 and AC = 7. Find BC.")
    assert "a given is missing" in solution.message
    assert solution.tried < 10 * len(geokit.THEOREMS)


def test_a_ranking_of_ones_own_chooses_the_points():
    def diagonal_first(state, proposals):
        return [100 * ((one.kind, one.points) == ("midpoint", ("B", "D"))) - 100 for one in proposals]

    solution = geokit.solve(BIMEDIAN, ranking=diagonal_first, seconds=60)
    assert [line.text for line in added(solution)] == ["let K be the midpoint of BD"]


def test_the_figure_draws_it_dashed_from_its_line_on():
    solution = bimedian()
    (line,) = added(solution)
    step, name = solution.proof.lines.index(line) + 1, line.statement.parts[0]
    diagram = diagram_of(solution)

    def shown(step):
        is_named = any(isinstance(one, Lettering) and one.words == name for one in diagram.over(step))
        return is_named, any(isinstance(one, Stroke) and one.pen == AUXILIARY for one in diagram.under(step))

    assert (shown(step - 1), shown(step)) == ((False, False), (True, True))
    assert Model(diagram.at, {}, within=1e-3).holds(solution.proof.lines[-1].statement)
    assert "dash" in to_latex(solution)


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        (("A", "midpoint", "BC"), "already a point A"),
        (("X", "midpoint", "BZ"), "no construction"),
        (("X", "wish", "BC"), "no construction"),
        (("X", "crossing", "BCBC"), "no such point"),
        (("X", "midpoint", "AB"), "one of the figure's own"),
    ],
)
def test_the_checker_rejects_a_point_that_cannot_be_added(definition, cause):
    solution = bimedian()
    (line,) = added(solution)
    lines = [replace(line, statement=let(*definition)) if one is line else one for one in solution.proof]
    verdict = geokit.check_proof(solution.problem, Proof(tuple(lines)))
    assert verdict.line == solution.proof.lines.index(line) + 1
    assert cause in verdict.why or "false of a figure" in verdict.why


def test_the_checker_rejects_a_proof_about_another_point_or_with_none_allowed():
    solution = bimedian()
    (line,) = added(solution)
    other = replace(line, statement=let(line.statement.parts[0], "midpoint", "BC"))
    assert not geokit.check_proof(
        solution.problem, Proof(tuple(other if one is line else one for one in solution.proof))
    )
    assert "not among those allowed" in geokit.check(solution, theorems=WITHOUT).why


def test_a_value_is_chased_on_a_figure_to_scale_when_its_diagram_is_not_enough():
    text = "In triangle ABC, M is the midpoint of BC. AD bisects angle BAC and BD is perpendicular to AD."
    points = {"A": [0, 0], "B": [70, 0], "C": [70, 110], "M": [70, 55], "D": [54, 29]}
    solution = geokit.solve({"text": f"{text} AB = 7 and AC = 13. Find DM.", "points": points}, seconds=60)
    assert (solution.value, len(added(solution))) == (3, 1)
    assert geokit.check(from_json(to_json(solution))).extent == "diagram"
    assert added(solution)[0].statement.parts[0] in diagram_of(solution).at


def test_changing_a_step_keeps_the_proofs_own_points():
    solution = bimedian()
    assert geokit.what_if(solution, 1, "pythagoras", insert=True).solution.status == "proved"


def test_a_long_proof_gives_way_to_one_with_a_single_point():
    text = "In triangle ABC, D is on BC, AD bisects angle BAC, and angle ABC is twice angle ACB."
    solution = geokit.solve(text + " Prove that AC = AB + BD.", seconds=60)
    assert [line.reason for line in solution.proof].count("auxiliary point") == 1
    assert len(solution.proof) < 20 and geokit.check(solution)
