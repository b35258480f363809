"""Sample submissions for the assignments, and two ways to grade them: in this process, and by `nbgrader autograde`.

tests/data/submissions has a file for each assignment, with a table for each submission:

    answers.CELL  what the student wrote in place of that cell's stub. Other cells get the model answer
    slip          [cell, right, wrong]: the model answer, with some of its text replaced
    loses         the checks that fail, in order. None, for a right submission
    says          words in the first of those checks' error
    hidden        true if only hidden tests catch it
"""

import os
import re
import shutil
import subprocess
import sys
import textwrap
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook

ROOT = Path(__file__).parent.parent
NAMES = sorted(path.name for path in (ROOT / "teaching/source").iterdir())
SOLUTION = re.compile(r"^ *### BEGIN SOLUTION\n(.*?)\n *### END SOLUTION", re.S | re.M)
STUB = "    # YOUR CODE HERE\n    raise NotImplementedError()"


def source(assignment):
    return nbformat.read(ROOT / "teaching/source" / assignment / f"{assignment}.ipynb", as_version=4)


def handout(assignment):
    return nbformat.read(ROOT / "notebooks/assignments" / f"{assignment}.ipynb", as_version=4)


def id_of(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def is_check(cell):
    return cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("grade", False)


@dataclass
class Submission:
    assignment: str
    title: str
    answers: dict[str, str] = field(default_factory=dict)
    slip: list[str] = field(default_factory=list)
    loses: list[str] = field(default_factory=list)
    says: str = ""
    hidden: bool = False
    student: str = "Ada"

    def __str__(self):
        return f"{self.assignment[0]}-{re.sub(r'[^a-z0-9]+', '-', self.title.lower())}"

    def notebook(self, hidden_tests=False):
        """The handout, filled in. With `hidden_tests`, it is as nbgrader restores it for grading."""
        notebook = handout(self.assignment)
        assert set(self.answers) | set(self.slip[:1]) <= set(map(id_of, notebook.cells))
        for cell, original in zip(notebook.cells, source(self.assignment).cells, strict=True):
            cell.source = cell.source.replace('"your name"', repr(self.student))
            if model := SOLUTION.search(original.source):
                assert STUB in cell.source
                cell.source = cell.source.replace(STUB, self._answer(id_of(cell), model[1]))
            elif hidden_tests and is_check(cell):
                cell.source = original.source
            elif "experiment" in cell.metadata.get("tags", []) and (self.answers or self.slip):
                cell.source = "pass"  # it is slow and earns no marks, so only the model answer runs it
        return notebook

    def _answer(self, cell, model):
        if cell in self.answers:
            return textwrap.indent(self.answers[cell].rstrip(), "    ")
        if cell in self.slip[:1]:
            _, right, wrong = self.slip
            assert model.count(right) == 1, f"the model answer to {cell} should have {right!r} once"
            return model.replace(right, wrong)
        return model


def submissions(assignment):
    tables = tomllib.loads((ROOT / "tests/data/submissions" / f"{assignment}.toml").read_text("utf-8"))
    return [Submission(assignment, title, **table) for title, table in tables.items()]


def errors_in(cells):
    """Run the code cells, going on after an error as nbgrader does. Returns each failed cell's error, by its id."""
    names, errors = {"__name__": "__main__"}, {}
    for cell in cells:
        if cell.cell_type == "code":
            try:
                exec(cell.source, names)
            except Exception as error:
                errors[id_of(cell) or cell.id] = error
    return errors


def nbgrader(course, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])  # nbgrader runs `alembic`
    environment = os.environ | {"OMP_NUM_THREADS": "1", "PATH": path}
    done = subprocess.run(command, cwd=course, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def new_course(folder):
    """A copy of teaching/, with every assignment generated."""
    shutil.copytree(ROOT / "teaching/source", folder / "source")
    shutil.copy(ROOT / "teaching/nbgrader_config.py", folder)
    nbgrader(folder, "generate_assignment", "*")
    return folder


def autograde(course, assignment, notebooks):
    """Hand in {student: notebook}, and grade. Returns each student's marks, as {check: (earned, possible)}."""
    for student, notebook in notebooks.items():
        folder = course / "submitted" / student / assignment
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / f"{assignment}.ipynb")
    nbgrader(course, "autograde", assignment)
    checks = [id_of(cell) for cell in source(assignment).cells if is_check(cell)]
    marks = {}
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        for student in notebooks:
            grades = [gradebook.find_grade(check, assignment, assignment, student) for check in checks]
            marks[student] = {grade.name: (grade.score, grade.max_score) for grade in grades}
    return marks


def lost(marks):
    return [check for check, (earned, possible) in marks.items() if earned < possible]
