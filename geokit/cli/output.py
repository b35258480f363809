"""What keeps a command from losing work: to a closed pipe, to a file that cannot be written, or by overwriting."""

import os
import re
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# How geokit's own stored files, sheets and Markdown solutions can be told from problems.
_OUR_OUTPUT = re.compile(
    rb'\A\{\s*"format": ?"geokit-|\A\xef\xbb\xbfid.part.status.value|'
    rb"\A# .*\n(\n.+\n)*\n(\|.*\n)*\n?\*\*[A-Z][a-z]+:\*\* "
)


def say(text: str) -> None:
    """Print, in a command that has more to save: it carries on when the reader has had enough, as `head` does."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        discard_output()


def discard_output() -> None:
    """Once the pipe is closed, Python would fail again on each write, and when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def not_installed(error: ModuleNotFoundError) -> str:
    return f"this needs {error.name or error}, which is not installed: see docs/install.md"


def check_writable(path: Path) -> None:
    """Find out now, and not after an hour's work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".partial")
    draft.touch()
    draft.unlink()


class Inputs:
    """The files that a command reads, under whatever names. `-` is standard input."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.files: set[tuple[int, int]] = set()
        self.piped = False
        for path in paths:
            for file in _files_in(path):
                with suppress(OSError):  # its reader will say so
                    status = os.stat(file)
                    self.files.add((status.st_dev, status.st_ino))
                    self.piped |= stat.S_ISFIFO(status.st_mode) or stat.S_ISSOCK(status.st_mode)

    def may_include(self, path: Path) -> bool:
        """Nothing tells where a pipe's text came from, so then any file may be it, except what geokit wrote."""
        if not path.is_file():
            return False
        status = path.stat()
        if (status.st_dev, status.st_ino) in self.files:
            return True
        if not self.piped or not status.st_size or path.suffix.lower() in (".html", ".tex"):
            return False
        with path.open("rb") as file:
            return not _OUR_OUTPUT.match(file.read(2**20))


def _files_in(path: str) -> list[Path | int]:
    if path == "-":
        return [0]  # the descriptor
    return [Path(path), *Path(path).rglob("*")]
