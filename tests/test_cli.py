import json
import os
import subprocess
import sys

import pytest

import geokit
from geokit.cli import main
from geokit.evaluation import Evaluation
from geokit.resources import resource

GIVENS = ["Triangle(A,B,C)", "Equals(MeasureOf(Angle(A)),52)", "Equals(MeasureOf(Angle(B)),61)"]
SOLVABLE = {"id": "angle", "literals": [*GIVENS, "Find(MeasureOf(Angle(C)))"], "answer": 67}
OPEN = {"id": "side", "literals": [*GIVENS, "Find(LengthOf(Line(A,B)))"], "answer": 1}


@pytest.fixture
def saved(tmp_path):
    def save(*problems):
        path = tmp_path / "problems.jsonl"
        path.write_text("".join((p if isinstance(p, str) else json.dumps(p)) + "\n" for p in problems))
        return str(path)

    return save


@pytest.fixture
def solve(capsys):
    def run(*words):
        status = main(["solve", "--json", *words])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_exit_status_and_one_result_for_each_problem(saved, solve):
    assert solve(saved(SOLVABLE))[0] == 0
    assert solve(saved(OPEN, SOLVABLE))[0] == 1
    status, results = solve(saved(OPEN, '{"id": "torn", "literals": [', SOLVABLE), "absent.json")
    assert status == 2
    assert [(result["id"], result["status"], result["value"]) for result in results] == [
        ("side", "unsolved", None),
        ("torn", "invalid", None),
        ("angle", "solved", 67),
        (None, "invalid", None),
    ]
    assert all(result.keys() == results[0].keys() for result in results)


@pytest.mark.parametrize(
    ("words", "solved"),
    [
        (["--without", ",".join(set(geokit.THEOREMS) - {"thales"})], False),
        (["--theorems", "pythagoras"], False),
        (["--theorems", "Triangle-Angle-Sum", "--strategy", "low-first", "--seconds", "30"], True),
        (["--tries", "0"], False),
        (["--strategy", "random", "--seed", "4", "--fallback", "exhaustive", "--jobs", "2"], True),
    ],
)
def test_search_options_reach_the_solver(saved, solve, words, solved):
    assert solve(saved(SOLVABLE), *words)[0] == (0 if solved else 1)


def test_a_crash_on_one_problem_does_not_stop_the_next(saved, solve, monkeypatch):
    real = geokit.solve
    monkeypatch.delenv("GEOKIT_DEBUG", raising=False)
    monkeypatch.setattr("geokit.solver.solve", lambda problem, **_: real(problem) if problem.id == "angle" else 1 / 0)
    status, (crashed, solved) = solve(saved(OPEN, SOLVABLE))
    assert (status, solved["value"]) == (1, 67) and "ZeroDivisionError" in crashed["message"]


def test_text_alone_and_as_a_new_question(saved, solve):
    assert solve("--text", "In triangle PQR, angle P = 20 and angle Q = 30. Find angle R.")[1][0]["value"] == 130
    assert solve(saved(OPEN), "--text", "Find angle ACB.")[1][0]["value"] == 67


def test_a_misspelt_field_is_reported(saved, solve):
    assert "did you mean 'points'" in solve(saved(SOLVABLE | {"piont": {}}))[1][0]["message"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve", "--text"),
        ("solve --image a.png", "--image goes with --text"),
        ("solve a.json --theorems pytagoras", "did you mean pythagoras"),
        ("solve a.json --strategy best", "exhaustive"),
        ("solve a.json --seconds nan", "above 0"),
        ("solve a.json --beam 3", "--strategy dqn"),
        ("solve a.json --strategy dqn --model absent", "no model at absent"),
        ("evaluate val", "geokit fetch"),
        ("evaluate a.json --out a.json", "a file of its own"),
        ("demo nothing", "--list"),
    ],
)
def test_misuse_gets_a_message(words, message, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("GEOKIT_DATA", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.json").write_text('{"literals": ["Equals(x,1)", "Find(x)"]}')
    with pytest.raises(SystemExit, match="2"):
        sys.exit(main(words.split()))
    output = capsys.readouterr()
    assert message in output.err and not output.out


def test_a_proof_prints_in_any_locale_and_needs_no_torch():
    script = "import sys; from geokit.cli import main; main(['solve', '-']); sys.exit('torch' in sys.modules)"
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    given = json.dumps(SOLVABLE).encode("utf-16")
    printed = subprocess.check_output([sys.executable, "-c", script], input=given, env=environment).decode()
    assert "∠" in printed and "67°" in printed


def test_solving_a_text_loads_no_library_for_files_or_pages():
    script = (
        "import sys; from geokit.cli import main; main(['solve', '--text', 'Square ABCD has AB = 3. Find BC.']);"
        "sys.exit(sorted({'bs4', 'jinja2', 'geokit.display'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_evaluate_prints_and_saves(saved, tmp_path, capsys):
    out = tmp_path / "results.json"
    assert main(["evaluate", saved(SOLVABLE, OPEN), "--json", "--out", str(out), "--checkpoints", str(tmp_path)]) == 0
    assert json.loads(capsys.readouterr().out)["choice"] == 62.5
    assert [result.strict for result in Evaluation.load(out).results] == [True, False]


def test_the_course_is_never_copied_over_edits(tmp_path, capsys):
    assert main(["course", str(tmp_path)]) == 0
    edited, deleted, *_ = sorted(tmp_path.glob("*.ipynb"))
    edited.write_text("my work")
    deleted.unlink()
    assert main(["course", str(tmp_path)]) == 0
    assert edited.read_text() == "my work" and f"Kept your {edited}" in capsys.readouterr().out
    assert deleted.read_bytes() == resource("notebooks", deleted.name).read_bytes()
