"""Saved solutions: JSON loads back whole, and users' text stays text in every format."""

import json
import re
import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction
from html import unescape
from pathlib import Path

import pytest

import geokit
from geokit import Solution
from geokit.cli import main
from geokit.engine import Proof, ProofLine, Relation, length, sqrt
from geokit.engine.model.configuration import Configuration
from geokit.export import from_json, to_json, to_latex, to_markdown

BUILTIN = {problem.id: problem for problem in geokit.load_builtin()}
VERSION_1 = Path(__file__).parent / "data" / "solution-v1.json"
AWKWARD = r"1. <b>x</b> *y* _z_ [a](b) `c` | 100% & $5$ #1 ~ ^ \textbf{d} } www.example.org é 中"


@pytest.fixture(scope="module")
def solution():
    return geokit.solve(BUILTIN["missing-leg"])


@pytest.fixture(scope="module")
def awkward():
    literals = ("Perpendicular(Line(A',point_1),Line(point_1,C))", "Equals(Line(A',point_1),3)")
    literals += ("Equals(Line(point_1,C),5)", "Find(LengthOf(Line(A',C)))")
    solution = geokit.solve(geokit.Problem(id=AWKWARD, literals=literals, text=AWKWARD))
    assert solution.status == "solved"
    return replace(solution, message=AWKWARD)


@pytest.fixture(scope="module")
def ambiguous():
    """One case proved, and one only measured."""
    text = "B lies on segment AC. AB = 5 and BC = 3. Find AC."
    figure = Configuration({"A": 0j, "B": 5 + 0j, "C": 8 + 0j}, {})
    proved = replace(geokit.solve(text), case="B lies between A and C", configuration=figure)
    measured = Solution(None, "unsolved", message="AC is unknown", estimate=2.25, case=AWKWARD, configuration=figure)
    return Solution("line", "ambiguous", message="two figures fit", problem=proved.problem, answers=(proved, measured))


def test_a_result_lists_each_case_and_gives_an_estimate_no_value(ambiguous, solution):
    assert json.loads(json.dumps(ambiguous.to_result()))["answers"] == [
        {"value": 8, "exact": "8", "case": "B lies between A and C"},
        {"value": None, "exact": None, "case": AWKWARD, "estimate": 2.25},
    ]
    assert {"value": None, "estimate": 2.25}.items() <= ambiguous.answers[1].to_result().items()
    assert {"answers": [], "estimate": None}.items() <= solution.to_result().items()


def shown(solution, form, folder):
    if form == "text":
        return str(solution)
    if form == "notebook":
        return solution._repr_mimebundle_()["text/html"]
    solution.save(folder / f"page{form}")
    return (folder / f"page{form}").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("form", "figure"),
    [("text", None), ("notebook", "<img"), (".md", ".svg)"), (".tex", r"\begin{tikz"), (".html", "<svg")],
)
def test_every_form_shows_the_cases_and_marks_an_estimate(ambiguous, form, figure, tmp_path):
    opening, first, second = re.split(r"Case \d: ", shown(ambiguous, form, tmp_path))
    assert "two figures fit" in opening and first.count("B lies between A and C") == 1
    assert "AC = 8" in first and "segment addition" in first and "not proved" not in first
    assert re.search("Estimate, not proved.*about 2.25", second) and "Answer" not in second
    assert form == "text" or "<b>x</b>" not in second
    assert form == "text" or [part.count(figure) for part in (opening, first, second)] == [0, 1, 1]
    assert re.search("Case:.* ?B lies between A and C", shown(ambiguous.answers[0], form, tmp_path))


def test_cases_and_relations_between_any_values_load_back(ambiguous, solution):
    side = length("A", "B")
    relations = [Relation("less", (Fraction(1, 3), 2 * side + sqrt(2))), Relation("at most", (side, 2.5))]
    relations.append(Relation("whole", (side / 3,)))
    lines = tuple(ProofLine(relation, "given", "given") for relation in relations)
    figure = Configuration({"O": 0.1 - 2j}, {"O": 1 / 3}, (1, 0), "rounded")
    for stored in (ambiguous, replace(solution, proof=Proof(lines), configuration=figure)):
        assert from_json(to_json(stored)) == stored
    with pytest.raises(ValueError, match="'configuration' has a number that is not finite"):
        from_json(to_json(stored).replace("0.1, -2.0", "NaN, 0"))


def test_json_loads_back_whole(awkward):
    solutions = [geokit.solve(problem) for problem in list(BUILTIN.values())[::3]]
    solutions += [geokit.solve({"literals": ["Find(x)"]}), geokit.solve({"points": 3}), awkward]
    for solution in [*solutions, replace(solutions[0], alternatives=(solutions[1],))]:
        loaded = from_json(to_json(solution))
        assert loaded == solution
        assert str(loaded) == str(solution)


def test_a_loaded_proof_can_be_checked_and_an_edited_one_fails(solution, tmp_path):
    solution.save(path := tmp_path / "new" / "leg.JSON")
    assert geokit.check(Solution.load(path))
    data = json.loads(path.read_bytes())
    data["proof"][0]["statement"]["equation"][1] += 1
    path.write_text(json.dumps(data), encoding="utf-16")
    assert geokit.check(Solution.load(path)).line == 1


