"""The English parser: spellings, references, spans, and what it does with words that it does not know."""

import random
import time
from pathlib import Path

import pytest

import geokit
from geokit.language import parse_literal
from geokit.parsing.english import parse_text
from geokit.parsing.english.grammar import GRAMMAR
from geokit.parsing.english.rules import Chart, Grammar
from geokit.parsing.english.tokens import tokenize
from geokit.parsing.image import DiagramParse, ReadLiteral
from geokit.problem import Problem, ProblemError

LINES = (Path(__file__).parent / "data" / "english_problems.txt").read_text(encoding="utf-8").splitlines()
WORDED = [line.replace("\\n", "\n").split(" | ", 1) for line in LINES if line and not line.startswith("#")]


def literals(text, diagram=None):
    return [each.literal for each in parse_text(text, diagram).literals]


def figure(points, lines, *facts, circles=""):
    on = [f"PointLiesOnLine({fact[0]},Line({fact[-2]},{fact[-1]}))" if " on " in fact else fact for fact in facts]
    return Problem(points=points, lines=tuple(lines.split()), literals=tuple(on), circles=tuple(circles))


def on_circle(names):
    return [f"PointLiesOnCircle({name},Circle(O))" for name in names]


TRIANGLE = figure(
    {"A": (50, 0), "B": (0, 100), "C": (140, 100), "D": (50, 100)},
    "AB BC AC AD",
    "D on BC",
    "Perpendicular(Line(A,D),Line(B,D))",
    "Equals(LengthOf(Line(A,B)),2x)",
)
OBTUSE = figure(
    {"A": (0, 0), "F": (0, 80), "B": (40, 80), "C": (140, 80)},
    "AF FC AB AC",
    "B on FC",
    "Perpendicular(Line(A,F),Line(F,C))",
)
TANGENT = figure(
    {"O": (0, 0), "A": (100, 0), "B": (0, -100), "P": (100, -150)}, "OA OB AP", *on_circle("AB"), circles="O"
)
SQUARE_IN_CIRCLE = figure(
    {"O": (0, 0), "A": (-70, -70), "B": (70, -70), "C": (70, 70), "D": (-70, 70)},
    "AB BC CD DA",
    *on_circle("ABCD"),
    circles="O",
)
CROSSED = {"A": (0, 0), "B": (100, 0), "C": (0, 50), "D": (100, 50), "G": (30, -25), "H": (70, 75)}
PARALLELS = figure(CROSSED, "AB CD GH")
TWO_FAMILIES = figure(CROSSED | {"I": (50, -25), "J": (90, 75)}, "AB CD GH IJ")
TRAPEZOID = figure(
    {"A": (30, 0), "B": (70, 0), "C": (100, 60), "D": (0, 60), "M": (15, 30), "N": (85, 30)},
    "AB BC CD DA MN",
    "M on AD",
    "N on BC",
)
TWINS = figure(
    {"A": (0, 0), "B": (40, 0), "C": (0, 30), "D": (100, 0), "E": (180, 0), "F": (100, 60)},
    "AB BC CA DE EF FD",
    "Equals(AreaOf(Triangle(A,B,C)),6)",
)
ARCH = figure(
    {"O": (50, 0), "A": (0, 0), "B": (100, 0), "C": (100, 90), "D": (0, 90)},
    "AB BC CD DA",
    "O on AB",
    *on_circle("AB"),
    circles="O",
)


