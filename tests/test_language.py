import pickle
from fractions import Fraction

import pytest

from geokit import limits
from geokit.language import LanguageError, Term, parse_expression, parse_literal, read_literals, show
from geokit.language.terms import adjectives, argument_of, head, names, rewrite, unwrap


def tree(node):
    """A node in prefix form, which shows its structure as printing does not."""
    return f"{node.head}({' '.join(map(tree, node.args))})" if isinstance(node, Term) else str(node)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2x+3", "Add(Mul(2 x) 3)"),
        ("a-b-c+d+1", "Add(Sub(Sub(a b) c) d 1)"),
        ("-3x", "Mul(-3 x)"),
        ("-2^2", "Neg(Pow(2 2))"),
        ("3(x-1)", "Mul(3 Sub(x 1))"),
        ("x(x+1)", "Mul(x Add(x 1))"),
        ("2xy", "Mul(2 Mul(x y))"),
        ("1/2x", "Mul(Div(1 2) x)"),
        ("4x^{2}", "Mul(4 Pow(x 2))"),
        ("x²−1", "Sub(Pow(x 2) 1)"),
        ("x**-1", "Pow(x -1)"),
        (".5", "1/2"),
        ("\\frac{2}{3}x", "Mul(Div(2 3) x)"),
        ("7\\frac{1}{4}", "Add(7 Div(1 4))"),
        ("7 1/4", "Add(7 Div(1 4))"),
        ("7¼", "Add(7 Div(1 4))"),
        ("-7\\frac{1}{4}", "Neg(Add(7 Div(1 4)))"),
        ("7\\frac{x}{4}", "Mul(7 Div(x 4))"),
        ("5\\sqrt{3}", "Mul(5 SqrtOf(3))"),
        ("5√3x", "Mul(5 SqrtOf(3) x)"),
        ("sqrt(x+1)", "SqrtOf(Add(x 1))"),
        ("9\\pi", "Mul(9 Pi())"),
        ("\\left(x+5\\right)^\\circ", "Add(x 5)"),
        ("\\tan 35°", "TanOf(35)"),
        ("2θ", "Mul(2 theta)"),
        ("3N", "Mul(3 N)"),
        ("r_{1}", "r_1"),
        ("2AB", "Mul(2 LengthOf(Line(A B)))"),
        ("２（ｘ＋１）", "Mul(2 Add(x 1))"),
    ],
)
def test_expressions(text, expected):
    node = parse_expression(text)
    assert tree(node) == expected
    assert parse_expression(show(node)) == node


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Equals( LengthOf(Line(A, B’)) , 2 x + 3.50 )", "Equals(LengthOf(Line(A,B')),2x+3.5)"),
        ("find(measureof(angle 4))", "Find(MeasureOf(Angle(4)))"),
        ("Find(MeasureOf(∠ABC))", "Find(MeasureOf(Angle(A,B,C)))"),
        ("Find(LengthOf(P,Q))", "Find(LengthOf(Line(P,Q)))"),
        ("Triangle(AB'C1)", "Triangle(A,B',C1)"),
        ("Line(Oslo,Point(point_31))", "Line(Oslo,point_31)"),
        ("Similar(Shape($1),Shape($2))", "Similar(Shape($1),Shape($2))"),
        ("Equals(SquareOf(x),SquareOf(3))", "Equals(SquareOf(x),SquareOf(3))"),
        ("Circle(O,2r)", "Circle(O,2r)"),
    ],
)
def test_literals_print_in_one_spelling(text, printed):
    assert str(parse_literal(text)) == printed


def test_names_are_strings_and_numbers_are_exact():
    angle = Term("MeasureOf", (Term("Angle", ("1",)),))
    assert parse_literal("Equals(MeasureOf(Angle(1)),0.1)") == Term("Equals", (angle, Fraction(1, 10)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Find(LenghtOf(Line(A,B)))", "(did you mean LengthOf?), at column 6 of Find(▸LenghtOf"),
        ("Triangle(A,B)", "Triangle takes 1 or 3 arguments, not 2"),
        ("Equals(x,2,5)", "without a comma"),
        ("Equals(x,3+)", "at column 12"),
        ("Equals(x,5cm)", "unit 'cm'"),
        ("Equals(x,2y2)", "could mean y^2"),
        ("Equals(x,40--y)", "minus or plus"),
        ("AB = 5", "Equals(x,5)"),
        ("AreaOf(Circle(O))", "states nothing"),
        ("Equals(x,Find(y))", "cannot be an argument"),
        ("Equals(x,__import__('os').getpid())", "found '_'"),
        ("Equals(x,9^9^9^9)", "exponent"),
        ("Equals(x,(9^9)^9)", f"limit of {limits.EXPONENT}"),
        ("Equals(x,Pow(9,Pow(9,9)))", "exponent"),
        ("Equals(x,9^y)", "exponent"),
        ("Equals(x," + "9" * 99 + ")", f"limit of {limits.DIGITS}"),
        ("Find(" + "(" * 400 + "x" + ")" * 401, f"limit of {limits.NESTING}"),
        ("Find(x" + "+1" * 4000 + ")", f"limit of {limits.LITERAL_LENGTH}"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(LanguageError) as caught:
        parse_literal(text)
    assert message in str(caught.value)
    assert len(str(caught.value)) < 300
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)  # it crosses between processes


@pytest.mark.parametrize(
    ("text", "repaired"),
    [
        ("Equals(RadiusOf(Cirlce(O)),4)", "Equals(RadiusOf(Circle(O)),4)"),
        ("Parallel(Line(A,B),Line(C,D", "Parallel(Line(A,B),Line(C,D))"),
        ("Triangle(A,B,C)))", "Triangle(A,B,C)"),
        ("Tangent(Line(A,B),Circle(O)) at Point(B)", "Tangent(Line(A,B),Circle(O))"),
    ],
)
def test_repairs_come_with_a_warning(text, repaired):
    assert read_literals([text]) == ([parse_literal(repaired)], [f"read {text} as {repaired}"])


@pytest.mark.parametrize("text", ["Equals(x,3)+2)", "Equals(LengthOf(Line(A,B),5)", "Equals(x,2(y+1", "Wibble(A)"])
def test_what_needs_a_guess_is_set_aside(text):
    literals, warnings = read_literals([text, " ", "Find(x)."])
    assert literals == [parse_literal("Find(x)")]
    assert len(warnings) == 1 and warnings[0].startswith("set aside")


@pytest.mark.parametrize("goal", ["Find(AreaOf(Cirle(O)))", "Fnd(x)", "Find(x", "Find()", "find x"])
def test_a_damaged_goal_raises(goal):
    with pytest.raises(LanguageError, match="the goal cannot be read"):
        read_literals(["Triangle(A,B,C)", goal])


def test_a_point_in_both_cases_gets_a_warning():
    _, warnings = read_literals(["Triangle(A,B,C)", "Equals(LengthOf(Line(a,B)),c)"])
    assert warnings == ["a and A are read as two points: letter case matters"]


def test_points_named_only_in_literals_count_toward_the_limit():
    with pytest.raises(LanguageError, match="201 points, over the limit of 200"):
        read_literals(f"Triangle(A{n},B{n},C{n})" for n in range(67))


def test_a_shape_is_seen_through_its_adjectives():
    area = parse_expression("AreaOf(Blue(Right(Triangle(A,B,C))))")
    shape = argument_of(area, "AreaOf")
    assert argument_of(area, "LengthOf") == area
    assert show(unwrap(shape)) == "Triangle(A,B,C)"
    assert (head(shape), names(shape), adjectives(shape)) == ("Triangle", ("A", "B", "C"), {"Blue", "Right"})
    assert (head("x"), names("x"), adjectives("x")) == ("", (), set())


def test_rewriting_reaches_every_part():
    renamed = rewrite(
        parse_literal("Equals(LengthOf(Line(A,B)),2x)"), lambda node: {"A": "P", "x": "y"}.get(node, node)
    )
    assert show(renamed) == "Equals(LengthOf(Line(P,B)),2y)"
