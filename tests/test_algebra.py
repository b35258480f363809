"""The algebra: rounding, denominators, sizes and limits."""

import math
from time import perf_counter

import pytest
from shorthand import problem

import geokit
from geokit.cli.exporting import Exporter
from geokit.engine import Equation, apply, clock, length, sin, start, trace
from geokit.engine.algebra import Algebra, Contradiction
from geokit.engine.algebra.polynomials import real_roots
from geokit.engine.proof import diagnosis
from geokit.engine.statements import Quantity, sqrt, variable
from geokit.parsing.english import parse_text
from geokit.problem import Problem

X, Y = variable("x"), variable("y")
AB, BC, CD, DE = length("A", "B"), length("B", "C"), length("C", "D"), length("D", "E")
A, B, C = (Quantity("angle", tuple(name)) for name in ("BAC", "ABC", "ACB"))


def solve(givens):
    return geokit.solve(problem(givens))


def algebra_of(*equations, rounded):
    algebra = Algebra()
    algebra.rounded = rounded
    for number, sides in enumerate(equations):
        algebra.add(Equation(*sides), 1 << number)
    algebra.settle()
    return algebra


@pytest.mark.parametrize("rounded", [True, False])
@pytest.mark.parametrize(
    ("equations", "x"),
    [
        ([(AB, 51 * X + 100), (BC, 50 * X + 102), (AB, BC)], 2),
        ([(A, 101 * X + 60), (B, 100 * X + 61), (A, B)], 1),
        ([((X + 99) / 50, (X + 101) / 51)], 1),
        ([(AB, X), (101 * AB**2 + 400, 100 * AB**2 + 404)], 2),
    ],
)
def test_close_coefficients_make_an_equation(equations, x, rounded):
    assert algebra_of(*equations, rounded=rounded).value(X) == pytest.approx(x)


def test_one_ratio_rounded_in_two_ways_makes_no_equation():
    scaled = [(AB, 3), (BC, 5), (CD / X, BC / AB), (DE, CD + 3.01), (DE, 1.67 * X + 3)]
    assert algebra_of(*scaled, rounded=True).value(X) is None


@pytest.mark.parametrize(
    "equations",
    [
        [(AB, 100), (AB, 101)],
        [(AB, X + 100), (AB, X + 101)],
        [(A, 60), (B, 60), (C, 61), (A + B + C, 180)],
        [(AB, 3), (BC, 4), (CD, 5.01), (AB**2 + BC**2, CD**2)],
        [(sin(A), 1.001)],
        [(X**2 + 100.1, 20 * X)],
        [(X**2 + Y**2, 25), (X**2 + Y**2, 25.1)],
        [(X**2, 4), (X**4, 16.1)],
    ],
)
def test_a_small_miss_needs_rounded_givens(equations):
    algebra_of(*equations, rounded=True)
    with pytest.raises(Contradiction):
        algebra_of(*equations, rounded=False)


def test_floating_point_is_no_miss():
    equations = [(AB, sqrt(2)), (AB**2, 2), (A, 0.1 + 0.2), (A, 0.3), (X**2 + 3, 2 * sqrt(3) * X)]
    assert algebra_of(*equations, rounded=False).value(X) == pytest.approx(math.sqrt(3))


def test_a_small_conflict_names_only_its_givens():
    state = start(Problem.from_dict(problem("|AB|=100 |CD|=7 ?x"))).fork()
    state.algebra.rounded = False
    with pytest.raises(Contradiction):
        state.record(Equation(AB, 101), "given", "given")
    state.conflict = 0b111
    assert diagnosis.conflict(state) == "these givens conflict: AB = 100, AB = 101"


@pytest.mark.parametrize(
    "givens",
    ["x/(x-2)=2/(x-2)", "(x^2-4)/(x-2)=4", "y/(x-2)=3/(x-2) x+y=5", "x*(x-2)^(-1)=2*(x-2)^(-1)", "0/x=0 x+1=1"],
)
def test_a_denominator_is_not_zero(givens):
    assert solve(f"{givens} ?x").status == "contradictory"


def test_a_denominator_rules_out_a_root():
    assert solve("x^2/(x-2)=4/(x-2) ?x").value == -2