@pytest.mark.parametrize(("answer", "text"), WORDED, ids=[text[:50] for _, text in WORDED])
def test_a_problem_in_words_is_read_whole_and_solved(answer, text):
    assert parse_text(text).unread == ()
    assert geokit.solve(text).value == pytest.approx(float(answer), rel=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        "In triangle PQR, PQ is perpendicular to QR and angle QPR measures 3x + 5 degrees. Find the length of PR.",
        "In △PQR, PQ ⊥ QR and m∠QPR = (3x + 5)°. Find PR.",
        r"In \triangle P Q R, P Q \perp Q R and m \angle Q P R = 3 x + 5. Find P R.",
        r"In \triangle PQR, PQ \perp QR and m \angle QPR = 3x+5. Find PR.",
        "In $\\Delta P Q R, \\overline{P Q} \\perp \\overline{Q R}$ and $m \\angle QPR=(3 x+5)^{\\circ}$\r\nFind $PR$",
        "in triangle pqr, pq is perpendicular to qr and angle qpr = 3x+5. find pr",
        "In tri-\nangle 𝑃𝑄𝑅, P̅Q̅ ⟂ QR and ∠QPR\u00a0=\u200b 3𝑥 + 5º, ﬁnd PR.",
    ],
)
def test_every_spelling_gives_the_same_literals(text):
    assert literals(text) == [
        "Triangle(P,Q,R)",
        "Perpendicular(Line(P,Q),Line(Q,R))",
        "Equals(MeasureOf(Angle(Q,P,R)),3x+5)",
        "Find(LengthOf(Line(P,R)))",
    ]


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("3 m", "3"),
        ("3m + 1", "3m+1"),
        ("2 CD", "2*LengthOf(Line(C,D))"),
        ("2/3 CD", "(2/3)*LengthOf(Line(C,D))"),
        (r"\frac12", "1/2"),
        (r"4\frac{1}{2}", "4.5"),
        ("x² − 1", "x^2-1"),
        ("5√2", "5*SqrtOf(2)"),
        ("three less than twice CD", "2*LengthOf(Line(C,D))-3"),
    ],
)
def test_amounts(words, value):
    assert literals(f"AB = {words}.") == [f"Equals(LengthOf(Line(A,B)),{value})"]


def test_a_line_break_ends_an_equation():
    assert literals("AB = 5\nCD = 6") == ["Equals(LengthOf(Line(A,B)),5)", "Equals(LengthOf(Line(C,D)),6)"]


def test_a_polygons_name_does_not_join_the_next_clause():
    assert literals("In triangle ABC, DE ∥ FG.", TRIANGLE) == ["Triangle(A,B,C)", "Parallel(Line(D,E),Line(F,G))"]


def test_each_literal_keeps_its_span():
    text = "In  △ABC, $\\overline{AB}$ = 6 cm, and ∠B is a right angle; ﬁnd AC."
    assert [text[slice(*each.span)] for each in parse_text(text).literals] == [
        "In  △ABC",
        "AB}$ = 6 cm",
        "∠B is a right angle",
        "ﬁnd AC",
    ]


def test_mixed_units_are_converted_and_said_to_be():
    parse = parse_text("AB = 2 ft and CD = 18 inches. Find EF.")
    assert parse.literals[1].literal == "Equals(LengthOf(Line(C,D)),1.5)"
    assert "converted to ft" in parse.warnings[0]


def test_a_figures_numbers_stay_in_the_unit_of_the_text():
    assert literals("AD = 2 m. Find BC in cm.", TRIANGLE) == [
        "Equals(LengthOf(Line(A,D)),2)",
        "Find(100*LengthOf(Line(B,C)))",
    ]


