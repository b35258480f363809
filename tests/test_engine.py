"""The engine from the outside: statuses, arrangement, rounding and users' own theorems."""

import cmath
import random
from pathlib import Path

import pytest
from shorthand import problem

import geokit
from geokit.engine import Equation, Theorem, apply, length, start

KEYED = [
    line.split(" ; ") for line in (Path(__file__).parent / "data/without_coordinates.txt").read_text().splitlines()[1:]
]
RIGHT = "Triangle(ABC) <C=90 |AC|=9 |BC|=12"


def solve(givens, lines="", **points):
    return geokit.solve(problem(givens, lines, **points))


@pytest.mark.parametrize(("givens", "key"), KEYED, ids=range(len(KEYED)))
def test_solves_without_coordinates(givens, key):
    solution = solve(givens)
    values = [answer.value for answer in solution.answers or [solution]]
    assert values == pytest.approx(sorted(map(float, key.split())), abs=2e-3), solution.message
    assert geokit.check(solution)


@pytest.mark.parametrize(
    ("givens", "exact"),
    [
        ("Square(ABCD) |AB|=7 ?|AC|", "7*sqrt(2)"),
        ("Triangle(ABC) <C=90 <A=35 |AC|=12 ?|BC|", "12*tan(7*pi/36)"),
        ("RadiusOf(Circle(O))=1.5 ?AreaOf(Circle(O))", "9*pi/4"),
        (f"{RIGHT} ?CosOf(<A)", "3/5"),
    ],
)
def test_exact_forms(givens, exact):
    assert solve(givens).exact == exact


def test_rounded_givens_are_no_contradiction_but_wrong_ones_are():
    assert solve("Triangle(ABC) <C=90 |AC|=5 |BC|=5 |AB|=7.1 ?AreaOf(Triangle(ABC))").value == pytest.approx(12.5)
    wrong = solve("Triangle(ABC) <C=90 |AC|=5 |BC|=5 |AB|=8 |AD|=31 ?AreaOf(Triangle(ABC))")
    assert wrong.status == "contradictory"
    assert "AB = 8" in wrong.message and "31" not in wrong.message


def test_two_triangles_fit_until_the_figure_picks_one():
    givens = "Triangle(ABC) <A=30 |AC|=8 |BC|=5 ?<B"
    assert solve(givens).status == "ambiguous"
    assert [answer.value for answer in solve(givens).answers] == pytest.approx([53.1301, 126.8699])
    assert solve(givens, A=(0, 0), B=(99, 0), C=(69, 40)).value == pytest.approx(53.1301)
    assert solve(givens, A=(0, 0), B=(39, 0), C=(69, 40)).value == pytest.approx(126.8699)


def test_a_root_that_leaves_no_triangle_is_ruled_out():
    assert solve("Triangle(ABC) <C=90 |AB|=x |AC|=3 x*(7-x)=10 ?x").value == pytest.approx(5)


def test_an_angle_that_looks_right_proves_nothing():
    solution = solve("|AC|=9 |BC|=12 ?|AB|", "AB BC CA", A=(90, 0), B=(0, 120), C=(0, 0))
    assert solution.status == "unsolved"
    assert "AB is still unknown" in solution.message and "AC = 9" in solution.message


def test_incidence_is_read_from_the_drawing():
    assert solve("<APC=70 ?<CPB", "AB PC", A=(0, 0), B=(200, 0), P=(80, 1), C=(60, 70)).value == 110


def test_a_stray_incidence_does_not_fold_two_lines_into_one():
    places = {"A": (0, 0), "B": (200, 0), "C": (0, 150), "P": (6, 0), "Q": (0, 6)}
    assert solve("A-P-B A-Q-C P-Q-C <CAB=90 |AB|=4 |AC|=3 ?|BC|", "AB AC BC", **places).value == 5


def test_auxiliary_segments_do_not_overlap():
    places = {"A": (-80, -60), "B": (80, -60), "C": (80, 60), "D": (-80, 60), "O": (0, 0)}
    assert solve("InscribedIn(Rectangle(ABCD),Circle(O)) |AB|=8 ?|BC|", **places).status == "unsolved"


