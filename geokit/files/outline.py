"""Typed text or Markdown as lines, each with its marks of layout taken off and noted."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from geokit.files.lenient_json import SPACE

# What a line may be. The first four can start a question, and the earlier ones outrank the later.
NAMED, NUMBERED, BRACKETED, BULLET, HEADING, PLAIN = range(6)

_HIDDEN = re.compile(r"\A---\n(?:[a-z][\w-]*:.*\n|[ -] .*\n)+---\n|<!--(?s:.*?)-->")  # front matter, comments
_RULE = re.compile(r"([-=_*]) ?(?:\1 ?){2,}")
_FURNITURE = re.compile(  # a page's number, the dots to write an answer on, and the last words of a paper
    r"page \d+( of \d+)?|[.…]{4,} ?\S{0,3}|\(total\b.{0,40}\)|questions?:|end of \w+( \w+)?\.?|good luck\W*", re.I
)
_HASHES = re.compile(r"#{1,6}(?: +|$)")
_BULLET = re.compile(r"(?:[-*+–—o] +(?=\S)|[•◦▪■●○‣·\uf0b7\uf0a7] *)(?:\[[ xX]\] +)?")
_SIGNED = re.compile(r"\s*(\+ (?![A-Z][a-z ])|[-–] (\d|[b-z]\b))")
_EMPHASIS = re.compile(r"(?<![\w*)])(\*{1,3}|_{1,3}|`)(?![\s*_])([^*`]{1,500}?)(?<![\s_])\1(?![\w*(])")
_ESCAPED = re.compile(r"\\(?=[.*_#+=>-])|\\$|</?(?:br|p|b|i|u|em|strong) ?/?>")
_NUMBER = r"(?P<label>\d{1,4}(?:\.\d{1,3}){0,2})(?P<part>[a-h](?=[.):\s]))?"
_WORDS = r"(?= +(?![A-Z]++ *[^\w ,])[A-Z])"  # and not the rest of "2 AB = CD"
_LABELS = {
    NAMED: re.compile(rf"(?i:question|problem|exercise|task|q|no)\.? ?#?{_NUMBER}(?: ?[.:)–—-]+|$|(?= ?[A-Z(\[$]))"),
    NUMBERED: re.compile(rf"#?{_NUMBER}(?:\.?\)|[.:．、](?!\d)| [-–—]{_WORDS}|(?P<bare>{_WORDS}|(?= ?\([a-h]\)|$)))"),
    BRACKETED: re.compile(rf"[(\[（]{_NUMBER}[)\]）](?= *\S)"),
}


class Line(NamedTuple):
    number: int
    indent: int
    kind: int
    label: str  # "3", of "Question 3."
    text: str  # without that
    typed: str  # with it
    spaced: bool  # it starts a paragraph
    bare: bool = False  # its number has no stop or bracket, and so may be a measure


def outline(text: str, first: int) -> list[Line]:
    """The lines that are not blank, numbered from `first`."""
    text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    return list(_lines([line.expandtabs(4).replace("\xa0", " ") for line in text.splitlines()], first))


def _lines(lines: list[str], first: int) -> Iterator[Line]:
    spaced = True
    for number, (above, line, below) in enumerate(zip(["", *lines], lines, [*lines[1:], ""]), first):
        words = line.strip(" >\ufeff\x1a")
        if SPACE.fullmatch(words) or _RULE.fullmatch(words) or _FURNITURE.fullmatch(words):
            spaced = True
            continue
        kind = PLAIN
        is_underlined = spaced and _RULE.fullmatch(below.strip()) and not words.endswith((".", "?"))
        if _HASHES.match(words) or is_underlined:
            kind = HEADING
            words = words.strip("# ")
        elif (bullet := _BULLET.match(words)) and not _continues_a_sum(line, above):
            kind = BULLET
            words = words[bullet.end() :]
        words = html.unescape(_ESCAPED.sub("", _EMPHASIS.sub(r"\2", words))).strip()
        yield _labelled(Line(number, len(line) - len(line.lstrip()), kind, "", words, words, spaced))
        spaced = kind == HEADING


def _continues_a_sum(line: str, above: str) -> bool:
    """As "- 7." does under "MB = 5y"."""
    is_next_bullet = above.startswith(line[: len(line) - len(line.lstrip()) + 2])
    return bool(_SIGNED.match(line) and not is_next_bullet and re.match(r"[\w)°]", above.rstrip()[-1:]))


def _labelled(line: Line) -> Line:
    for kind, pattern in _LABELS.items():
        if label := pattern.match(line.text):
            text = line.text[label.end() :].strip()
            if label["part"]:
                text = f"({label['part']}) {text}"
            if line.kind == HEADING:
                if kind != NAMED and text and not text.endswith((".", "?")):
                    return line  # "## 2. Circles"
                if not text.endswith((".", "?")):
                    text = ""  # "## Problem 2: The ladder"
                kind = NAMED
            bare = label.groupdict().get("bare") is not None
            return line._replace(kind=kind, label=label["label"], text=text, bare=bare and kind != NAMED)
    return line