@pytest.mark.parametrize(
    ("diagram", "text", "expected"),
    [
        (TRIANGLE, "How large is the triangle's area?", "Find(AreaOf(Triangle(A,B,C)))"),
        (TRIANGLE, "How long is the altitude?", "Find(LengthOf(Line(A,D)))"),
        (TRIANGLE, "In triangle ABC, what is ∠A?", "Find(MeasureOf(Angle(C,A,B)))"),
        (TRIANGLE, "AD is a median.", "IsMedianOf(Line(A,D),Triangle(A,B,C))"),
        (TRIANGLE, "Work out the missing length.", "Find(LengthOf(Line(A,B)))"),
        (TRIANGLE, "Calculate the length marked x. Give your answer to 3 s.f.", "Find(x)"),
        (TRIANGLE, "Find each length. DC", "Find(LengthOf(Line(D,C)))"),
        (TRIANGLE, "Triangle ABQ is isosceles, AQ = 5 and DQ = 3.", "Isosceles(Triangle(A,B,C))"),
        (OBTUSE, "Work out the area of the triangle.", "Find(AreaOf(Triangle(A,B,C)))"),
        (OBTUSE, "Work out the area of the shape.", "Find(AreaOf(Triangle(A,B,C)))"),
        (TANGENT, "Lines that look tangent are tangent.", "Tangent(Line(P,A),Circle(O))"),
        (TANGENT, "How long is the circle's radius?", "Find(RadiusOf(Circle(O)))"),
        (TANGENT, "mAB = 90", "Equals(MeasureOf(Arc(A,B)),90)"),
        (TANGENT, "Arc AB is 4 cm.", "Equals(LengthOf(Arc(A,B)),4)"),
        (TANGENT, "Work out the area of the sector.", "Find(AreaOf(Sector(O,A,B)))"),
        (TRAPEZOID, "In trapezium ABCD, M and N are the midpoints of the legs.", "IsMidpointOf(Point(M),Line(D,A))"),
        (TRAPEZOID, "In trapezium ABDC, M and N are the midpoints of the legs.", "IsMidpointOf(Point(N),Line(B,C))"),
        (PARALLELS, "For which value of y is p parallel to q?", "Parallel(Line(A,B),Line(C,D))"),
        (PARALLELS, "l₁ ∥ l₂", "Parallel(Line(A,B),Line(C,D))"),
        (TWO_FAMILIES, "p ∥ q and r ∥ s.", "Parallel(Line(G,H),Line(I,J))"),
        (TWINS, "Both shapes are similar.", "Similar(Shape($1),Shape($2))"),
        (TWINS, "Both shapes are similar. What is the red shape's area?", "Find(AreaOf(Triangle(D,E,F)))"),
        (
            SQUARE_IN_CIRCLE,
            "ABCD is a square. Work out the area of the shaded part.",
            "Equals(AreaOf(Shaded(Shape($))),AreaOf(Circle(O))-AreaOf(Square(A,B,C,D)))",
        ),
    ],
)
def test_references_are_resolved_against_the_figure(diagram, text, expected):
    parse = parse_text(text, diagram)
    assert expected in [each.literal for each in parse.literals]
    assert parse.unread == ()


@pytest.mark.parametrize(
    ("diagram", "text", "reason"),
    [
        (TWO_FAMILIES, "p ∥ q.", "which lines"),
        (ARCH, "Work out the area of the shape.", "added or cut away"),
        (None, "In right triangle ABC, AB = 3. How long is the shorter leg?", "which angle"),
        (None, "The sides of triangle ABC are 3, 4 and 5. Find angle A.", "which of BC, AC, AB is which"),
        (None, "OA is a radius of circle O. Chord BC bisects a radius.", "no line"),
        (None, "In quadrilateral ABCD, angle C is reflex.", "reflex"),
        (None, "A, B and C are points. They are in the order A, C, B.", "one line or circle"),
    ],
)
def test_a_reference_with_two_readings_is_reported(diagram, text, reason):
    (unread,) = parse_text(text, diagram).unread
    assert reason in unread.reason


def test_a_shading_that_the_diagram_gives_is_kept_and_a_guessed_one_is_announced():
    text = "Work out the area of the shaded part."
    shading = "Equals(AreaOf(Shaded(Shape($))),AreaOf(Sector(O,A,B)))"
    shaded = Problem.from_dict(SQUARE_IN_CIRCLE.to_dict() | {"literals": [*SQUARE_IN_CIRCLE.literals, shading]})
    assert literals(text, shaded) == ["Find(AreaOf(Shaded(Shape($))))"]
    assert "Took the shaded region" in parse_text(text, SQUARE_IN_CIRCLE).warnings[0]


def test_invented_names_avoid_those_of_the_text():
    assert "Square(C,D,E,F)" in literals("A square has side 3. AB = 4.")


def test_unread_words_are_reported_and_only_the_givens_are_kept():
    text = "AB = 5, CD wobbles around EF, and BC = 2. Find AC."
    parse = parse_text(text)
    assert [each.words for each in parse.unread] == ["CD wobbles around EF"]
    assert text[slice(*parse.unread[0].span)] in parse.warnings[0]
    assert literals(text) == literals("AB = 5 and BC = 2.")


def test_no_given_is_called_missing_when_words_were_not_read():
    solution = geokit.solve(Problem.from_dict(TWO_FAMILIES.to_dict() | {"text": "p ∥ q. Find AB."}))
    assert solution.status == "unsolved"
    assert "missing" not in solution.message
    assert 'Did not understand "p ∥ q"' in solution.message