@pytest.mark.parametrize(("bend", "angle"), [((60, 50), 75), ((-60, 50), 75)])
def test_a_bend_between_parallels(bend, angle):
    x = 200 if bend[0] > 0 else -200
    places = {"A": (0, 0), "B": (x, 0), "C": (0, 100), "D": (x, 100), "P": bend}
    assert solve("AB//CD <BAP=40 <DCP=35 ?<APC", **places).value == angle


def test_a_shape_with_a_curved_edge_is_not_taken_for_its_polygon():
    places = {"A": (0, 0), "B": (100, 0), "C": (100, 60), "D": (0, 60), "O": (100, 30)}
    givens = "B@O C@O AB_|_BC BC_|_CD CD_|_DA |AB|=5 |BC|=3 ?AreaOf(Shape($))"
    assert "curved" in solve(givens, "AB BC CD DA", **places).message


def test_an_isosceles_triangle_with_no_apex_is_three_cases():
    answers = solve("Isosceles(Triangle(ABC)) <A=40 ?<B").answers
    assert {answer.value: answer.case for answer in answers} == {40: "CA = CB", 70: "AB = AC", 100: "BA = BC"}


def test_turning_mirroring_and_shuffling_change_no_answer():
    chance = random.Random(0)
    for original in geokit.load_builtin()[::3]:
        turn = cmath.rect(1, chance.uniform(0, 6))
        moved = {name: turn * complex(-x, y) for name, (x, y) in original.points.items()}
        changed = original.to_dict() | {"points": {name: [z.real, z.imag] for name, z in moved.items()}}
        chance.shuffle(changed["literals"])
        assert geokit.solve(changed).value == pytest.approx(original.answer, rel=1e-4), original.id


def test_apply_leaves_the_state_alone_and_returns_it_when_useless():
    first = start(geokit.Problem.from_dict(problem(f"{RIGHT} ?|AB|")))
    facts = list(first.facts)
    assert apply(first, geokit.THEOREMS["thales"]) is first
    assert apply(first, geokit.THEOREMS["pythagoras"]).value == 15
    assert first.facts == facts and not first.solved


def test_a_theorem_of_your_own():
    ptolemy = Theorem("ptolemy", "Ptolemy's theorem", "In a cyclic quadrilateral, AC·BD = AB·CD + BC·AD.")

    @ptolemy.rule("Ptolemy's theorem")
    def products(s):
        for a, b, c, d in s.figure.quadrilaterals:
            if any({a, b, c, d} <= set(circle.points) for circle in s.figure.circles):
                yield (
                    Equation(length(a, c) * length(b, d), length(a, b) * length(c, d) + length(b, c) * length(a, d)),
                    (),
                )

    given = problem("InscribedIn(Quadrilateral(ABCD),Circle(O)) |AB|=7 |BC|=15 |CD|=20 |AD|=24 |AC|=20 ?|BD|")
    solution = geokit.solve(given, theorems=[ptolemy])
    assert (solution.value, solution.theorems) == (25, ("ptolemy",))


def test_a_tangent_that_only_the_figure_shows_is_reported():
    places = {"O": (0, 0), "T": (0, 50), "P": (120, 50)}
    solution = solve("T@O |OT|=5 |PT|=12 ?|OP|", **places)
    assert solution.value == 13
    assert "took from the figure" in solution.message
    assert not solve("T@O Tangent(Line(PT),Circle(O)) |OT|=5 |PT|=12 ?|OP|", **places).message


def test_the_larger_of_two_values():
    assert solve("Rhombus(ABCD) |AB|=6 <A=60 ?MaxOf(|AC|,|BD|)").exact == "6*sqrt(3)"


