"""An ordered map for long runs: in this process, in several, or on a Dask cluster, and resumable."""

import json
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from geokit.storage import DAMAGE, JOURNAL, StorageError

__all__ = ["RunError", "parallel_map"]

RESTARTS = 3  # how often in a row the workers may die, with nothing finished, before the run gives up
QUEUED = 4  # items in hand for each worker, so that none waits for its next
LOOKAHEAD = 512  # finished results that may wait behind a slow one, which keeps memory constant

Item = TypeVar("Item")
Result = TypeVar("Result")


class RunError(RuntimeError):
    """A run that cannot start or go on. The message says how to recover."""


def parallel_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    jobs: int = 1,
    cluster: str | None = None,
    journal: str | Path | None = None,
    settings: Any = None,
) -> Iterator[Result]:
    """Yield `function(item)` for each item, in order, however the work is spread.

    `jobs` is a number of processes and `cluster` the address of a Dask scheduler. With either, the
    function must be importable (`functools.partial` of one is fine). Work that a killed worker held is redone.

    Each finished result is appended to the `journal` file as JSON, and a later call skips what that
    holds. `settings` is JSON that identifies the run: a journal of other settings is refused.
    """
    if jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")
    with closing(_Journal(journal, settings)) as finished:
        if jobs == 1 and cluster is None:
            for index, item in enumerate(items):
                if index not in finished.results:
                    finished.add(index, function(item))
                yield finished.results.pop(index)
        else:
            yield from _Dispatcher(function, items, finished).spread(jobs, cluster)


class _Dispatcher:
    """Hands items to workers, and their results back in order. It outlives the workers, so new ones can take over."""

    def __init__(self, function: Callable, items: Iterable, finished: "_Journal") -> None:
        self.function = function
        self.items = enumerate(items)
        self.finished = finished
        self.owed: dict[int, Any] = {}  # items taken that have no result yet
        self.running: dict[Future, int] = {}
        self.taken = self.given = self.deaths = 0

    def spread(self, jobs: int, cluster: str | None) -> Iterator:
        while True:
            pool = _dask(cluster) if cluster else _processes(jobs)
            try:
                with pool as (executor, workers):
                    yield from self._results(executor, QUEUED * workers)
                    return
            except BrokenExecutor as error:
                self.deaths += 1
                if self.deaths > RESTARTS:
                    raise RunError(
                        "the worker processes keep dying: use fewer jobs if memory is short, "
                        "and in a script start the run under `if __name__ == '__main__':`"
                    ) from error
            finally:
                for future in list(self.running):  # whatever stopped the run, keep what had finished
                    if future.done() and not future.cancelled() and future.exception() is None:
                        self._keep(future)

    def _results(self, executor: Executor, capacity: int) -> Iterator:
        self.running = {executor.submit(self.function, item): index for index, item in self.owed.items()}
        ready = self.finished.results
        while True:
            self._submit(executor, capacity)
            if self.given == self.taken:
                return
            if self.given not in ready:
                # The timeout lets Ctrl-C through on Windows.
                for future in wait(self.running, timeout=1, return_when=FIRST_COMPLETED).done:
                    self._keep(future)
                    self.deaths = 0
            while self.given < self.taken and self.given in ready:
                yield ready.pop(self.given)
                self.given += 1

    def _submit(self, executor: Executor, capacity: int) -> None:
        while len(self.running) < capacity and self.taken - self.given < LOOKAHEAD + capacity:
            entry = next(self.items, None)
            if entry is None:
                return
            index, item = entry
            self.taken += 1
            if index not in self.finished.results:
                self.owed[index] = item
                self.running[executor.submit(self.function, item)] = index

    def _keep(self, future: Future) -> None:
        self.finished.add(self.running[future], future.result())
        del self.owed[self.running.pop(future)]


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    context = multiprocessing.get_context("spawn")  # the one method that every system has
    lifeline, held = context.Pipe(duplex=False)
    with ProcessPoolExecutor(jobs, context, _start_worker, (lifeline,)) as executor, lifeline, held:
        yield executor, jobs


def _start_worker(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, keep to one thread, and end as soon as the parent lets go or is killed."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _dask(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError as error:
        raise RunError("running on a cluster needs Dask: pip install distributed") from error
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RunError(f"no Dask scheduler answers at {address}: {error}") from error
    with client:
        workers = max(sum(client.nthreads().values()), 8)  # more may yet join
        yield client.get_executor(pure=False), workers


class _Journal:
    """Finished results by index, and the file that keeps them: a header line, then one line for each."""

    def __init__(self, path: str | Path | None, settings: Any) -> None:
        self.results: dict[int, Any] = {}
        self.file = None
        if path is None:
            return
        path = Path(path)
        header = json.dumps(JOURNAL.header | {"settings": settings}).encode()
        content = path.read_bytes() if path.exists() else b""
        whole = content[: content.rfind(b"\n") + 1]  # a kill may have cut the last line short
        if not header.startswith(content):
            self._load(path, (whole or content).splitlines(), json.loads(header)["settings"])
        path.parent.mkdir(parents=True, exist_ok=True)
        self.file = path.open("ab", buffering=0)
        self.file.truncate(len(whole))
        if not whole:
            self.file.write(header + b"\n")

    def _load(self, path: Path, lines: list[bytes], settings: Any) -> None:
        for number, line in enumerate(lines, 1):
            try:
                record = json.loads(line)
                if number > 1:
                    self.results[int(record["index"])] = record["result"]
                elif JOURNAL.upgraded(record, path)["settings"] != settings:
                    raise RunError(f"{path} belongs to a run with other settings: name another file, or delete it")
            except StorageError as error:
                raise RunError(error) from error
            except DAMAGE as error:
                remedy = "delete the file"
                if number > 1:
                    remedy = "delete that line to redo its item, or the file"
                raise RunError(f"{path} is damaged at line {number}: {remedy} to start again") from error

    def add(self, index: int, result: Any) -> None:
        if self.file:
            line = json.dumps({"index": index, "result": result})
            self.file.write(line.encode() + b"\n")
            result = json.loads(line)["result"]  # so that a resumed run yields exactly what a fresh one does
        self.results[index] = result

    def close(self) -> None:
        if self.file:
            self.file.close()