def test_a_slip_of_the_finger_is_mended_and_reported():
    parse = parse_text("A rectangel is 3 cm long.")
    assert parse.literals[0].literal == "Rectangle(A,B,C,D)"
    assert '"rectangel" as "rectangle"' in parse.warnings[-1]


@pytest.mark.parametrize(
    "text",
    [
        "Who won the match?",
        "What is 2 + 2?",
        "",
        "Prove that AB = AC.",
        "Which is longer, AB or CD?",
        "Is a triangle with sides 3, 4 and 5 a right triangle?",
        "Find the volume of a cube with side 3.",
        "A cylinder has a radius of 3. Find its area.",
        "A circle has radius 5. The radius is doubled, and the area is 12. Find the diameter.",
        "A square has side 4. Two opposite sides are increased by 2. Find the area.",
        "A rectangle is 4 long and 3 wide, with a hole of area 2. Find the area.",
        "A circle has radius 3 and a square has side 4. Find the total area.",
        "In triangle ABC, AB = 3, BC = 4 and angle B is not 90. Find AC.",
        "A square has side 3. Find its area in hectares.",
    ],
)
def test_no_goal_comes_from_a_question_that_was_not_understood(text):
    parse = parse_text(text)
    assert not any(each.literal.startswith("Find") for each in parse.literals)
    assert parse.warnings


@pytest.mark.parametrize(
    "text",
    [
        "John thinks that AB = 5. Find AB.",
        "In triangle ABC, AB = 3,5 and BC = 4, angle B = 90. Find AC.",
        "In right triangle ABC, AB = 3 and BC = 4. Find AC.",
        "An isosceles triangle has an angle of 40°. Find the vertex angle.",
        "A right triangle has a leg 5 and an angle of 30°. Find the hypotenuse.",
        "A triangle has sides 5 and 8 and an angle of 60°. Find the third side.",
        "A rhombus has side 6 and an angle of 60°. Find a diagonal.",
        "A parallelogram has sides 5 and 8 and height 4. Find the area.",
        "A triangle has base 4 and height 3. Find the area of the rectangle.",
    ],
)
def test_what_the_text_leaves_open_gets_no_answer(text):
    assert geokit.solve(text).value is None


def test_a_named_thing_of_a_story_is_its_segment():
    assert literals("The width of the river AD is 4. Find the height of the tower BC.", TRIANGLE) == [
        "Equals(LengthOf(Line(A,D)),4)",
        "Find(LengthOf(Line(B,C)))",
    ]


def test_a_text_that_needs_no_diagram_is_answered_when_the_diagram_is_misread():
    misread = figure({"O": (0, 0), "E": (-50, 0), "B": (50, 0), "C": (30, 40)}, "EB BC", *on_circle("EBC"), circles="O")
    text = "AB is a diameter of circle O, C is on the circle and angle CAB = 25°. Find angle ABC."
    solution = geokit.solve(misread.to_dict() | {"text": text})
    assert solution.value == 65
    assert "from the text alone" in solution.message


def test_a_doubtful_mark_gives_way_to_the_text(monkeypatch):
    mark = "Equals(LengthOf(Line(A,C)),6)"
    drawn = figure({"A": (0, 0), "B": (30, 0), "C": (30, 40)}, "AB BC CA", mark)
    picture = DiagramParse(drawn, (ReadLiteral(mark, 0.3, (0, 0, 9, 9)),), {}, (), None, [], None)
    monkeypatch.setattr("geokit.solver.read_picture", lambda _: picture)
    solution = geokit.solve("In triangle ABC, AB = 3, BC = 4 and angle B = 90°. Find AC.")
    assert solution.value == 5
    assert "left out the doubtful readings" in solution.message


def test_a_label_that_the_figure_lacks_is_no_side_of_its_triangle():
    drawn = figure({"X": (0, 0), "Y": (40, 0), "Z": (0, 30)}, "XY YZ ZX", "Equals(LengthOf(Line(Y,Z)),5)")
    assert literals("Find x.", drawn) == ["Find(x)"]


def test_it_does_not_reach_past_a_clause_that_was_not_read():
    text = "In triangle ABC, AD is parallel to line m, and it has area 6. Find AB."
    assert parse_text(text, TRIANGLE).goals == ()
    assert parse_text(text.replace(", and it has area 6", ""), TRIANGLE).goals


