"""Where each question of a worksheet starts and ends. In doubt they are kept apart: one that is short of a given is
refused, but one that takes another's givens may get a wrong answer."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from geokit import limits
from geokit.files.outline import BRACKETED, BULLET, HEADING, NAMED, NUMBERED, PLAIN, Line
from geokit.parsing.parts import asks, asks_first, asks_of_each, is_instruction
from geokit.problem import ProblemError

Lines = list[Line]

LITERAL = re.compile(r"[A-Za-z]+\(.*\)\.?")
ANSWER = re.compile(r"[(\[]?(?:answer|ans|key|solution)\b\.? ?[:=] *(?P<key>.*)", re.IGNORECASE)
PART = re.compile(r"(?:[Pp]art )?\(?(?:[a-h]|[ivx]{1,4})[.)]|Part [A-H]\b|\(?[A-E][.)] ")  # or a choice
_UNFINISHED = re.compile(r"([-−=+×*/^<>,(]|\b(is|are|of|and|to|be|equals)|= ?[\d.]+( ?: ?[\d.]+)* ?:)$")
_FINISHED = (".", "?", "!", ":", ")", "]")
_RANGE = re.compile(r"(?:(?:for|in) )?questions (\d+) ?(?:and|to|[-–&]) ?(\d+)(?: refer to| use)?[,:]? *", re.I)
_MEASURE = re.compile(r"[=°∠△⊥∥≅π$]|\d ?(?:[cmk]?m|ft|degrees)\b|\b(?:is|are|has|have)\b")
_FORM = re.compile(
    r"π|\b(pi|nearest|decimal places?|\d ?d\.?p|\d ?s\.?f|significant|exact|surds?"
    r"|in ([cmk]?m|\w*met(re|er)s|radians))\b",
    re.IGNORECASE,
)
_TITLE = re.compile(r"[A-Z][A-Za-z]*( [A-Za-z&]+){0,4}( \d\d?)?(( [-–—]|:)( [A-Za-z&]+){0,5})?")
_GEOMETRY = re.compile(
    r"[=°∠△⊥∥≅$]|\b(?!GCSE|CBSE|NOT|ALL)[A-Z]{2,4}\b|\b(?i:\w*(angle|gon|met(re|er))|circle|square|side"
    r"|length|line|radi\w+|degree|rhombus|trapez\w+|parallel\w*|kite|point|arc|area|[cmk]m|inche|feet)s?\b"
)


class Item(NamedTuple):
    """One question."""

    label: str
    lines: Lines
    shared: Lines  # what stands above its list
    heading: str = ""


def items_of(lines: Lines) -> list[Item]:
    items = _in_sections(lines)
    if any(item.label for item in items):
        return items
    questions = [line for line in lines if asks(line.text)]
    if len(items) > 1 and not (
        len(questions) == 1 and _only_asks(questions[0]) and not asks_of_each(questions[0].text)
    ):
        return items
    return _as_one(lines)


def _as_one(lines: Lines) -> list[Item]:
    """A lone question keeps every line, though its givens may be numbered or have a heading of their own."""
    numbers = [line.label for line in lines if line.kind == NUMBERED]
    if len(numbers) > 1 and numbers == [str(number) for number in range(1, len(numbers) + 1)]:
        lines = [line._replace(kind=BULLET) if line.kind == NUMBERED else line for line in lines]
    own = [line for line in lines if line.kind != HEADING or asks(line.text) or _gives(line)] or lines
    return [Item("", own, [])] if own else []


def _in_sections(lines: Lines) -> list[Item]:
    items: list[Item] = []
    standing: Lines = []  # instructions from above the first heading with questions under it
    for heading, section in _sections(lines):
        if not _asks(section) and not any(line.label or _gives(line) for line in section):
            standing = _brief(standing + section)
            continue
        if not _asks(section) and heading and asks(heading.text):  # "Find the area of each circle"
            section = [heading._replace(kind=PLAIN), *section]
        for item in _listed(section) or _unmarked(section):
            items.append(item._replace(shared=standing + item.shared, heading=heading.text if heading else ""))
    return items


def bears_on_questions(line: Line) -> bool:
    """Not a title, nor a word to the class such as "Hand this in on Friday."."""
    if asks_of_each(line.text) or _FORM.search(line.text) or "![" in line.text or LITERAL.fullmatch(line.text):
        return True
    return bool(_GEOMETRY.search(line.text) and (_MEASURE.search(line.text) or line.text.endswith((".", ":", ","))))


def _brief(shared: Lines) -> Lines:
    """Each question gets a copy."""
    if sum(len(line.text) for line in shared) > limits.TEXT_LENGTH:
        place = f"from line {shared[0].number}, the text above the questions"
        raise ProblemError(f"{place} is over the limit of {limits.TEXT_LENGTH:,} characters")
    return shared


def _asks(lines: Lines) -> bool:
    return any(asks(line.text) for line in lines)


def _gives(line: Line) -> bool:
    """Something about a figure, and not only the form of the answers."""
    return bears_on_questions(line) and not _is_general(line)


def _is_general(line: Line) -> bool:
    return bool(_FORM.search(line.text)) and not re.search(r"\b[A-Z]{2,}\b", line.text)


def _is_title(line: Line) -> bool:
    is_alone = line.kind == PLAIN and line.spaced and not line.indent and _TITLE.fullmatch(line.text)
    return bool(is_alone) and not (asks(line.text) or ANSWER.match(line.text) or bears_on_questions(line))


def _sections(lines: Lines) -> Iterator[tuple[Line | None, Lines]]:
    """Cut at headings. In plain text, a heading is a title between two questions."""
    heading = None
    section: Lines = []
    asked = named = False
    for line in lines:
        is_heading = line.kind == HEADING and (asked or not named)  # a named question may have headings of its own
        if is_heading or (asked and (_is_title(line) or _RANGE.match(line.text))):
            yield heading, section
            heading, section = (None, [line]) if _RANGE.match(line.text) else (line, [])
            asked = named = False
        elif line.kind != HEADING:
            section.append(line)
            asked = asks(line.text) or (asked and line.kind != NAMED)
            named |= line.kind == NAMED
    yield heading, section


def _listed(lines: Lines) -> list[Item]:
    """The items of the outermost list of questions, or none."""
    kinds = {line.kind for line in lines} & {NAMED, NUMBERED, BRACKETED, BULLET}
    for _, kind in sorted((min(line.indent for line in lines if line.kind == kind) // 2, kind) for kind in kinds):
        starts = _starts(lines, kind)
        if not starts:
            continue
        above = lines[: starts[0]]
        groups = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
        if kind == BRACKETED and any(map(_gives, above)):
            continue  # (1) and (2) are then the parts of one question
        if kind == NAMED or _are_questions(groups, above, kind):
            return list(_items(groups, above))
    return []


def _items(groups: list[Lines], above: Lines) -> Iterator[Item]:
    last = groups[-1][-1]
    below = []
    if last.spaced and last.kind == PLAIN and is_instruction(last.text) and re.search("answers|all ", last.text):
        below = [groups[-1].pop()]
    # A question that has no number is a question all the same.
    if any(_is_a_whole_question(line) for line in above):
        yield from _unmarked(above)
        above = []
    above = _brief(above)
    for first, *rest in groups:
        shared = list(_meant_for(first.label, above))
        lines = [first._replace(kind=PLAIN, typed=first.text)]
        for line in rest:
            if line.label == first.label and PART.match(line.text):  # "3b)"
                line = line._replace(typed=line.text)
            lines.append(line)
        yield Item(first.label, lines, shared + below)


def _is_a_whole_question(line: Line) -> bool:
    return asks(line.text) and bears_on_questions(line) and not (_only_asks(line) or asks_of_each(line.text))


def _meant_for(label: str, above: Lines) -> Iterator[Line]:
    """What follows "For questions 3 to 5," is for those alone."""
    is_meant = True
    for line in above:
        if scope := _RANGE.match(line.text):
            is_meant = label.isdecimal() and int(scope[1]) <= int(label) <= int(scope[2])
            line = line._replace(text=line.text[scope.end() :], typed=line.text[scope.end() :])
        if is_meant:
            yield line


def _starts(lines: Lines, kind: int) -> list[int]:
    """Where the items start, leaving out inner lists, parts, and measures that happen to begin a line."""
    starts: list[int] = []
    inner = None  # the last line of an inner list
    for index, line in enumerate(lines):
        if line.kind != kind:
            continue
        last = lines[starts[-1]] if starts else None
        before = lines[index - 1].text if index and not line.spaced else "."
        if kind == BULLET:
            if not PART.match(line.text) and not (last and line.indent > last.indent + 1):
                starts.append(index)
        elif last and line.label == last.label and PART.match(line.text):
            continue
        elif last and line.indent > last.indent + 1 and (line.label == "1" or (inner and line.indent == inner.indent)):
            inner = line
        elif kind == NAMED or _is_a_number(line, last, before):
            starts.append(index)
            inner = None
    return starts


def _is_a_number(line: Line, last: Line | None, before: str) -> bool:
    """And not the end of the sentence on the line `before`: "... and BC =" "5. Find AC."."""
    if _UNFINISHED.search(before):
        return False
    step = int(line.label.rpartition(".")[2]) - int(last.label.rpartition(".")[2] if last else 0)
    if line.bare:
        return step == 1 or bool(last and line.text and before.endswith(_FINISHED))
    return step in (0, 1) or not last or before.endswith(_FINISHED) or (asks(before) and asks(line.text))


def _are_questions(groups: list[Lines], above: Lines, kind: int) -> bool:
    """And not the givens of one question, or its choices of answer."""
    asking = [group for group in groups if _asks(group)]
    if len(groups) == 1 and above and not groups[0][0].spaced and not above[-1].text.endswith(_FINISHED):
        return not any(map(bears_on_questions, above))  # or else its number ends the sentence above
    if any(asks_of_each(line.text) for line in above):
        return True
    if not asking:
        return not _asks(above)
    if kind == BULLET:  # a question that stands below its bullets is none of them
        own = [group for group in asking if asks(group[0].text) or group[1].indent or PART.match(group[1].text)]
        if not own:
            return False
    if len(asking) > 1 or len(groups) == 1:
        return True
    question = next(line for line in asking[0] if asks(line.text))
    are_short = all(len(group) == 1 and ". " not in group[0].text for group in groups if group is not asking[0])
    return not (are_short and _only_asks(question))


def _only_asks(line: Line) -> bool:
    """As "Find AC to 1 decimal place." does, and "Find the area of a circle of radius 3." does not."""
    return asks_first(line.text) and not re.search(
        r"\d", re.split(r"\b(?:to|correct|Give|Round)\b|[\[(]", line.text)[0]
    )


def _unmarked(lines: Lines) -> list[Item]:
    """Questions without numbers or bullets: one to a paragraph, or else one to a line."""
    blocks: list[Lines] = []
    for line in lines:
        if line.spaced or not blocks:
            blocks.append([])
        blocks[-1].append(line)
    if sum(map(_asks, blocks)) < 2:
        blocks = [[line] for line in lines]
    last_asking = max((index for index, block in enumerate(blocks) if _asks(block)), default=0)
    groups: list[Lines] = [[]]
    asked = False
    for index, block in enumerate(blocks):
        if asked and index <= last_asking and not _carries_on(block, groups[-1][-1]):
            groups.append([])
            asked = False
        groups[-1] += block
        asked |= any(asks(line.text) and not asks_of_each(line.text) for line in block)
    above = []
    while len(groups) > 1 and not asks(groups[0][0].text) and not _gives(groups[0][0]):
        above.append(groups[0].pop(0))
    return [Item("", group, _brief(above)) for group in groups]


def _carries_on(block: Lines, before: Line) -> bool:
    first = block[0]
    if first.kind == BRACKETED or PART.match(first.text) or ANSWER.match(first.text) or is_instruction(first.text):
        return True
    starts_a_sentence = bool(re.match(r"[A-Z].*[a-z]{2}", first.text))
    if before.text.endswith(_FINISHED):
        starts_a_sentence = not first.text[:1].islower()
    if not first.spaced and (not starts_a_sentence or _UNFINISHED.search(before.text)):
        return True
    return len(block) == 1 and _only_asks(first)
