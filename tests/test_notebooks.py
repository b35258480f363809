"""The course's conventions. `make test` also runs each notebook under nbval."""

import json
from pathlib import Path

import pytest

from geokit.notebook import builtin, one_of, source, table, within

PATHS = sorted((Path(__file__).parent.parent / "notebooks").glob("[0-9]*.ipynb"))
every_notebook = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in json.loads(path.read_text("utf-8"))["cells"] if cell["cell_type"] == kind]


def test_they_are_numbered_from_00():
    assert [path.name[:2] for path in PATHS] == [f"{number:02}" for number in range(9)]


@every_notebook
def test_is_a_lesson_with_stored_outputs(path):
    prose = ["".join(cell["source"]) for cell in cells(path, "markdown")]
    assert "You will learn" in prose[0] and "Things to try" in prose[-1]
    assert all(cell["execution_count"] for cell in cells(path, "code")), "run: make notebooks"
    assert path.stat().st_size <= 600_000


@every_notebook
def test_rejects_a_bad_parameter(path):
    parameters, checks = cells(path, "code")[:2]
    assert parameters["metadata"]["tags"] == ["parameters"]
    defaults = {}
    exec("".join(parameters["source"]), {}, defaults)
    name = next(iter(defaults))
    with pytest.raises(ValueError, match=name):
        exec("".join(checks["source"]), defaults | {name: " "})


def test_parameter_checks_say_what_would_do():
    with pytest.raises(ValueError, match="'ladder'"):
        builtin("lader")
    with pytest.raises(ValueError, match="'a', 'b'"):
        one_of("letter", "c", "ab")
    for bad in (2.5, True, "3", 11):
        with pytest.raises(ValueError, match="whole number from 1 to 10"):
            within("beam", bad, 1, 10)


def test_tables_keep_text_as_text_and_source_is_real():
    assert r"| a\|b \<i\> | 0.50 |" in table([{"name": "a|b <i>", "share": 0.5}])._repr_markdown_()
    assert "def within(" in source(within)._repr_markdown_()