def test_the_literals_hold_the_first_of_two_goals():
    parse = parse_text("AB = x and CD = y. Find x and y.")
    assert parse.literals[-1].literal == "Find(x)"
    assert [goal.literal for goal in parse.goals] == ["Find(x)", "Find(y)"]


@pytest.mark.parametrize("text", ["AB = 5. " * 2_000, "1+" * 4_000])
def test_absurdly_long_text_is_refused(text):
    with pytest.raises(ProblemError, match="over the limit"):
        parse_text(text)


@pytest.mark.parametrize(
    "text", ["AB = " + "(" * 390, "Find " + "the area of " * 130 + "ABC", "A and " * 190 + "B are"]
)
def test_a_monstrous_sentence_is_reported_promptly(text):
    start = time.process_time()
    assert parse_text(text).unread
    assert time.process_time() - start < 10


def test_mangled_text_never_raises():
    rng = random.Random(0)
    noise = [*sorted(GRAMMAR.vocabulary), *["A", "AB", "ABC", "x", "0", "2", "^", "{", "\\frac", "²", "\n", "\0"] * 40]
    for _ in range(250):
        words = rng.choice(WORDED)[1].split(" ")
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(words))
            words[at : at + rng.randint(0, 1)] = [rng.choice(noise)]
        text = " ".join(words)
        parse = parse_text(text, rng.choice([None, None, TRIANGLE, TANGENT, TRAPEZOID]))
        for each in parse.literals:
            parse_literal(each.literal)
            assert 0 <= each.span[0] < each.span[1] <= len(text)
        assert all(each.words == text[slice(*each.span)] for each in parse.unread)


def test_a_grammar_of_ones_own_returns_every_reading():
    grammar = Grammar()
    grammar.token("Number", lambda token: token.number)
    grammar.add("Sum -> Number {plus Number} [exactly]", lambda first, rest: first + sum(rest))
    chart = Chart(grammar, tokenize("1 plus 2 plus 4 exactly", grammar.vocabulary))
    assert chart.read("Sum", 0) == [(1, (1,)), (3, (3,)), (6, (7,)), (5, (7,))]


def test_alternatives_must_capture_alike():
    with pytest.raises(ValueError, match="equally many"):
        Grammar().add("Thing -> Name | Name Name")


@pytest.mark.parametrize("pair", ["AB and AC", "AC and AB"])
def test_a_difference_that_is_asked_for_is_positive(pair):
    solution = geokit.solve(f"In triangle ABC, AB = 6, BC = 8 and angle B = 90. Find the difference between {pair}.")
    assert solution.value == 4
    assert geokit.check(solution)


def test_a_line_to_a_point_that_the_text_never_names_does_not_split_an_angle():
    points = {"A": (0, 0), "B": (90, 0), "C": (40, 50), "D": (70, 90), "E": (160, 90), "F": (160, 50)}
    bend = figure(points, "AB BC CD DE CF")
    assert literals("AB ∥ DE. Find ∠C.", bend)[-1] == "Find(MeasureOf(Angle(B,C,D)))"
    assert literals("AB ∥ CF. Find ∠C.", bend)[-1] == "Find(MeasureOf(Angle(C)))"


def test_a_centre_whose_letter_was_read_on_the_circle_is_still_the_centre():
    points = {"Q": (50, 50), "A": (50, 0), "B": (0, 50), "O": (50, 100)}
    misread = figure(points, "QA QB QO", *(f"PointLiesOnCircle({name},Circle(Q))" for name in "ABO"), circles="Q")
    parse = parse_text("A and B are on circle O. Find ∠AOB.", misread)
    assert parse.literals[-1].literal == "Find(MeasureOf(Angle(A,Q,B)))"
    assert "Took the text's O to be the figure's Q." in parse.warnings


def test_the_letter_of_a_line_is_no_point():
    points = {"A": (0, 0), "C'": (0, 40), "E": (0, 90), "C": (120, 90)}
    misread = Problem(points=points, lines=("AC'", "C'E", "AE", "EC"))
    assert literals("E is on line c. Find AC.", misread)[-1] == "Find(LengthOf(Line(A,C')))"
