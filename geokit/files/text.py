"""An open file as text: in bounded pieces, so that neither a huge file nor an endless line fills the memory."""

import io
import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from geokit import limits
from geokit.problem import Problem

TOO_LONG = f"longer than the limit of {limits.PROBLEM_CHARACTERS} characters"


class Unreadable(NamedTuple):
    """What stands in for a problem that could not be read, so that the rest of its file still can be."""

    id: str | None
    message: str
    extra: dict[str, Any] | None = None  # its extra fields, if they could be found


Readings = Iterator[Problem | Unreadable]


class Source:
    """A file that messages call `name`, and whose images are relative to `folder`.

    Its text keeps any bytes that are not UTF-8, for `decoded`: a file that was joined from others can mix encodings.
    """

    def __init__(self, stream: io.BufferedReader, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder
        self.number = 1  # of the next line
        form = json.detect_encoding(stream.peek(4)[:4])  # what a newline looks like
        errors = "surrogateescape" if form.startswith("utf-8") else "replace"
        self._stream = io.TextIOWrapper(stream, form, errors)
        self._ahead = ""  # has been looked at, and from `_position` on has not been taken
        self._position = 0

    def close(self) -> None:
        self._stream.detach()  # the stream is its opener's to close

    def peek_line(self) -> str:
        line = self._take_line()
        self._ahead = line + self._ahead[self._position :]
        self._position = 0
        return line

    def skip_line(self) -> None:
        self.number += self._take_line().count("\n")

    def peek(self, limit: int) -> str:
        """All that is left. If that is more than `limit` characters, so is the result."""
        self._ahead = self._ahead[self._position :]
        self._position = 0
        self._ahead += self._stream.read(max(limit + 1 - len(self._ahead), 0))
        return self._ahead

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each with its number. Of a line over the limit, only enough is kept to show that it is."""
        for number in count(self.number):
            line = self._take_line()
            if not line:
                return
            yield number, line
            while len(line) > limits.PROBLEM_CHARACTERS and not line.endswith("\n"):
                line = self._take_line()

    def _take_line(self) -> str:
        size = limits.PROBLEM_CHARACTERS + 1
        start = self._position
        end = self._ahead.find("\n", start, start + size) + 1 or start + size
        line = self._ahead[start:end]
        self._position += len(line)
        if not line.endswith("\n"):
            line += self._stream.readline(size - len(line))
        return line


def decoded(passage: str) -> tuple[str, tuple[str, ...]]:
    """A piece of a source's text as its author wrote it, and warnings about that reading."""
    from bs4 import UnicodeDammit  # slow to import

    reading = UnicodeDammit(passage.encode("utf-8", "surrogateescape"), user_encodings=["utf-8", "windows-1252"])
    text = reading.unicode_markup or ""
    encoding = str(reading.original_encoding)
    if not encoding.startswith("utf"):
        return text, (f"the file is not UTF-8, and was read as {encoding.title()}",)
    if "\ufffd" in text:
        return text, ("the file has a damaged character, shown as \ufffd",)
    return text, ()
