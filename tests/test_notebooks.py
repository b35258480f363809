"""The course's conventions. `make test` also runs each notebook under nbval."""

import ast
import json
import re
from pathlib import Path

import pytest

from geokit.notebook import builtin, one_of, source, table, within

PATHS = sorted((Path(__file__).parent.parent / "notebooks").glob("[0-9]*.ipynb"))
every_notebook = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
GLOSSARY = PATHS[0].with_name("glossary.md")


def cells(path, kind):
    return [cell for cell in json.loads(path.read_text("utf-8"))["cells"] if cell["cell_type"] == kind]


def test_they_are_numbered_from_00():
    assert [path.name[:2] for path in PATHS] == [f"{number:02}" for number in range(11)]


@every_notebook
def test_is_a_lesson_with_stored_outputs(path):
    prose = ["".join(cell["source"]) for cell in cells(path, "markdown")]
    assert "You will learn" in prose[0] and "Things to try" in prose[-1]
    assert all(cell["execution_count"] for cell in cells(path, "code")), "run: make notebooks"
    assert path.stat().st_size <= 600_000


@every_notebook
def test_is_a_whole_lesson_whose_terms_are_in_the_glossary(path):
    prose = ["".join(cell["source"]) for cell in cells(path, "markdown")]
    assert "This notebook assumes" in prose[0] and "(glossary.md)" in prose[0]
    assert "<details>" in prose[-1] and "## References" in prose[-1]
    assert 1200 <= len(re.findall(r"\S*[A-Za-z]\S*", " ".join(prose))) <= 2000

    glossary = GLOSSARY.read_text("utf-8").lower()
    entries = re.findall(r"^- \*\*(.+?)\*\*", glossary, re.M)
    known = {entry + ending for entry in entries for ending in ("", "s")}
    terms = re.findall(r"\*\*([^*]+)\*\*", " ".join(prose[1:]))
    terms = {" ".join(term.lower().split()) for term in terms if not term.endswith(".")}
    assert terms and terms <= known


@pytest.mark.parametrize("path", [*PATHS, GLOSSARY], ids=lambda path: path.stem)
def test_links_within_the_course_lead_somewhere(path):
    for name in re.findall(r"\]\((\w+\.(?:ipynb|md))\)", path.read_text("utf-8")):
        assert path.with_name(name).is_file()


def run_cell(cell, names):
    """The text of the value that a cell ends with, if it does."""
    *statements, last = ast.parse("".join(cell["source"])).body
    if not isinstance(last, ast.Expr):
        statements.append(last)
    exec(compile(ast.Module(statements, []), "cell", "exec"), names)
    if isinstance(last, ast.Expr):
        return str(eval(compile(ast.Expression(last.value), "cell", "eval"), names))
    return ""


@pytest.mark.parametrize("path", PATHS[2:4], ids=lambda path: path.stem)
def test_a_cell_that_is_run_again_shows_the_same(path, capsys):
    names = {}
    for cell in cells(path, "code"):
        first, second = ((run_cell(cell, names), capsys.readouterr().out) for _ in range(2))
        assert first == second, "".join(cell["source"])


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
