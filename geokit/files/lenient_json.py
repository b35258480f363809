"""JSON as people type it and as word processors leave it, and what to tell them when it is beyond repair."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from geokit import limits
from geokit.problem import ProblemError

# Between values: space, a Markdown fence, and the marks that joining files and DOS editors leave.
SPACE = re.compile(r"(?:[\s\ufeff\x1a]|```[a-z]*)*+")
# JSON would read the \f of \frac as a form feed and refuse \sqrt, so LaTeX's single backslashes are doubled.
_BACKSLASH = re.compile(r'\\\\|\\(?=frac|frown|t(?:riangle|imes|heta|ext|frac|an\b)|b(?:eta|ar\b)|right|[^"/bfnrtu])')
_STRAIGHTENED = str.maketrans("“”„\xa0", '""" ')
_ID = re.compile(r'"id"\s*:\s*"([^"\\]{1,200})"')
_VALUE = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\[{]|[^\s,:"\[\]{}]+', re.DOTALL)


def has_more_values_than(limit: int, text: str) -> bool:
    """Counted without building them, since `{}` takes twenty times its length in memory. Keys and escapes count."""
    if len(text) <= limit:
        return False
    limit -= text.count("\\")
    return limit < 0 or any(islice(_VALUE.finditer(text), limit, None))


def parse_values(text: str) -> list[Any]:
    """The JSON values that follow one another in the text."""
    text = _BACKSLASH.sub(r"\\\\", text)
    try:
        return list(_values(text))
    except json.JSONDecodeError:
        return list(_values(text.translate(_STRAIGHTENED)))


def _values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)
    position = 0
    while (space := SPACE.match(text, position)) and space.end() < len(text):
        value, position = decoder.raw_decode(text, space.end())
        yield value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data and data[key] != value:
            raise ProblemError(f"{key[: limits.NAME_LENGTH]!r} is given twice, with different values")
        data[key] = value
    return data


def explain(error: json.JSONDecodeError) -> str:
    before = error.doc[: error.pos].rstrip()
    after = error.doc[error.pos :]
    if not after.strip() or error.msg.startswith("Unterminated"):
        cause = "it ends too soon (cut short, or a quote or bracket is not closed)"
    elif before.endswith(",") and after[0] in "]}":
        cause = f"remove the comma before {after[0]}"
    elif "trailing comma" in error.msg:  # from Python 3.13 on, the error is at the comma
        cause = f"remove the comma before {after[1:].lstrip()[:1]}"
    elif after[0] in "'‘":
        cause = 'strings take double quotes, "like this"'
    elif after.startswith(("//", "/*", "#")):
        cause = "JSON has no comments"
    else:
        cause = f"{error.msg.lower()} at {after[:20]!r}"
    return f"not valid JSON at column {error.colno}: {cause}"


def id_in(text: str) -> str | None:
    """The id in a damaged problem, when it can still be made out."""
    ids = _ID.findall(text[: limits.PROBLEM_CHARACTERS])
    return ids[0] if len(ids) == 1 else None
