"""The checker rejects every kind of tampering, at the line that was tampered with."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

import geokit
from geokit.checker import answer, numeric
from geokit.engine import Equation, Proof, ProofLine, Relation, Theorem, length, sin, sqrt
from geokit.engine.algebra import Algebra
from geokit.engine.statements import Operation, Quantity, variable

BUILTIN = {problem.id: problem for problem in geokit.load_builtin()}
SAMPLE = list(BUILTIN)[::4]
AB, BC, AC, CD = (length(*ends) for ends in ("AB", "BC", "AC", "CD"))
A = Quantity("angle", tuple("BAC"))
x, y = variable("x"), variable("y")


@cache
def solved(name):
    return geokit.solve(BUILTIN[name])


def changed(solution, index, **fields):
    lines = list(solution.proof)
    lines[index] = replace(lines[index], **fields)
    return geokit.check(replace(solution, proof=Proof(tuple(lines))))


def first(solution, kind):
    return next(index for index, line in enumerate(solution.proof) if line.kind == kind)


@pytest.mark.parametrize("name", SAMPLE)
def test_changing_any_equation_is_caught_there(name):
    solution = solved(name)
    for index, line in enumerate(solution.proof):
        if isinstance(line.statement, Equation):
            wrong = Equation(line.statement.left, Operation("*", Fraction("1.001"), line.statement.right))
            assert changed(solution, index, statement=wrong, worked=None).line == index + 1, line.text


@pytest.mark.parametrize("name", SAMPLE)
def test_leaving_out_any_premise_is_caught_there(name):
    solution = solved(name)
    for index, line in enumerate(solution.proof):
        for premise in line.premises:
            if solution.proof.lines[premise].statement[0] != "segment":  # once drawn, it is there for every line
                verdict = changed(solution, index, premises=tuple(p for p in line.premises if p != premise))
                assert verdict.line == index + 1, f"{line.text} without line {premise + 1}"


@pytest.mark.parametrize(
    ("kind", "fields", "why"),
    [
        ("given", {"reason": "shown in the figure"}, "does not give"),
        ("theorem", {"kind": "given", "reason": "given", "theorem": None, "premises": ()}, "does not give"),
        ("theorem", {"kind": "algebra", "reason": "solving", "theorem": None}, "does not follow"),
        ("theorem", {"kind": "definition", "theorem": None}, "is no definition"),
        ("theorem", {"kind": "obvious", "theorem": None}, "cannot be of the kind"),
        ("theorem", {"reason": "converse of Pythagoras' theorem"}, "does not give this"),
        ("theorem", {"theorem": "thales"}, "no rule of thales"),
        ("theorem", {"theorem": "magic"}, "not among those allowed"),
        ("theorem", {"theorem": None}, "names an action"),
        ("theorem", {"statement": Equation(length("Y", "Z"), 1)}, "does not give this"),
        ("theorem", {"premises": (3,)}, "does not come before"),
        ("theorem", {"premises": (4,)}, "does not come before"),
        ("theorem", {"premises": (-1,)}, "does not come before"),
        ("algebra", {"spelling": ((length("P", "Q"), length("P", "R")),)}, "under a name"),
        ("algebra", {"reason": "law of sines"}, "algebra gives only"),
        ("algebra", {"statement": Relation("square", tuple("PQRS"))}, "algebra gives only"),
        ("algebra", {"worked": Equation(length("P", "Q") ** 2, 97)}, "does not follow"),
        ("algebra", {"statement": Equation(length("P", "Q"), sqrt(-1))}, "does not follow"),
    ],
)
def test_each_kind_of_bad_line(kind, fields, why):
    solution = solved("missing-leg")
    verdict = changed(solution, first(solution, kind), **fields)
    assert not verdict
    assert verdict.line == first(solution, kind) + 1
    assert why in verdict.why
    assert str(verdict).startswith(f"line {verdict.line}: ")


def test_a_wrong_correspondence_is_caught():
    solution = solved("hourglass")
    index, line = next((i, line) for i, line in enumerate(solution.proof) if line.statement[0] == "similar")
    one, other = line.statement.parts
    assert changed(solution, index, statement=Relation("similar", (one, other[::-1]))).line == index + 1


@pytest.mark.parametrize(
    "fields", [{"value": 9.8}, {"exact": "4*sqrt(5)"}, {"exact": None}, {"exact": "9.8"}, {"theorems": ("thales",)}]
)
def test_what_is_reported_must_be_what_is_proved(fields):
    assert "but the solution reports" in geokit.check(replace(solved("missing-leg"), **fields)).why


def test_unused_unfinished_empty_and_missing_proofs():
    solution = solved("missing-leg")
    problem, lines = solution.problem, solution.proof.lines
    repeated = geokit.check_proof(problem, Proof((*lines, lines[-1])))
    assert (repeated.line, repeated.why) == (len(lines), "no later line uses it")
    assert "does not give PQ a value" in geokit.check_proof(problem, Proof(lines[:-1])).why
    assert "no lines" in geokit.check_proof(problem, Proof(())).why
    assert "'unsolved'" in geokit.check(geokit.solve(problem, theorems=[])).why
    assert geokit.check_proof(BUILTIN["third-angle"], solution.proof).line == 1
    assert "cannot be read" in geokit.check_proof(geokit.Problem(), solution.proof).why


def test_an_auxiliary_segment_must_be_drawn_before_it_is_used():
    solution = solved("tangent-to-radius")
    drawn = next(i for i, line in enumerate(solution.proof) if line.statement[0] == "segment")
    harmless = solution.proof.lines[0]
    verdict = changed(solution, drawn, **vars(harmless))
    assert "perpendicular to its radius" in verdict.why


def test_only_the_theorems_allowed_count():
    assert geokit.check(solved("missing-leg"), theorems=["pythagoras"])
    assert "not among those allowed" in geokit.check(solved("missing-leg"), theorems=["thales"]).why


def test_a_theorem_of_your_own_is_replayed_and_must_cite_its_premises():
    def halving(cites):
        theorem = Theorem("halving", "Halving", "In a right triangle, the side that faces 30° is half the hypotenuse.")

        @theorem.rule("halving")
        def halve(s):
            if s.holds(*(premises := [Equation(A, 30), Equation(s.angle("A", "B", "C"), 90)])):
                yield Equation(AC, 2 * BC), premises * cites

        return theorem

    problem = "In triangle ABC, angle A = 30, angle B = 90 and BC = 3. Find AC."
    honest, careless = halving(True), halving(False)
    solution = geokit.solve(problem, theorems=[honest])
    assert geokit.check(solution, theorems=[honest])
    assert "pass your own" in geokit.check(solution).why
    assert geokit.check(geokit.solve(problem, theorems=[careless]), theorems=[careless]).line == 2


def test_a_fault_in_the_engines_algebra_is_caught(monkeypatch):
    monkeypatch.setattr(Algebra, "why", lambda self, equation: 0)  # every premise now seems to hold
    monkeypatch.setattr(Algebra, "key", lambda self, value: 0)
    problem = geokit.Problem(literals=("Triangle(A,B,C)", "Equals(AB,3)", "Find(AC)"))
    lines = (
        ProofLine(Equation(AB, 3), "given", "given"),
        ProofLine(Equation(AB, AC), "theorem", "equal angles face equal sides", "isosceles_sides"),
        ProofLine(Equation(AC, 3), "algebra", "substitution", None, (0, 1)),
    )
    assert geokit.check_proof(problem, Proof(lines)).line == 2


@pytest.mark.parametrize(
    ("premises", "conclusion", "follows"),
    [
        ([(x**2, 9)], (x, 3), False),
        ([(x**2, 9), (AB, x)], (x, 3), True),
        ([(AB**2, 9)], (AB, 3), True),
        ([(AB**2 + 6, 5 * AB)], (AB, 3), False),
        ([((AB - 100) * (AB - 101), 0)], (AB, 100), False),
        ([((x - 2) ** 2, 0)], (x, 2), True),
        ([((x + 1) ** 2, 2 * x + 1)], (x, 0), True),
        ([(sin(A), Fraction(1, 2))], (A, 30), False),
        ([(sin(A), Fraction(1, 2)), Relation("acute", (A,))], (A, 30), True),
        ([(sin(A), 1)], (A, 90), True),
        ([(x + y, 10)], (x, 5), False),
        ([(x + y, 10), (x - y, 0)], (x, 5), True),
        ([(AC, AB + BC), (AB, BC)], (AC / AB, 2), True),
        ([(AC, AB + BC)], (AC, AB), False),
        ([(AB, 3), (AB, 4)], (CD, 1), False),
        ([(AB + BC, 0)], (AB, BC), False),
        ([(AB, 3)], (CD, 3), False),
    ],
)
def test_algebra_by_experiment(premises, conclusion, follows):
    statements = [premise if isinstance(premise, Relation) else Equation(*premise) for premise in premises]
    assert (numeric.objection(statements, [Equation(*conclusion)]) is None) == follows


def test_exact_forms_are_read_and_never_run(tmp_path):
    assert answer.value_of("-3 + 6*sqrt(4)/2**2 + tan(pi/4)") == pytest.approx(1)
    marker = tmp_path / "ran"
    for text in (f"open({str(marker)!r}, 'w')", "9**9**9", "1/0", "(" * 500, "x", ""):
        assert str(answer.value_of(text)) == "nan"
    assert not marker.exists()


@pytest.mark.parametrize("question", ["Find angle B.", "Find AB.", "Find angle C.", "Angle B = 2x. Find x."])
def test_a_double_root_that_rounding_put_out_of_reach_is_accepted(question):
    solution = geokit.solve(f"In triangle ABC, angle A = 40, BC = 6.4 and AC = 10. {question}")
    assert solution.status == "solved"
    assert geokit.check(solution), str(solution)


@pytest.mark.parametrize(("side", "degrees", "holds"), [(6.4, 90, True), (6.4, 89.9, False), (6.2, 90, False)])
def test_only_the_nearest_answer_to_a_near_miss_is_accepted(side, degrees, holds):
    bc, b = length("B", "C"), Quantity("angle", ("A", "B", "C"))
    cited = [Equation(bc, side), Equation(bc / sin(40), 10 / sin(b))]
    assert (numeric.objection(cited, [Equation(b, degrees)]) is None) == holds
