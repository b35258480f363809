"""An ordered map for long runs: in this process, in several, or on a Dask cluster, and resumable."""

import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from geokit.storage import DAMAGE, JOURNAL, StorageError

__all__ = ["RunError", "parallel_map"]

RESTARTS = 3  # how often in a row the workers may fail, with nothing finished, before the run gives up
CHANCES = 2  # how many workers an item may end, running alone, before it is given up
CONNECT_SECONDS = 10
KILLED = "its worker died each time that it was tried, perhaps for lack of memory"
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
    on_killed: Callable[[Item], Result] | None = None,
) -> Iterator[Result]:
    """Yield `function(item)` for each item, in order, however the work is spread.

    `jobs` is a number of processes and `cluster` the address of a Dask scheduler. With either, the
    function must be importable (`functools.partial` of one is fine). Work that a killed worker held, or that was
    cancelled, is redone. An item that keeps killing its worker yields `on_killed(item)`, or without that ends the run.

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
            yield from _Dispatcher(function, items, finished, on_killed).spread(jobs, cluster)


class _Pool(NamedTuple):
    executor: Executor
    workers: int
    killed: type[Exception]  # what an item raises if its worker died
    watch: Callable[[], None] = lambda: None  # called while nothing finishes


class _Interruption(Exception):
    """The work in hand is lost, through no fault of its own. The message says how."""


class _Dispatcher:
    """Hands items to workers, and their results back in order. It outlives the workers, so new ones can take over.

    A death takes all the items in hand with it. They are then run one at a time, to find whether one is to blame.
    """

    def __init__(self, function: Callable, items: Iterable, finished: "_Journal", on_killed: Callable | None) -> None:
        self.function = function
        self.items = enumerate(items)
        self.finished = finished
        self.on_killed = on_killed
        self.owed: dict[int, Any] = {}  # items taken that have no result yet
        self.running: dict[Future, int] = {}
        self.suspects: dict[int, int] = {}  # how many workers each has ended, running alone
        self.taken = self.given = self.failures = 0

    def spread(self, jobs: int, cluster: str | None) -> Iterator:
        try:
            while self.failures <= RESTARTS:
                with _dask(cluster) if cluster else _processes(jobs) as pool:
                    try:
                        yield from self._results(pool)
                        return
                    except pool.killed:
                        cause = self._after_death()
                    except _Interruption as interruption:
                        self.failures += 1
                        cause = str(interruption)
                    finally:
                        self._salvage()
                _say(f"{cause}; carrying on with what had not finished")
            raise RunError(f"giving up, since {cause}, {self.failures} times in a row")
        except RunError as error:
            if self.finished.file is None:
                raise
            raise RunError(f"{error}. What had finished is kept: run it again to carry on") from error

    def _results(self, pool: _Pool) -> Iterator:
        ready = self.finished.results
        while True:
            while self.given < self.taken and self.given in ready:
                yield ready.pop(self.given)
                self.given += 1
            self._submit(pool)
            if self.given == self.taken:
                return
            if self.given not in ready:
                # The timeout lets Ctrl-C through on Windows.
                done = wait(self.running, timeout=1, return_when=FIRST_COMPLETED).done
                for future in done:
                    self._keep(future)
                if not done:
                    pool.watch()

    def _submit(self, pool: _Pool) -> None:
        def start(index: int) -> None:
            self.running[pool.executor.submit(self.function, self.owed[index])] = index

        if self.suspects:
            if not self.running:
                start(min(self.suspects))
            return
        if not self.running:
            for index in self.owed:
                start(index)
        capacity = QUEUED * pool.workers
        while len(self.running) < capacity and self.taken - self.given < LOOKAHEAD + capacity:
            entry = next(self.items, None)
            if entry is None:
                return
            index, item = entry
            self.taken += 1
            if index not in self.finished.results:
                self.owed[index] = item
                start(index)

    def _keep(self, future: Future) -> None:
        self.finished.add(self.running[future], future.result())
        index = self.running.pop(future)
        del self.owed[index]
        self.suspects.pop(index, None)
        self.failures = 0

    def _salvage(self) -> None:
        """Whatever stopped the workers, keep what had finished."""
        for future in list(self.running):
            if future.done() and not future.cancelled() and future.exception() is None:
                self._keep(future)
        self.running.clear()

    def _after_death(self) -> str:
        """Settle who is to blame, and say what happened."""
        if not self.suspects:
            self.suspects = dict.fromkeys(self.owed, 0)
            return "a worker died"
        index = min(self.suspects)
        self.suspects[index] += 1
        if self.suspects[index] < CHANCES:
            return f"a worker died on item {index + 1}"
        if self.on_killed is None:
            raise RunError(f"the workers keep dying on item {index + 1}: use fewer jobs if memory is short")
        del self.suspects[index]
        # It stays out of the journal, so that a later run tries it again.
        self.finished.results[index] = self.on_killed(self.owed.pop(index))
        return f"item {index + 1} is given up: {KILLED}"


def _say(news: str) -> None:
    print(f"geokit: {news}", file=sys.stderr, flush=True)


@contextmanager
def _processes(jobs: int) -> Iterator[_Pool]:
    context = multiprocessing.get_context("spawn")  # the one method that every system has
    lifeline, held = context.Pipe(duplex=False)
    with ProcessPoolExecutor(jobs, context, _start_worker, (lifeline,)) as executor, lifeline, held:
        if executor.submit(int).exception():  # so that no item is blamed for this
            raise RunError(
                "the worker processes keep dying as they start: use fewer jobs if memory is short, "
                "and in a script start the run under `if __name__ == '__main__':`"
            )
        yield _Pool(executor, jobs, BrokenExecutor)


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
def _dask(address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise RunError("running on a cluster needs Dask: pip install distributed") from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RunError(f"no Dask scheduler answers at {address}: {error}") from error
    with client:
        cluster = _Cluster(client, address)
        workers = max(sum(client.nthreads().values()), 8)  # more may yet join
        yield _Pool(cluster, workers, KilledWorker, cluster.watch)


class _Cluster(Executor):
    """Unlike Dask's own executor, it does not wait for ever when a result is lost or the scheduler has gone."""

    def __init__(self, client: Any, address: str) -> None:
        self.client = client
        self.address = address
        self.lost = f"the connection to the scheduler at {address} was lost"
        self.waiting = False

    def submit(self, function: Callable, /, *items: Any, **options: Any) -> Future:
        import asyncio  # slow to import

        from distributed.comm import CommClosedError

        async def outcome(task: Any) -> Any:
            try:
                return await task
            except CommClosedError as error:
                raise _Interruption(self.lost) from error
            except (CancelledError, asyncio.CancelledError) as error:
                raise _Interruption("the cluster cancelled a task") from error

        with self._connected():
            task = self.client.submit(function, *items, pure=False, **options)
            return asyncio.run_coroutine_threadsafe(outcome(task), self.client.loop.asyncio_loop)

    def watch(self) -> None:
        with self._connected():
            waiting = not self.client.nthreads()
        if waiting and not self.waiting:
            _say(f"the scheduler has no workers; waiting for one (dask worker {self.address}), or for Ctrl-C")
        self.waiting = waiting

    @contextmanager
    def _connected(self) -> Iterator[None]:
        if self.client.status != "running":
            raise _Interruption(self.lost)
        try:
            yield
        except Exception as error:  # Dask has no one class for this
            if isinstance(error, OSError) or self.client.status != "running":
                raise _Interruption(self.lost) from error
            raise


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
