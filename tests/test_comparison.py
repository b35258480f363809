"""The comparison at equal tries must say what separate capped evaluations would."""

import json
import math

import pytest

import geokit
from geokit.cli import main
from geokit.evaluation.comparison import Comparison, compare

FREE = geokit.Problem(id="free", literals=("Equals(2x,6)", "Find(x)"), answer=3)
WRONG_KEY = geokit.Problem(id="wrong", literals=("Equals(2x,6)", "Find(x)"), answer=4, choices=(3, 4))
BROKEN = geokit.Problem(id="broken", literals=("Find(",), answer=1)
PROBLEMS = [*geokit.load_builtin()[::8], FREE, WRONG_KEY, BROKEN]
PLAIN = {"low": {"strategy": "low-first"}, "random": {"strategy": "random"}}


@pytest.mark.parametrize(
    "options",
    [{"strategy": "exhaustive"}, {"strategy": "dqn", "beam": 2}, {"strategy": "gan", "first": [["pythagoras"]]}],
)
@pytest.mark.parametrize("fallback", [None, "low-first"])
def test_one_run_gives_every_cap(options, fallback):
    comparison = compare(PROBLEMS, contenders={"one": options}, seeds=[0], tries=40, fallback=fallback)
    for tries in (0, 2, 12, 40):
        expected = geokit.evaluate(PROBLEMS, tries=tries, fallback=fallback, **options).measures
        for measure in ("strict", "choice"):
            assert comparison.accuracy("one", tries, measure=measure).mean == pytest.approx(expected[measure], abs=0.06)


def test_intervals_on_a_worked_example():
    right, late = [1, 2], [9, 2]
    runs = {"a": [[right, right, late, None], [right, None, late, [1, 0]]], "b": [[right, None, None, None]]}
    comparison = Comparison({"seeds": [0, 1], "tries": None}, list("pqrs"), runs)
    # Averaged over the seeds, a scores 1, 1/2, 1 and 0, with variance 11/48. Its seeds score 75% and 50%.
    assert comparison.accuracy("a") == pytest.approx((62.5, 196 * math.sqrt(11 / 48) / 2, 25 / math.sqrt(2)))
    assert comparison.accuracy("a", 8).mean == 37.5
    assert comparison.difference("a", "b")[:2] == pytest.approx((37.5, 196 * math.sqrt(11 / 48) / 2))
    assert comparison.difference("a", "a") == (0, 0, 0)
    with pytest.raises(ValueError, match="no 'strict' of 'c'"):
        comparison.accuracy("c")


def test_seeds_differ_and_jobs_change_nothing(tmp_path):
    comparison = compare(PROBLEMS, contenders=PLAIN, seeds=[0, 1])
    assert len(comparison.runs["low"]) == 1
    assert comparison.runs["random"][0] != comparison.runs["random"][1]
    assert compare(PROBLEMS, contenders=PLAIN, seeds=[0, 1], jobs=2, checkpoints=tmp_path) == comparison


def test_the_command_and_its_file(tmp_path, capsys):
    path = tmp_path / "comparison.json"
    assert main(["compare", "--every", "20", "--tries", "30", "--only", "cer", "random", "--out", str(path)]) == 0
    assert str(Comparison.load(path)) in capsys.readouterr().out
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 99}))
    with pytest.raises(ValueError, match="newer"):
        Comparison.load(path)
    path.write_text("{")
    with pytest.raises(ValueError, match="damaged"):
        Comparison.load(path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seeds": [1, 1]}, "seeds"),
        ({"contenders": {"x": {"strategy": "cre"}}}, "unknown strategy"),
        ({"contenders": {"x": {"strategy": "random", "beam": 2}}}, "beam"),
    ],
)
def test_bad_settings_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        compare(PROBLEMS, **options)


def test_an_interval_over_seeds_uses_students_t():
    solved = [1, 2]
    runs = {"a": [[solved] * count + [None] * (10 - count) for count in (5, 6, 7)], "b": [[solved] * 4 + [None] * 6]}
    comparison = Comparison({"seeds": [0, 1, 2], "tries": None}, list("abcdefghij"), runs)
    assert comparison.difference("a", "b", over="seeds") == pytest.approx((20, 4.30 * 10 / math.sqrt(3), 10))
    assert str(comparison.accuracy("b", over="seeds")) == "40.0"


def test_each_seed_may_have_an_agent_of_its_own():
    agents = {"both": {"models": ["dqn", "untrained"]}, "trained": {"model": "dqn"}, "not": {"model": "untrained"}}
    contenders = {label: {"strategy": "dqn", "beam": 1, **options} for label, options in agents.items()}
    runs = compare(PROBLEMS[:4], contenders=contenders, tries=10).runs
    assert runs["both"] == runs["trained"] + runs["not"] and runs["trained"] != runs["not"]
