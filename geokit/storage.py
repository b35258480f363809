"""Every versioned file: its header, its migrations, and a write that cannot leave half of it behind."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Content = dict[str, Any]
# What picking a damaged file apart can raise.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class StorageError(ValueError):
    """A file that is damaged, of another format or from a newer geokit. The message says what to do."""


@dataclass(frozen=True)
class Format:
    """To change a format, raise its version and add a migration: `migrations[n]` turns version n into n + 1."""

    name: str
    version: int
    remedy: str  # for a damaged file
    migrations: Mapping[int, Callable[[Content], Content]] = field(default_factory=dict)

    @property
    def header(self) -> Content:
        return {"format": f"geokit-{self.name}", "version": self.version}

    @contextmanager
    def reading(self, source: object, *errors: type[Exception]) -> Iterator[None]:
        """Within this block, a failure to make sense of the file is a `StorageError` that names it."""
        errors += DAMAGE
        try:
            yield
        except StorageError:
            raise
        except errors as error:
            cause = f"{source} is damaged, or is not a geokit {self.name} ({error})"
            raise StorageError(f"{cause}: {self.remedy}") from error

    def upgraded(self, content: Content, source: object) -> Content:
        """The content of a file that starts with a header, as today's version holds it."""
        if content["format"] != self.header["format"]:
            raise ValueError(f"its format is {content['format']!r}")
        if content["version"] > self.version:
            cause = f"{source} was written by a newer geokit (format version {content['version']})"
            raise StorageError(f"{cause}: upgrade to read it")
        for version in range(content["version"], self.version):
            content = self.migrations[version](content)
        return content

    @contextmanager
    def opening(self, path: str | Path) -> Iterator[Content]:
        """`reading`, with the upgraded content of a JSON file."""
        with self.reading(path):
            yield self.upgraded(json.loads(Path(path).read_bytes()), path)


def _with_budgets(reproduction: Content) -> Content:
    """Version 1 gave the rows of a table different budgets, and had no runs on the deep sets."""
    return reproduction | {"equal_budgets": False, "first_steps": {}, "rankings": [], "skipped": []}


def _with_cases(solution: Content) -> Content:
    """Version 1 knew of one figure only, and of no estimates or parts."""
    added: Content = {"answers": [], "estimate": None, "case": "", "configuration": None}
    added |= {"parts": [], "part": "", "wording": ""}
    return solution | added | {"alternatives": list(map(_with_cases, solution["alternatives"]))}


def _with_training_options(checkpoint: Content) -> Content:
    """The agents of version 1 were trained by fitted Q-iteration, and read their Q-values off [GRAPH] alone."""
    settings = checkpoint["config"].get("training", {})
    if checkpoint["format"] != "geokit-dqn" or not settings:
        return checkpoint
    options: Content = {"votes": False, "double": False, "n_step": 1, "priorities": 0.0, "self_imitation": 0.0}
    options |= {"moves_per_step": 0, "target_every": settings["steps_per_round"], "useless": -1.0}
    options |= {"validation_tries": 5}
    config = checkpoint["config"] | {"training": options | settings, "upgraded": True}
    if "memory" in config:
        config["memory"] = list(map(_remembered_state, config["memory"]))
    return checkpoint | {"config": config}


def _remembered_state(line: str) -> Content:
    """Version 1 wrote a problem's number, a 1 for each action that was tried, and the steps."""
    problem, tried, *steps = line.split()
    moves = [[action] for action, mark in enumerate(tried) if mark == "1"]
    return {"problem": int(problem), "steps": steps, "moves": moves, "plan": [], "best": [], "priority": 1.0}


PROBLEM = Format("problem", 1, 'correct its "version", or leave that out')
SYLLABUS = Format("syllabus", 1, 'correct its "version", or leave that out')
SOLUTION = Format("solution", 2, "solve the problem again", {1: _with_cases})
EVALUATION = Format("evaluation", 1, "run the evaluation again")
JOURNAL = Format("journal", 1, "delete the file to start again")
COMPARISON = Format("comparison", 1, "run the comparison again")
REPRODUCTION = Format("reproduction", 2, "delete it to start again", {1: _with_budgets})
CHECKPOINT = Format(
    "checkpoint",
    2,
    "name another file, restore it from a copy, or delete it and train again",
    {1: _with_training_options},
)
DIAGRAM_MODEL = Format("diagram model", 1, "install geokit again, or train the model again")


@contextmanager
def exclusive(folder: str | Path | None) -> Iterator[None]:
    """Keep other runs out of the folder, if there is one. The system lets go of the lock when its holder dies."""
    if folder is None:
        yield
        return
    from filelock import FileLock, Timeout  # slow to import

    Path(folder).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(Path(folder, ".lock")).acquire(blocking=False)
    except Timeout:
        raise RuntimeError(f"another training is using {folder}: wait for it, or name another folder") from None
    with lock:
        yield


def write_whole(path: str | Path, content: str | bytes) -> None:
    """Write by way of a draft, so that a failure half way, such as a full disk, cannot spoil an earlier file."""
    if isinstance(content, str):
        content = content.encode("utf-8", "backslashreplace")
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".partial")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