def test_two_labels_on_one_angle_of_a_diagram_are_not_equated():
    diagram = problem("<BAC=2x <CAB=64", "AB BC CA", A=(0, 0), B=(100, 0), C=(40, 80))
    doubtful = geokit.solve(diagram | {"text": "Find x."})
    assert doubtful.status == "unsolved" and "2 labels" in doubtful.message
    assert geokit.solve(diagram | {"literals": [*diagram["literals"], "Find(x)"]}).value == 32


@pytest.mark.parametrize(
    "givens",
    [
        "Triangle(ABC) <A=180 |AB|=3 |AC|=4 ?|BC|",
        "Triangle(ABC) <A=200 |AB|=3 |AC|=4 ?|BC|",
        "Triangle(ABC) <B=<C |AB|=2 |BC|=10 ?PerimeterOf(Triangle(ABC))",
        "Triangle(ABC) |AB|=5 |AC|=8 AreaOf(Triangle(ABC))=30 ?<A",
        "Similar(Triangle(ABC),Triangle(DEF)) <A=50 <D=60 <B=70 ?<E",
    ],
)
def test_impossible_triangles(givens):
    assert solve(givens).status == "contradictory"


def test_tiny_answers_are_told_apart():
    assert solve("Triangle(ABC) <A=30 |BC|=0.0000006 |AC|=0.000001 ?|AB|").status == "ambiguous"


def test_a_dart_is_not_cut_along_its_outer_diagonal():
    solution = solve("Quadrilateral(ABCD) <C=240 |BC|=2 |CD|=2 |AB|=5 |AD|=5 ?AreaOf(Quadrilateral(ABCD))")
    assert solution.value == pytest.approx(66**0.5 - 3**0.5)


def test_the_end_of_a_short_tangent_is_not_on_the_circle():
    solution = solve("A@O Tangent(Line(PA),Circle(O)) |OA|=5 |AP|=1 ?|OP|", O=(0, 0), A=(50, 0), P=(50, 10))
    assert solution.value == pytest.approx(26**0.5)


def test_a_circle_that_is_only_named_hides_no_tangent():
    assert solve("A@O Circle(A) |OA|=3 |AP|=4 ?|OP|", O=(0, 0), A=(30, 0), P=(30, 40)).value == pytest.approx(5)


@pytest.mark.parametrize(("x", "distance"), [(80, 8), (20, 2)])
def test_circles_touch_from_outside_or_inside_as_drawn(x, distance):
    givens = "Tangent(Circle(O),Circle(P)) T@O T@P RadiusOf(Circle(O))=5 RadiusOf(Circle(P))=3 ?|OP|"
    assert solve(givens, O=(0, 0), P=(x, 0), T=(50, 0)).value == pytest.approx(distance)


def test_says_when_a_stated_order_overrules_the_coordinates():
    solution = solve("B-D-C |BD|=3 |DC|=4 ?|BC|", B=(0, 0), C=(3, 0), D=(5, 0))
    assert (solution.value, solution.message) == (7, "D is placed as stated, and not where the diagram shows it")


@pytest.mark.parametrize("stray", "CZ")
def test_a_stated_incidence_counts_though_it_is_drawn_otherwise(stray):
    places = {"A": (0, -80), "B": (0, 80), "H": (0, 0), stray: (-40, 0)}
    solution = solve(f"A-H-B A-{stray}-B |AH|=4 |HB|=5 |A{stray}|=6 |{stray}B|=7 ?|AB|", **places)
    assert solution.status == "contradictory"
    assert f"{stray} is placed as stated" in solution.message


def test_a_centre_that_only_the_figure_shows_is_reported():
    places = {"A": (-50, -50), "B": (50, -50), "C": (50, 50), "D": (-50, 50), "P": (1, 0)}
    solution = solve("Square(ABCD) |PA|=3 ?AreaOf(Square(ABCD))", **places)
    assert solution.value == pytest.approx(18)
    assert "took from the figure that P is the centre" in solution.message


def test_a_file_name_is_not_read_as_english():
    solution = geokit.solve("problems.json")
    assert solution.status == "invalid"
    assert "pathlib.Path('problems.json')" in solution.message
