"""A user's own fields come back on results, no solver sees them, and results go to pandas."""

import csv
import json
import math
import sys

import numpy as np
import pytest

import geokit
from geokit import Problem, Solution
from geokit.cli import main
from geokit.evaluation import Evaluation
from geokit.evaluation.comparison import Comparison, compare
from geokit.tables import Table

EXTRA = {"school": "North", "year": 9, "status": "draft", "tags": ["a", 1]}
GOOD = {"id": "p", "text": "In triangle ABC, AB = 6, BC = 8 and angle B = 90. Find AC.", "answer": 10} | EXTRA


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_they_come_back_and_no_solver_sees_them(tmp_path):
    seen = []
    geokit.solve(GOOD, strategy=lambda search: seen.append(search.problem.extra))
    assert seen and not any(seen)
    solution = geokit.solve(GOOD)
    assert (solution.status, solution.message, solution.extra) == ("solved", "", EXTRA)
    solution.save(tmp_path / "p.json")
    assert Solution.load(tmp_path / "p.json").extra == EXTRA
    assert Problem.from_dict(Problem.from_dict(GOOD).to_dict()).extra == EXTRA
    assert geokit.solve(GOOD | {"points": 7}).extra == EXTRA


def test_through_the_command_even_for_a_bad_problem(tmp_path, capsys):
    path = tmp_path / "problems.jsonl"
    path.write_text("\n".join(map(json.dumps, [GOOD, GOOD | {"points": 7}, GOOD | {"year": math.nan}])))
    assert main(["solve", "--json", str(path), "--export", str(tmp_path / "out.csv")]) == 2
    results = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [result["status"] for result in results] == ["solved", "invalid", "solved"]
    assert [result["extra"] for result in results] == [EXTRA, EXTRA, EXTRA | {"year": None}]
    assert json.loads(rows_of(tmp_path / "out.csv")[1]["extra"]) == EXTRA


def test_from_a_sheet_to_a_sheet(tmp_path):
    path = tmp_path / "homework.csv"
    path.write_text("Question,Answer,Topic,Set by\nA square has side 3. Find its area.,9,area,=A1\n")
    evaluation = geokit.evaluate(path)
    evaluation.save(tmp_path / "scores.csv")
    (row,) = rows_of(tmp_path / "scores.csv")
    assert (row["strict"], row["Topic"], row["Set by"]) == ("True", "area", "'=A1")
    evaluation.save(tmp_path / "scores.json")
    assert Evaluation.load(tmp_path / "scores.json").results[0].extra == {"Topic": "area", "Set by": "=A1"}


@pytest.mark.parametrize(
    ("fields", "warns"),
    [
        ({"anwser": 3}, True),
        ({"givens": ["AB = AC"]}, True),
        ({"also": "ABCD is a square"}, True),
        ({"source": "a book of mine"}, False),
        ({"fold": 3}, False),
        ({"extra": {"also": "ABCD is a square", "anwser": 3}}, False),
    ],
)
def test_what_may_be_a_slip_still_gets_a_warning(fields, warns):
    assert bool(Problem.from_dict(fields).warnings) == warns


def test_any_python_value_can_be_stored_but_not_endless_nesting():
    assert Problem(extra={"n": np.int64(3), 4: (1, np.float32(0.5))}).extra == {"n": 3, "4": [1, 0.5]}
    loop = []
    loop.append(loop)
    solution = geokit.solve(GOOD | {"loop": loop})
    assert solution.status == "invalid" and "nested" in solution.message


def test_results_go_to_pandas(tmp_path):
    problems = [Problem.from_dict(GOOD), Problem.from_dict(GOOD | {"answer": 11, "school": "South"})]
    frame = geokit.evaluate(problems).to_pandas()
    assert frame.groupby("school").wrong.mean().to_dict() == {"North": 0, "South": 1}
    assert (frame.status[0], frame["extra.status"][0]) == ("solved", "draft")
    compare(problems, contenders={"chance": {"strategy": "random"}}, seeds=[4, 7]).save(tmp_path / "race.json")
    frame = Comparison.load(tmp_path / "race.json").to_pandas()
    assert frame[frame.strict][["seed", "school"]].values.tolist() == [[4, "North"], [7, "North"]]
    assert (frame.work > 0).all()


def test_a_tables_figures_become_numbers(monkeypatch):
    table = Table(["Name", "Gain", "Time"], [["7", "**−2.5 ± 1.0**", "1,602"], ["b", "3.0", "–"]])
    frame = table.to_pandas()
    assert frame.iloc[0].to_dict() == {"Name": "7", "Gain": -2.5, "Gain ±": 1.0, "Time": 1602}
    assert math.isnan(frame.Time[1])
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ModuleNotFoundError, match="research"):
        table.to_pandas()
