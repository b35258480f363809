"""No command loses finished work, or writes over its input."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

import geokit
from geokit import Solution, limits
from geokit.cli import main
from geokit.evaluation import Evaluation
from geokit.storage import exclusive

PROBLEMS = [{"id": f"p{n}", "literals": [f"Equals(x,{n})", "Find(x)"], "answer": n} for n in (1, 2, 3)]


@pytest.fixture
def given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("geokit.cli.options.CHECKPOINTS", tmp_path / "checkpoints")
    path = tmp_path / "given.json"
    path.write_text(json.dumps(PROBLEMS))
    return path


@pytest.fixture
def into_closed_pipe(monkeypatch):
    """Runs a command as `| head -0` does."""

    def run(command):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "w", buffering=1) as pipe, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", pipe)
            main(command.split())

    return run


def test_results_are_saved_though_nobody_reads_the_output(given, tmp_path, into_closed_pipe):
    into_closed_pipe("evaluate given.json --out run.json")
    assert Evaluation.load("run.json").measures["strict"] == 100
    into_closed_pipe("compare given.json --seeds 1 --only exhaustive --out table.json")
    assert json.loads((tmp_path / "table.json").read_text())["format"] == "geokit-comparison"
    into_closed_pipe("solve given.json --export out/{id}.json")
    assert [Solution.load(f"out/p{n}.json").value for n in (1, 2, 3)] == [1, 2, 3]


def test_the_course_and_a_model_are_saved_though_nobody_reads_the_output(given, tmp_path, into_closed_pipe):
    (tmp_path / "00_tour.ipynb").write_text("my work")
    into_closed_pipe("course .")
    assert (tmp_path / "03_symbolic_engine.ipynb").exists()
    into_closed_pipe("train gan --problems generated:4 --steps 1 --save gan")
    assert (tmp_path / "gan.safetensors").exists()


def test_the_table_is_printed_though_the_disk_is_full(given, monkeypatch, capsys):
    def full_disk(descriptor):
        raise OSError("no space left")

    monkeypatch.setattr("os.fsync", full_disk)
    assert main(["evaluate", "given.json", "--out", "run.json"]) == 2
    assert "3 solved" in capsys.readouterr().out


@pytest.mark.parametrize("kind", ["dqn", "gan", "diagram"])
def test_a_second_training_in_one_folder_is_refused(given, kind, capsys):
    with exclusive("shared"):
        assert main(["train", kind, "--out", "shared"]) == 2
    assert "another training is using shared" in capsys.readouterr().err


def test_a_killed_training_leaves_its_folder_free(tmp_path):
    script = "import sys, geokit.storage as s\nwith s.exclusive(sys.argv[1]): print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], stdin=-1, stdout=-1) as holder:
        holder.stdout.readline()
        with pytest.raises(RuntimeError, match="another training"), exclusive(tmp_path):
            pass
        holder.kill()
    with exclusive(tmp_path):
        pass


@pytest.mark.parametrize("pattern", ["{id}.json", "{id}-{id}-{id}-{id}-{id}.md"])
def test_long_ids_in_any_script_are_all_exported(given, tmp_path, pattern):
    ids = ["𠀀" * 5000, "𠀀" * 5001, "a" * 100_000]
    given.write_text(json.dumps([problem | {"id": name} for problem, name in zip(PROBLEMS, ids)]))
    assert main(["solve", "given.json", "--export", f"out/{pattern}"]) == 0
    assert len([path for path in (tmp_path / "out").iterdir() if path.suffix != ".svg"]) == 3


def test_one_export_that_fails_does_not_stop_the_rest(given, tmp_path, capsys):
    (tmp_path / "p2.json").mkdir()
    assert main(["solve", "given.json", "--json", "--export", "{id}.json"]) == 2
    printed = capsys.readouterr()
    assert "problem 2 was not exported" in printed.err and len(printed.out.splitlines()) == 3
    assert Solution.load("p3.json").value == 3


@pytest.mark.skipif(os.name == "nt", reason="uses a POSIX shell")
@pytest.mark.parametrize(
    "command",
    [
        "{geokit} solve - --export given.json < given.json",
        "cat given.json | {geokit} solve - --export given.json",
        "cat given.json | {geokit} evaluate /dev/stdin --out given.json",
    ],
)
def test_input_that_came_on_standard_input_is_not_written_over(given, command):
    done = subprocess.run(command.format(geokit=f"'{sys.executable}' -m geokit"), shell=True, capture_output=True)
    assert done.returncode == 2 and b"given.json" in done.stderr
    assert json.loads(given.read_text()) == PROBLEMS


@pytest.mark.skipif(os.name == "nt", reason="uses a named pipe")
@pytest.mark.parametrize("name", ["old.json", "old.md"])
def test_a_piped_run_may_replace_an_earlier_export(tmp_path, name):
    from geokit.cli.output import Inputs

    os.mkfifo(tmp_path / "pipe")
    geokit.solve("Square ABCD has AB = 3. Find its area.").save(tmp_path / name)
    assert not Inputs([str(tmp_path / "pipe")]).may_include(tmp_path / name)


def test_a_problem_that_kills_its_worker_is_unsolved_and_the_rest_are_scored(given, monkeypatch, capsys):
    def spread(function, items, on_killed, **_):
        return [on_killed(item) if number == 1 else function(item) for number, item in enumerate(items)]

    monkeypatch.setattr("geokit.parallel.parallel_map", spread)
    monkeypatch.setattr("geokit.evaluation.run.parallel_map", spread)
    assert main(["solve", "given.json", "--jobs", "2"]) == 1
    assert "p2: unsolved: its worker died" in capsys.readouterr().out
    assert [(miss.id, miss.status) for miss in geokit.evaluate(given).misses] == [("p2", "unsolved")]
    assert main(["compare", "given.json", "--seeds", "2", "--only", "random"]) == 0
    assert "66.7" in capsys.readouterr().out


def test_a_stored_solution_past_a_limit_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "cases.json"
    case = geokit.solve(PROBLEMS[0])
    Solution("many", "ambiguous", answers=(replace(case, alternatives=(case,)),) * 3).save(path)
    assert len(Solution.load(path).answers) == 3
    monkeypatch.setattr(limits, "CASES", 5)
    with pytest.raises(ValueError, match="limit of 5 cases"):
        Solution.load(path)
    monkeypatch.setattr(limits, "SOLUTION_BYTES", 1000)
    with pytest.raises(ValueError, match="MB for a solution"):
        Solution.load(path)


def test_a_missing_package_is_named(given, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "geokit.search.cer", None)
    assert main(["evaluate", "given.json", "--strategy", "gan"]) == 2
    assert "is not installed" in capsys.readouterr().err
