"""Right submissions earn full marks, and wrong or cheating ones do not.

Most run in this process, which is quick. benchmarks/assignments.py puts the same ones through `nbgrader autograde`.
"""

import math
import re
import sys
from contextlib import suppress

import pytest
from grading import (
    NAMES,
    Submission,
    autograde,
    errors_in,
    handout,
    id_of,
    is_check,
    lost,
    new_course,
    source,
    submissions,
)
from nbformat import read

import geokit
from geokit.notebook import without

SAMPLES = [sample for name in NAMES for sample in submissions(name)]
RIGHT = [sample for sample in SAMPLES if not sample.loses]
WRONG = [sample for sample in SAMPLES if sample.loses]
every_assignment = pytest.mark.parametrize("name", NAMES)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return new_course(tmp_path_factory.mktemp("course"))


def code_of(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def failures(notebook, checks):
    """The errors of these checks. The other checks are left out, for speed."""
    errors = errors_in(cell for cell in notebook.cells if not is_check(cell) or id_of(cell) in checks)
    return {check: error for check, error in errors.items() if check in checks}


@every_assignment
def test_it_has_a_right_sample_five_wrong_ones_and_hidden_tests_in_every_check(name):
    wrong = [sample for sample in WRONG if sample.assignment == name]
    assert len(wrong) >= 5 and any(sample.hidden for sample in wrong)
    assert any(sample.assignment == name for sample in RIGHT)
    assert all("BEGIN HIDDEN TESTS" in cell.source for cell in source(name).cells if is_check(cell))


@every_assignment
def test_the_model_answer_passes_and_any_cell_prints_the_same_when_run_again(name, capsys):
    cells, names = code_of(Submission(name, "model").notebook(hidden_tests=True)), {}

    def printed(cell):
        exec(cell.source, names)
        return capsys.readouterr().out

    first = [printed(cell) for cell in cells]
    again = [printed(cell) for cell in reversed(cells)]
    assert any(first) and first == again[::-1]


def test_students_get_different_numbers(capsys):
    printed = []
    for student in ("Ada", "Bo", "Ada"):
        failures(Submission("1_formalise", "model", student=student).notebook(), [])
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[2] != printed[1]


@every_assignment
def test_the_blank_version_fails_every_check_for_want_of_an_answer(name):
    blank = handout(name)
    checks = [id_of(cell) for cell in blank.cells if is_check(cell)]
    errors = failures(blank, checks)
    assert {check: type(error) for check, error in errors.items()} == dict.fromkeys(checks, NotImplementedError)
    assert not any(re.search("SOLUTION|HIDDEN|Model answer", cell.source) for cell in blank.cells)


@pytest.mark.filterwarnings("ignore:a harmless warning")
@pytest.mark.parametrize("sample", RIGHT, ids=str)
def test_a_different_right_submission_passes(sample):
    assert errors_in(sample.notebook(hidden_tests=True).cells) == {}


@pytest.mark.parametrize("sample", WRONG, ids=str)
def test_a_wrong_submission_fails_and_is_told_why(sample):
    errors = failures(sample.notebook(hidden_tests=True), sample.loses)
    assert list(errors) == sample.loses
    first = errors[sample.loses[0]]
    assert isinstance(first, AssertionError) and sample.says in str(first)
    if sample.hidden:
        assert failures(sample.notebook(), sample.loses) == {}


def test_the_beam_search_works_as_a_strategy():
    names = {}
    for cell in code_of(Submission("4_beam_search", "model").notebook()):
        exec(cell.source, names)
    shown = repr(names["compare"]([1], temperature=0.1, penalty=2, model="untrained"))
    yours, library = re.findall(r"\| 1 \| 10 \| (\d+) \|", shown)
    assert yours == library, "the model answer says that both are greedy at width 1"


@every_assignment
def test_the_written_question_has_rubrics_that_add_up_to_its_marks(name):
    *_, question, answer = source(name).cells
    for cell in (question, answer):
        marks = re.findall(r"^\| (\d+) \|", cell.source, re.M)
        assert sum(map(int, marks)) == answer.metadata.nbgrader.points


@every_assignment
def test_the_handout_is_what_nbgrader_makes(name, course):
    made = read(course / "release" / name / f"{name}.ipynb", as_version=4)
    assert made.cells == handout(name).cells, "run: make assignments"


def test_nbgrader_forgives_a_warning_and_restores_the_hidden_tests_of_an_emptied_check(course):
    name = "4_beam_search"
    right = next(sample for sample in RIGHT if sample.assignment == name)
    assert "warnings.warn" in right.answers["search"]
    wrong = next(sample for sample in WRONG if sample.assignment == name and sample.hidden)
    edited = wrong.notebook()
    for cell in filter(is_check, edited.cells):
        cell.source = "pass"
    marks = autograde(course, name, {"right": right.notebook(), "wrong": edited})
    assert lost(marks["right"]) == [] and lost(marks["wrong"]) == wrong.loses


def test_without_sees_a_call_by_any_name_even_if_its_error_is_caught():
    alias = geokit.solve
    with pytest.raises(AssertionError, match=r"calls geokit\.solver"), without("geokit.solver"), suppress(ValueError):
        alias("Find x.", tries=-1)
    with pytest.raises(AssertionError, match=r"calls math\.dist"), without(math.dist):
        math.dist((0, 0), (3, 4))


def test_without_allows_imports_and_other_calls_and_then_stops_watching(tmp_path, monkeypatch):
    (tmp_path / "ready_made.py").write_text("def answer():\n    return 42\n\nANSWER = answer()\n")
    monkeypatch.syspath_prepend(tmp_path)
    before = sys.getprofile()
    with without("ready_made", "mat", math.dist):
        import ready_made

        assert math.hypot(3, 4) == 5
    assert sys.getprofile() is before
    with pytest.raises(AssertionError, match="calls ready_made"), without("ready_made"):
        ready_made.answer()