def test_version_1_still_opens():
    stored = Solution.load(VERSION_1)
    assert (stored.id, stored.exact, stored.theorems[0]) == ("version-1", "9*sqrt(2)/2", "pythagoras")
    assert stored.proof.lines[-1].text == "x = 9√2/2 ≈ 6.36"
    assert geokit.check(stored)
    old = json.loads(VERSION_1.read_bytes())
    (other,) = from_json(json.dumps(old | {"alternatives": [old]})).alternatives
    assert (other.answers, other.estimate, other.case, other.configuration) == ((), None, "", None)
    assert other == stored and json.loads(to_json(stored))["version"] == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 3', "newer geokit .format version 3.: upgrade"),
        ('"format": "geokit-solution",', "", "'format' is missing"),
        ('"status": "solved",', "", "'status' is missing"),
        ('"premises": []', '"premises": ["one"]', "'premises' has the wrong type"),
        ('"quantity"', '"amount"', "cannot have the fields amount"),
        ('"names": ["A", "B"]', '"names": []', "damaged"),
        ("]\n}", "", "damaged"),
        ('"alternatives": []', '"alternatives": ' + "[" * 100_000, "damaged"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_cause(old, new, cause, tmp_path):
    text = VERSION_1.read_text(encoding="utf-8")
    assert old in text
    (path := tmp_path / "bad.json").write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=f"bad.json .*{cause}"):
        Solution.load(path)


def test_markdown_has_the_proof_and_a_figure_beside_it(solution, tmp_path):
    solution.save(tmp_path / "my leg.md")
    page = (tmp_path / "my leg.md").read_text(encoding="utf-8")
    assert "| 5 | PQ = 4√6 ≈ 9.8 | solving (2, 3, 4): 10² + PQ² = 14²; " in page
    assert "(my%20leg.figure.svg)" in page
    assert "<svg" in (tmp_path / "my leg.figure.svg").read_text(encoding="utf-8")


def test_text_stays_text_in_markdown(awkward):
    mistune = pytest.importorskip("mistune")
    html = mistune.create_markdown(escape=False, plugins=["table", "strikethrough", "url", "math"])(
        to_markdown(awkward)
    )
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "p", "strong", "table", "thead", "tbody", "tr", "th", "td"}
    assert unescape(html).count(AWKWARD) == 2  # the id and the text; a warning is not for students


def test_text_stays_text_in_html(awkward, tmp_path):
    awkward.save(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "<b>x</b>" not in page
    assert AWKWARD in unescape(page)
    assert "<svg" in page


def test_latex_sets_formulas_and_keeps_text_as_text(awkward):
    assert r"\frac{BC}{AB}" in to_latex(geokit.solve(BUILTIN["height-of-a-mast"]))
    page = to_latex(awkward)
    assert r"100\% \& \$5\$ \#1" in page
    assert r"\textbackslash{}textbf\{d\} \}" in page
    assert r"\sqrt{34}" in page
    assert not re.search(r"[^\\}]_", page)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(awkward, ambiguous, tmp_path):
    for solution in (awkward, ambiguous, geokit.solve({"id": "[bad]", "literals": ["Find(", "*"]})):
        solution.save(tmp_path / "page.tex")
        command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "page.tex"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert run.returncode == 0, run.stdout[-800:]


@pytest.mark.parametrize("suffix", [".json", ".md", ".tex", ".html"])
@pytest.mark.parametrize("problem", [{"literals": ["Find(x)"]}, {"literals": ["Find("]}, {"points": 3}])
def test_a_problem_without_an_answer_is_saved_with_the_cause(problem, suffix, tmp_path):
    solution = geokit.solve(problem)
    solution.save(path := tmp_path / f"page{suffix}")
    assert solution.status in path.read_text(encoding="utf-8").lower()


def test_an_unknown_suffix_is_refused(solution, tmp_path):
    with pytest.raises(ValueError, match=r"\.json, \.md, \.tex, \.html"):
        solution.save(tmp_path / "leg.docx")
    assert not list(tmp_path.iterdir())


def test_the_command_gives_every_solution_a_file_of_its_own(tmp_path, capsys):
    ids = ["../up", "same", "Same", "same-2", None]
    problems = [{"id": name, "literals": [f"Equals(x,{n})", "Find(x)"]} for n, name in enumerate(ids)]
    (given := tmp_path / "problems.json").write_text(json.dumps(problems))
    assert main(["solve", str(given), "--json", "--export", str(tmp_path / "out" / "{id}.json")]) == 0
    assert len(capsys.readouterr().out.splitlines()) == len(ids)
    saved = {path.stem: Solution.load(path).value for path in (tmp_path / "out").iterdir()}
    assert saved == {"_up": 0, "same": 1, "Same-2": 2, "same-2-2": 3, "5": 4}

    assert main(["solve", str(given), "--export", str(given)]) == 2
    assert "is an input" in capsys.readouterr().err
    assert json.loads(given.read_text()) == problems