def test_a_goal_that_divides_by_zero_says_so():
    assert "divides by zero" in solve("x=2 ?1/(x-2)").message


def test_a_multiple_root_is_found_once():
    assert real_roots([1.0, -4.0, 6.0, -4.0, 1.0]) == [1]
    assert sorted(real_roots([6.0, -17.0, 17.0, -7.0, 1.0])) == pytest.approx([1, 2, 3])


@pytest.mark.parametrize(
    ("givens", "key"),
    [
        ("x=1" + "+1" * 480, 481),
        ("x=5" + "+2-1" * 240, 245),
        ("x=2" + "*3/3" * 240, 2),
        ("962=x" + "+x" * 480, 2),
        ("x=" + "(" * 29 + "1" + ("+1" * 15 + ")") * 29, 436),
        ("a=1.000001 b=a^24 c=b^24 d=c^24 x=d^24", 1.39344045168),
        ("x=(sqrt(2)+sqrt(3)+sqrt(5)+sqrt(7)+pi)^24", (2**0.5 + 3**0.5 + 5**0.5 + 7**0.5 + math.pi) ** 24),
        ("x+10000000000=10000000001", 1),
        ("x^13=8192", 2),
        ("x^(1/3)=2", 8),
    ],
    ids=lambda given: str(given)[:20],
)
def test_long_and_huge_arithmetic(givens, key, tmp_path):
    solution = solve(f"{givens} ?x")
    assert solution.value == pytest.approx(key)
    assert geokit.check(solution)
    for suffix in ("json", "tex"):
        solution.save(tmp_path / f"solution.{suffix}")


def test_a_long_sum_in_english():
    assert geokit.solve("AB = " + "1 + " * 100 + "1. Find AB.").value == 101


def test_a_large_decimal_is_not_passed_off_as_a_fraction():
    assert "/" not in solve("a=12345678901234567 b=a^(23/24) c=b^(23/24) x=c^(17/24) ?x").exact


@pytest.mark.parametrize(
    ("givens", "limit"),
    [
        ("a=10^24 b=a^10 x=b*b+1 ?x", "too large"),
        ("a=10^24 b=a^10 ?b*b", "too large"),
        ("(a+b+c+d+x)^12=5 ?x", "400 terms"),
        ("x^13+x=8194 ?x", "powers over 12"),
    ],
)
def test_a_limit_that_is_reached_is_named(givens, limit):
    solution = solve(givens)
    assert solution.status == "unsolved"
    assert limit in solution.message.split("the search was cut short")[1]


def test_every_pair_of_many_congruent_triangles_is_matched():
    names = [[f"{letter}{n}" for letter in "ABC"] for n in range(10)]
    literals = ["Find(x)"]
    for a, b, c in names:
        literals += [f"Equals({a}{b},4)", f"Equals({b}{c},5)", f"Equals({c}{a},6)"]
    state = apply(start(Problem(literals=tuple(literals))), geokit.THEOREMS["congruence_prove"])
    assert len(state.related("congruent")) == math.comb(10, 2)


def test_with_no_time_left_a_proof_is_finished_in_decimals():
    state = start(Problem.from_dict(problem("|AB|^2=2 ?|AB|")))
    assert trace(state).exact == "sqrt(2)"
    with clock.until(perf_counter() + 0.99 * clock.GRACE):
        assert trace(state).exact == "1.41421356237"
    with clock.until(0), pytest.raises(TimeoutError):
        trace(state)


def test_the_time_limit_covers_reading_english():
    with clock.until(0), pytest.raises(TimeoutError):
        parse_text("In triangle ABC, AB = 5. Find AB.")


def test_an_export_that_is_out_of_time_leaves_out_the_figure(tmp_path, monkeypatch):
    solution = geokit.solve("Square ABCD has AB = 3. Find its area.")
    Exporter(tmp_path / "early.md", []).save(solution)
    monkeypatch.setattr(clock, "GRACE", 0)
    Exporter(tmp_path / "late.md", [], seconds=1e-9).save(solution)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["early.figure.svg", "early.md", "late.md"]


def test_start_up_does_not_count_against_the_deadline():
    with clock.until(perf_counter() + 100):
        before = clock.left()
        with clock.paused():
            assert clock.left() == math.inf
        assert clock.left() == pytest.approx(before, abs=1)
