"""The frozen deep sets, and the search that measured their depth."""

import csv
import runpy
from pathlib import Path

import pytest

import geokit
from geokit.cli import main
from geokit.datasets import deep, formalgeo, geometry3k
from geokit.datasets.geometry3k import Case
from geokit.evaluation.run import cases_of
from geokit.notebook import builtin

SCRIPT = Path(__file__).parent.parent / "scripts" / "freeze_deep.py"


def frozen():
    with deep.FROZEN.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def sources(monkeypatch):
    """Both data sets, with every problem replaced by one that is quick."""

    def source_cases(source, split):
        numbers = formalgeo.splits()[split] if source == "formalgeo" else geometry3k.SPLITS[split]
        return [Case(geokit.Problem(str(number), ("Equals(2x,6)", "Find(x)"), answer=3)) for number in numbers]

    monkeypatch.setattr(deep, "source_cases", source_cases)


@pytest.mark.parametrize("name", ["deep:val", "deep:test", "deep:test:formalgeo", "deep:val:geometry3k"])
def test_a_name_gives_the_frozen_problems_of_that_split_and_source(sources, name):
    rows = [row for row in frozen() if f"deep:{row['split']}:{row['source']}".startswith(name)]
    assert rows and [problem.id for problem in deep.load_deep(name)] == [f"{r['source']}-{r['id']}" for r in rows]


def test_results_are_reported_by_depth(sources, capsys):
    by_category = geokit.evaluate("deep:test").by_category
    fours = sum((row["split"], row["depth"]) == ("test", "4") for row in frozen())
    assert list(by_category) == list(deep.CATEGORIES) and by_category["Depth 4"]["n"] == fours
    assert main(["compare", "deep:test", "--only", "low-first"]) == 0
    assert f"Depth 4 ({fours})" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["deep", "deep:train", "deep:val:unigeo"])
def test_other_names_are_refused(name):
    with pytest.raises(ValueError, match="deep:val"):
        cases_of(name)


def test_depth_is_the_shortest_and_not_what_pruning_leaves():
    band_of = runpy.run_path(str(SCRIPT))["band_of"]
    assert band_of(Case(builtin("hourglass"))) == "3"
    overstated = builtin("shadow")
    assert len(geokit.solve(overstated, polish=False).theorems) >= 3
    assert band_of(Case(overstated)) == "shallow"
    assert band_of(Case(geokit.Problem(literals=("Equals(2x,6)", "Find(x)"), answer=4))) == "not solved"
