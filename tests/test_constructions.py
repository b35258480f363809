"""AlphaGeometry's format: its constructions, its files, and what is said of a bad statement."""

import hashlib
import json

import pytest

import geokit
from geokit.cli import main
from geokit.datasets import alphageometry
from geokit.datasets.fetch import Source
from geokit.engine.constructions.catalogue import CONSTRUCTIONS
from geokit.engine.constructions.syntax import is_script
from geokit.engine.model.families import families
from geokit.export import from_json, to_json
from geokit.solver import prepare

TRIANGLE = "a b c = triangle a b c"
MIDLINE = f"{TRIANGLE}; m = midpoint m a b; n = midpoint n a c ? para m n b c"
# Points that are as a construction needs them, where any will not do.
SETTINGS = {
    "e5128": "p q = segment p q; r = on_tline r q p q; s = on_circle s r q",
    "2l1c": "p q r = triangle p q r; s = on_bline s p q",
}


def solved(text, **options):
    return geokit.solve({"constructions": text}, **{"seconds": 60} | options)


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_each_construction_gives_what_it_says(name):
    construction = CONSTRUCTIONS[name]
    old = iter("pqrstu")
    values = dict(zip(construction.new, "vwxyz")) | {"degrees": "-40"}
    call = " ".join(values.get(argument) or next(old) for argument in construction.arguments)
    setting = SETTINGS.get(name, "p = free p; q = free q; r = free r; s = free s; t = free t; u = free u")
    text = f"{setting}; {' '.join('vwxyz'[: len(construction.new)])} = {name} {call} ? cong p v q r"
    problem, _ = prepare(geokit.Problem(constructions=text))
    (family,) = families(problem, seed=1)
    assert len(family) > 5
    assert all(family.model.holds(given).all() for given, _ in family.reading.givens)


@pytest.mark.parametrize(
    "text",
    [
        MIDLINE,
        "a b c = triangle; m = midpoint a b; n = midpoint a c ? simtri a m n a b c",
        "a@0_0 b@4_0.5 c@1_3 = triangle a b c; d = parallelogram a b c d ? contri a b c c d a",
        f"{TRIANGLE}; o = circle o a b c; p = on_circle p o a; d = foot d p b c; e = foot e p c a; f = foot f p a b"
        " ? coll d e f",
        f"{TRIANGLE}; x y z g = centroid x y z g a b c ? coll c g z",
        f"{TRIANGLE}; x y z n = ninepoints x y z n a b c; h = foot h a b c ? cyclic x y z h",
        f"{TRIANGLE}; d = angle_bisector d b a c, on_line d b c ? eqratio d b d c a b a c",
        f"{TRIANGLE}; x y z i = excenter2 x y z i a b c ? cong a y a z",
        f"{TRIANGLE}; d e = square b a d e; f g = square a c f g ? perp d c g b",
        f"{TRIANGLE}; m = midpoint m a b; n = intersection_lp n a c m b c ? cong n a n c",
        "o a = segment o a; p = free p; s t = tangent s t p o a ? eqangle p s p o p o p t",
        "a b = segment a b; c = s_angle b a c 60, on_circle c a b; m = foot m c a b ? midp m a b",
    ],
)
def test_a_true_statement_is_proved_and_its_stored_proof_is_accepted(text):
    solution = solved(text)
    assert solution.status == "proved", solution.message
    assert geokit.check(from_json(to_json(solution))).extent == "figures"


def test_a_false_statement_is_refuted_with_its_measures():
    solution = solved(MIDLINE.replace("para", "cong"))
    m, n, b, c = (solution.configuration.points[name] for name in "MNBC")
    assert solution.status == "refuted"
    assert f"MN = {abs(m - n):.5g} and BC = {abs(b - c):.5g}" in solution.message
    assert geokit.check(solution).extent == "counterexample"


def test_the_goal_picks_between_two_solutions_and_the_result_says_so():
    solution = solved(f"{TRIANGLE}; d = on_pline d a b c, eqdistance d a b c ? para a b c d")
    assert solution.status == "proved"
    assert "the goal picked" in solution.message
    assert geokit.check(solution)
    assert "picked" not in solved(MIDLINE).message


@pytest.mark.parametrize("degrees", [45, -45])
def test_a_shape_may_go_either_way_round(degrees):
    solution = solved(f"a b c d = isquare a b c d; e = s_angle b a e {degrees} ? coll a e c")
    assert solution.status == "proved"


