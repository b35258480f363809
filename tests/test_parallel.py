import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count, cycle, islice
from math import factorial
from pathlib import Path

import pytest

from geokit.parallel import RunError, parallel_map

SQUARES = [n * n for n in range(12)]


def square(n, log=None, dies_at=None):
    """Logs each call. The first call for `dies_at` ends its process, as running out of memory would."""
    if log:
        first = not (log / str(n)).exists()
        with (log / str(n)).open("a") as file:
            file.write(".")
        if n == dies_at and first:
            os._exit(9)
    time.sleep(0.05 if n == 0 else 0)  # so that results finish out of order
    return n * n


def test_order_holds_and_a_killed_worker_loses_nothing(tmp_path):
    assert list(parallel_map(partial(square, log=tmp_path, dies_at=5), range(12), jobs=2)) == SQUARES
    assert (tmp_path / "5").read_text() == ".."


def test_workers_that_always_die_end_the_run():
    with pytest.raises(RunError, match="keep dying"):
        list(parallel_map(os._exit, [1], jobs=2))


def fatal_at_three(n):
    if n == 3:
        os._exit(9)
    return n * n


def test_an_item_that_kills_its_worker_costs_only_itself(tmp_path, capsys):
    journal = tmp_path / "run.jsonl"
    results = parallel_map(fatal_at_three, range(12), jobs=2, journal=journal, on_killed=lambda n: f"lost {n}")
    assert list(results) == [*SQUARES[:3], "lost 3", *SQUARES[4:]]
    assert "item 4 is given up" in capsys.readouterr().err
    assert list(parallel_map(square, range(12), journal=journal)) == SQUARES  # a later run tries it again


def test_items_are_taken_lazily_and_errors_come_back():
    assert list(islice(parallel_map(factorial, count(), jobs=2), 4)) == [1, 1, 2, 6]
    with pytest.raises(ValueError, match="negative"):
        list(parallel_map(factorial, [3, -1], jobs=2))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_journal_resumes_even_when_its_last_line_is_torn(tmp_path, jobs):
    journal = tmp_path / "run.jsonl"
    run = partial(parallel_map, partial(square, log=tmp_path), journal=journal, settings={"shape": (1, 2)})
    assert list(run(range(7))) == SQUARES[:7]
    journal.write_bytes(journal.read_bytes()[:-4])
    assert list(run(range(12), jobs=jobs)) == list(run(range(12), jobs=jobs)) == SQUARES
    assert [n for n in range(12) if (tmp_path / str(n)).read_text() != "."] == [6]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"seed"', '"other"'), "other settings"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer geokit"),
        (lambda text: text.replace('"index": 1', "???"), "damaged at line 3: delete that line"),
        (lambda text: "someone's notes", "damaged at line 1"),
    ],
)
def test_a_journal_that_does_not_fit_is_refused_and_kept(tmp_path, change, message):
    journal = tmp_path / "run.jsonl"
    list(parallel_map(square, range(3), journal=journal, settings="seed"))
    journal.write_text(changed := change(journal.read_text()))
    with pytest.raises(RunError, match=message):
        list(parallel_map(square, range(3), journal=journal, settings="seed"))
    assert journal.read_text() == changed


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_stopping_keeps_what_finished_and_ends_the_workers(tmp_path, stop):
    journal = tmp_path / "run.jsonl"
    script = (
        "import signal, sys, time; from geokit.parallel import parallel_map;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "list(parallel_map(time.sleep, [300, 0, 0, 0], jobs=2, journal=sys.argv[1]))"
    )
    with subprocess.Popen([sys.executable, "-c", script, journal], stderr=subprocess.PIPE) as process:
        while process.poll() is None and (not journal.exists() or journal.read_text().count("\n") < 4):
            time.sleep(0.05)
        process.send_signal(getattr(signal, stop))
        process.communicate(timeout=60)  # the pipe closes only when the workers, which share it, have ended too
    assert sorted(json.loads(line)["index"] for line in journal.read_text().splitlines()[1:]) == [1, 2, 3]
    assert list(parallel_map(square, range(4), journal=journal)) == [0, None, None, None]


def test_a_dask_cluster_gives_the_same_results_though_a_worker_dies(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    import dask

    from geokit import evaluate

    monkeypatch.syspath_prepend(Path(__file__).parent)
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    local["scheduler_kwargs"]["allowed_failures"] = 0  # each death costs a new process
    patient = {"distributed.deploy.lost-worker-timeout": "10m"}  # or a worker that is slow to restart is retired
    with dask.config.set(patient), distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        address = cluster.scheduler_address
        assert list(parallel_map(fatal_at_three, range(2, 5), cluster=address, on_killed=str)) == [4, "3", 16]
        work = partial(square, log=tmp_path, dies_at=5)
        assert list(parallel_map(work, range(12), cluster=address, journal=tmp_path / "run.jsonl")) == SQUARES
        spread = evaluate(every=15, strategy="random", cluster=address)
    here = evaluate(every=15, strategy="random")
    assert [(r.id, r.value, r.theorems, r.tried) for r in spread.results] == [
        (r.id, r.value, r.theorems, r.tried) for r in here.results
    ]


@pytest.fixture
def cluster(monkeypatch):
    """With no workers yet. Those that are added are threads of this process, which start at once."""
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr("geokit.parallel.CONNECT_SECONDS", 1)
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, processes=False, **local) as cluster:
        yield cluster


def test_a_scheduler_without_workers_says_so_and_carries_on_when_one_joins(cluster, monkeypatch):
    said = []
    monkeypatch.setattr("geokit.parallel._say", lambda news: (said.append(news), cluster.scale(1)))
    assert list(parallel_map(factorial, range(4), cluster=cluster.scheduler_address)) == [1, 1, 2, 6]
    assert len(said) == 1 and "has no workers" in said[0]


def test_cancelled_tasks_are_done_again(cluster, monkeypatch):
    said = []

    def cancel_all():
        scheduler = cluster.scheduler
        for client, state in list(scheduler.clients.items()):
            scheduler.stimulus_cancel([task.key for task in state.wants_what], client, True, "test", "")

    def react(news):
        said.append(news)
        if len(said) == 1:  # the tasks are waiting for a worker
            cluster.loop.add_callback(cancel_all)
        else:
            cluster.scale(1)

    monkeypatch.setattr("geokit.parallel._say", react)
    assert list(parallel_map(factorial, range(4), cluster=cluster.scheduler_address)) == [1, 1, 2, 6]
    assert "cancelled" in said[1]


def test_a_scheduler_that_stops_ends_the_run_with_its_results_kept(cluster, tmp_path):
    journal = tmp_path / "run.jsonl"
    cluster.scale(1)
    results = parallel_map(factorial, cycle([3]), cluster=cluster.scheduler_address, journal=journal)
    assert next(results) == 6
    cluster.close()
    with pytest.raises(RunError, match=r"no Dask scheduler answers.*is kept"):
        list(results)
    assert list(parallel_map(str, [3], journal=journal)) == [6]
