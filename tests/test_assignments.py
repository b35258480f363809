"""Each assignment's solution passes its checks; the blank version and a plausible wrong answer do not."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
NAMES = sorted(path.name for path in (ROOT / "teaching/source").iterdir())

# The right code, a slip that a student might make, and words of the message that should then help.
SLIPS = [
    ("1_formalise", "Angle(T,F,W)", "Angle(F,T,W)", "describe another problem"),
    ("1_formalise", '"PointLiesOnLine(H,Line(L,S))",', "", "still unknown"),
    ("2_write_a_theorem", "if s.holds(halves):", "halves = Equation(1, 1)\n            if True:", "does not hold"),
    ("2_write_a_theorem", "chance.uniform(-80, 80)", "0", "all rectangles"),
    ("3_attention_and_bellman", "edge_index[1], edge_index[0]", "edge_index[0], edge_index[1]", "transposed"),
    ("3_attention_and_bellman", "torch.where(terminated,", "torch.where(terminated | truncated,", "step limit"),
    ("3_attention_and_bellman", "q[afters].detach()", "q[afters]", "detach"),
    ("4_beam_search", "(score + log, state", "(log, state", "Add the score so far"),
    ("4_beam_search", "if after.key not in met:", "if True:", "never gives up"),
    ("5_design_an_intervention", "children[b] / occurrences", "children[b] / children.total()", "add up to 1"),
    ("5_design_an_intervention", "counts[parent][name] + 0.2 * counts[name].total() + 0.02", "1", "blind mutation"),
]


def cells(path):
    return [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(path.read_text("utf-8"))["cells"]]


def code(path):
    return "\n".join(source for kind, source in cells(path) if kind == "code")


def solution(name):
    return code(ROOT / "teaching/source" / name / f"{name}.ipynb")


def run(program, student="Ada"):
    exec(program.replace('"your name"', repr(student)), {})


def test_there_are_five_and_each_has_a_slip():
    assert len(NAMES) >= 5 and {slip[0] for slip in SLIPS} == set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_passes_for_any_student(name):
    for student in ("Ada", "Chidi Okafor"):
        run(solution(name), student)


def test_students_get_different_numbers(capsys):
    printed = []
    for student in ("Ada", "Bo", "Ada"):
        run(solution("1_formalise"), student)
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[2] != printed[1]


@pytest.mark.parametrize("name", NAMES)
def test_the_blank_version_fails(name):
    blank = code(ROOT / "notebooks/assignments" / f"{name}.ipynb")
    assert "SOLUTION" not in blank
    with pytest.raises(NotImplementedError):
        run(blank)


@pytest.mark.parametrize(("name", "right", "wrong", "message"), SLIPS, ids=[slip[3] for slip in SLIPS])
def test_a_slip_gets_a_message_that_helps(name, right, wrong, message):
    assert solution(name).count(right) == 1
    with pytest.raises(AssertionError, match=message):
        run(solution(name).replace(right, wrong))


def test_the_student_versions_are_what_nbgrader_makes(tmp_path):
    course = shutil.copytree(ROOT / "teaching", tmp_path / "course", ignore=shutil.ignore_patterns("release", "*.db"))
    subprocess.run([sys.executable, "-m", "nbgrader", "generate_assignment", "*", "--no-db"], cwd=course, check=True)
    for name in NAMES:
        made = course / "release" / name / f"{name}.ipynb"
        assert cells(made) == cells(ROOT / "notebooks/assignments" / made.name), "run: make assignments"