def test_a_name_that_a_literal_would_misread_is_changed():
    solution = solved("a a1 a_b = triangle a a1 a_b; m = midpoint m a1 a_b ? cong m a1 m a_b")
    assert solution.status == "proved"
    assert "a_b is written A2" in solution.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TRIANGLE, "no goal"),
        (f"{TRIANGLE}; m = midpont m a b ? coll a b m", "“m = midpont m a b”: there is no construction 'midpont' (did"),
        (f"{TRIANGLE}; m = midpoint m a b c ? coll a b m", "midpoint takes 3 arguments"),
        (f"{TRIANGLE}; m = midpoint m a z ? coll a b m", "z is used before it is made"),
        (f"{TRIANGLE}; m = midpoint a b c ? coll a b m", "must be the clause's new points"),
        (f"{TRIANGLE}; a = midpoint a b c ? coll a b c", "a is made twice"),
        (f"{TRIANGLE}; m midpoint a b ? coll a b m", "a clause is new points"),
        (f"{TRIANGLE}; <b> = free ? coll a b c", "no name for a point"),
        (f"{TRIANGLE}; m = midpoint m a b, on_line m a c ? coll a b m", "two that each put it on a line or circle"),
        (f"{TRIANGLE}; m = s_angle a b m nan ? coll a b m", "not a number of degrees"),
        (f"{TRIANGLE} ? parallel a b a c", "there is no goal 'parallel' (did you mean 'para'?)"),
        (f"{TRIANGLE} ? perp a b c", "perp takes 4 points"),
        (f"{TRIANGLE} ? coll a b z", "z is never made"),
        (f"{TRIANGLE} ? perp a a b c", "Line(A,A)"),
        (
            f"{TRIANGLE}; x = on_pline x a b c, on_line x b c ? coll a b x",
            "“x = on_pline x a b c, on_line x b c” is imp",
        ),
        (
            f"{TRIANGLE}; x = intersection_ll x a b a c; y = free y ? coll a b x",
            "“x = intersection_ll x a b a c” is imp",
        ),
        (f"{TRIANGLE}; m = midpoint m a b; x y = tangent x y m a b ? coll a b x", "“x y = tangent x y m a b” is imp"),
        (f"{TRIANGLE}; d = free d; x y = e5128 x y a b c d ? coll a b x", "impossible"),
    ],
)
def test_a_bad_statement_is_named(text, cause):
    solution = solved(text)
    assert solution.status == "invalid"
    assert cause in solution.message


def test_a_statement_in_place_of_english_is_read_as_constructions():
    assert geokit.solve("a b c = triangle a b c; m = midpoint a b; n = midpoint a c ? para m n b c").status == "proved"
    assert "no goal" in geokit.solve("a b c = triangle; m = midpoint a b").message
    assert not any(map(is_script, ["m = midpoint of ab; ab = 8. am = ?", "x y = 3; x = 2. y = ?", "ABC = triangle;"]))


def test_constructions_take_no_other_givens():
    solution = geokit.solve({"constructions": MIDLINE, "literals": ["Equals(AB,AC)"]})
    assert (solution.status, "cannot go with other literals" in solution.message) == ("invalid", True)


def test_a_file_of_named_statements_is_read_as_it_is(tmp_path, capsys):
    path = tmp_path / "set.txt"
    path.write_text(
        f"first/one.gex\r\n{MIDLINE}\r\n\r\nsecond\r\n{TRIANGLE}; oops ? coll a b c\r\n{MIDLINE}\r\nlast\r\n"
    )
    assert main(["solve", "--json", str(path)]) == 2
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [result["status"] for result in results] == ["proved", "invalid", "proved", "invalid"]
    assert [result["id"] for result in results][:2] == ["first/one.gex", "second"]


def test_both_sets_are_fetched_and_evaluated(tmp_path, monkeypatch, capsys):
    content = f"true\n{MIDLINE}\nfalse\n{MIDLINE.replace('para', 'perp')}\n".encode()
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
    for name, source in list(alphageometry.SETS.items()):
        (tmp_path / source.name).write_bytes(content)
        monkeypatch.setitem(alphageometry.SETS, name, Source(source.path, blob))
    monkeypatch.setenv("GEOKIT_ALPHAGEOMETRY", str(tmp_path / "data"))
    with pytest.raises(alphageometry.DatasetError, match="geokit fetch imo"):
        geokit.evaluate("imo")
    assert main(["fetch", "jgex", "--mirror", str(tmp_path)]) == 0
    assert geokit.evaluate("jgex:odd").measures["strict"] == 100
    measures = geokit.evaluate("imo").measures
    assert (measures["strict"], measures["wrong"]) == (50, 50)
    assert main(["evaluate", "imo", "--misses", "--checkpoints", str(tmp_path)]) == 0
    assert "false: refuted" in capsys.readouterr().out


def test_a_statement_is_scored_by_its_key():
    keyed = [geokit.Problem.from_dict({"constructions": MIDLINE, "answer": key}) for key in (True, "false")]
    assert [result.strict for result in geokit.evaluate(keyed).results] == [True, False]
