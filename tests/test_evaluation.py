import json

import pytest

import geokit
from geokit.datasets.geometry3k import Case
from geokit.evaluation import Evaluation, evaluate, matches_key, nearest_is_key
from geokit.problem import Problem


def asking(value, answer, *categories):
    """A problem whose solution is `value`, or that has none."""
    literals = ("Find(x)", f"Equals({'y' if value is None else 'x'},{value or 1})")
    return Case(Problem(id=f"<{value}>", literals=literals, choices=(10, 20, 30, "all"), answer=answer), categories)


CASES = [asking(10, 10, "Angle", "Line"), asking(22, 20, "Angle"), asking(30, 10, "Area"), asking(None, 10, "Area")]


@pytest.mark.parametrize(
    ("key", "value", "whole_units", "nearest", "strict"),
    [
        (100, 100.9, False, True, True),
        (100, 101.1, False, True, False),
        (0.3, 0.34, False, True, True),
        (0.33, 0.34, False, True, False),
        (7, 7.4, False, True, False),
        (7, 7.4, True, True, True),
        (0, 0, False, True, True),
        (499, 499.5, False, False, False),
        (7, float("nan"), False, False, False),
        ("all", 7, False, False, False),
    ],
)
def test_when_an_answer_counts(key, value, whole_units, nearest, strict):
    problem = Problem(choices=(key, 500, "none"), answer=key)
    assert nearest_is_key(problem, value) == nearest
    assert matches_key(problem, value, whole_units=whole_units) == strict


def test_measures_overall_and_by_category():
    evaluation = evaluate(CASES)
    rows = {"All": evaluation.measures} | evaluation.by_category
    assert {name: (row["n"], row["strict"], row["choice"], row["wrong"]) for name, row in rows.items()} == {
        "All": (4, 25, 56.2, 50),
        "Angle": (2, 50, 100, 50),
        "Area": (2, 0, 12.5, 50),
        "Line": (1, 100, 100, 0),
    }
    assert [miss.id for miss in evaluation.misses] == ["<22>", "<30>", "<None>"]
    assert "56.2" in str(evaluation) and "<td>56.2</td>" in evaluation._repr_html_()


def test_results_load_back_and_other_files_are_refused(tmp_path):
    evaluation, path = evaluate(CASES), tmp_path / "new" / "results.json"
    evaluation.save(path)
    assert Evaluation.load(path) == evaluation
    evaluation.save(path, messages=False)
    assert evaluation.results[3].message and not Evaluation.load(path).results[3].message
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 2}))
    with pytest.raises(ValueError, match="newer geokit"):
        Evaluation.load(path)
    path.write_text('{"format": "geokit-evalu')
    with pytest.raises(ValueError, match="run the evaluation again"):
        Evaluation.load(path)


def test_an_interrupted_run_resumes_and_the_solver_sees_no_key(tmp_path, monkeypatch):
    solve, seen = geokit.solve, []

    def interrupted_once(problem, **options):
        seen.append(problem)
        if len(seen) == 3:
            raise KeyboardInterrupt
        return solve(problem, **options)

    monkeypatch.setattr("geokit.solver.solve", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        evaluate(CASES, checkpoints=tmp_path)
    assert [result.value for result in evaluate(CASES, checkpoints=tmp_path).results] == [10, 22, 30, None]
    assert len(seen) == 5 and not list(tmp_path.iterdir())
    assert {(problem.id, problem.choices, problem.answer) for problem in seen} == {(None, (), None)}


def test_jobs_change_no_result():
    one, two = (evaluate(every=12, strategy="random", seed=3, jobs=jobs).results for jobs in (1, 2))
    assert [(r.id, r.value, r.theorems, r.tried) for r in one] == [(r.id, r.value, r.theorems, r.tried) for r in two]


@pytest.mark.parametrize(
    ("problems", "message"),
    [("valid", "is not a file"), ("val:picture", "unknown inputs"), ([Problem()], "no problem has an 'answer'")],
)
def test_what_cannot_be_evaluated(problems, message):
    with pytest.raises(ValueError, match=message):
        evaluate(problems)
