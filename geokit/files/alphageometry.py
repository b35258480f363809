"""AlphaGeometry's .txt files, in which a line with a name comes before each statement."""

import re

from geokit.files.text import TOO_LONG, Readings, Source, Unreadable, decoded
from geokit.limits import PROBLEM_CHARACTERS
from geokit.problem import Problem, ProblemError

# Every statement begins with a shape of new points, as in "a b c = triangle a b c;".
_OPENING = re.compile(
    r"^[ \t]*(?:[a-z][\w@.-]* +){1,5}= *[a-z][a-z0-9_]{3,}(?: +[a-z]\w*){0,5} *;.*(?:=|\?)", re.MULTILINE
)
LOOKED_AT = 4000  # characters


def holds_constructions(source: Source) -> bool:
    return bool(_OPENING.search(source.peek(LOOKED_AT)[:LOOKED_AT]))


def read_constructions(source: Source) -> Readings:
    """A line without “=” is the name of the statement after it."""
    name = None
    for number, line in source.lines():
        if len(line) > PROBLEM_CHARACTERS:
            yield Unreadable(name, f"line {number} of {source.name} is {TOO_LONG}")
        elif not (text := (line if line.isascii() else decoded(line)[0]).strip()):
            continue
        elif name is None and "=" not in text:
            name = text
            continue
        else:
            try:
                yield Problem(name, constructions=text)
            except ProblemError as error:
                yield Unreadable(name, f"line {number} of {source.name}: {error}")
        name = None
    if name is not None:
        yield Unreadable(name, f"{source.name} ends with a name that has no statement after it")
