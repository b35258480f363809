"""A file's bytes as numbered lines of text."""

import io
import json
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple


class Passage(NamedTuple):
    """One line of a file, or several in a row."""

    number: int  # of its first line
    text: str
    warnings: tuple[str, ...]


def read_lines(stream: io.BufferedReader) -> Iterator[Passage]:
    """Each line is decoded by itself, since a file that was joined from others can mix encodings."""
    from bs4 import UnicodeDammit  # slow to import

    unicode = json.detect_encoding(stream.peek(4)[:4])  # UnicodeDammit takes unmarked UTF-16 for UTF-8
    pieces: Iterable[bytes] = stream
    if not unicode.startswith("utf-8"):
        pieces = [stream.read()]  # UTF-16 and UTF-32 cannot be cut at a newline byte
    numbers = count(1)
    for piece in pieces:
        decoded = UnicodeDammit(piece, user_encodings=[unicode, "windows-1252"])
        encoding = str(decoded.original_encoding)
        warnings: tuple[str, ...] = ()
        if not encoding.startswith("utf"):
            warnings = (f"the file is not UTF-8, and was read as {encoding.title()}",)
        for line in io.StringIO(decoded.unicode_markup, newline=None):
            yield Passage(next(numbers), line, warnings)


def take(lines: Iterable[Passage], limit: int) -> list[Passage] | None:
    """All the lines, or None as soon as they come to more than `limit` characters."""
    taken = []
    for line in lines:
        limit -= len(line.text)
        if limit < 0:
            return None
        taken.append(line)
    return taken


def joined(lines: list[Passage]) -> Passage:
    warnings = max(line.warnings for line in lines)
    return Passage(lines[0].number, "".join(line.text for line in lines), warnings)
