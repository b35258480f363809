"""Problems typed in a .txt or .md file: one, or a list of them, in English or in literals."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from textwrap import shorten
from urllib.parse import unquote

from geokit import limits
from geokit.files.keys import decimal_mark, typed_key, unscored
from geokit.files.lists import ANSWER, LITERAL, PART, Item, Lines, bears_on_questions, items_of
from geokit.files.outline import BULLET, HEADING, PLAIN, Line, outline
from geokit.files.text import TOO_LONG, Readings, Source, Unreadable, decoded
from geokit.parsing.parts import asks, closed, dangling
from geokit.problem import Problem, ProblemError

_IMAGE = re.compile(r'!\[[^\]]{0,200}\]\(<?([^()<>"]{1,500}?)>?(?: "[^"]*")?\)')
_CHOICE = re.compile(r"(?<!\S)\(?([A-E])[.)]\s")
_HINT = re.compile(r"\(?(hint|tip):", re.IGNORECASE)
_EXAM_RULE = re.compile(r"\b(calculators?|marks|working|all (the )?questions|due|to scale|accurately)\b", re.IGNORECASE)
_KEYS_HEADING = re.compile(r"(answers|answer key|key|solutions|mark scheme):?", re.IGNORECASE)


def read_worksheet(source: Source) -> Readings:
    title = Path(source.name).stem
    text = source.peek(limits.PROBLEM_CHARACTERS)
    if len(text) > limits.PROBLEM_CHARACTERS:
        yield Unreadable(title, f"{source.name} is {TOO_LONG}: split it, or save it as .csv")
        return
    text, warnings = decoded(text)
    if len(text.splitlines()) > limits.LIST_LINES:
        yield Unreadable(title, f"{source.name} is over the limit of {limits.LIST_LINES:,} lines: split it")
        return
    lines, keys = _without_keys(outline(text, source.number))
    try:
        items = items_of(lines)
    except ProblemError as error:
        yield Unreadable(title, f"{source.name}: {error}")
        return
    names = [title] if len(items) == 1 else _names(items)
    if len({item.label for item in items}) < len(items):
        keys = {}  # there is no telling whose they are
    typed_keys = [_key_in(item.lines) or keys.get(item.label, "") for item in items]
    mark = decimal_mark(typed_keys)
    for name, item, key in zip(names, items, typed_keys):
        try:
            problem = _problem(item, key, mark, source.folder)
            yield replace(problem, id=name, warnings=warnings + problem.warnings + unscored(problem.answer))
        except ProblemError as error:
            place = source.name if len(items) == 1 else f"{source.name}, line {item.lines[0].number}"
            yield Unreadable(name, f"{place}: {error}")


def _without_keys(lines: Lines) -> tuple[Lines, dict[str, str]]:
    """A worksheet may end with its answers, numbered as its questions are."""
    for index, line in enumerate(lines):
        if line.kind in (HEADING, PLAIN) and _KEYS_HEADING.fullmatch(line.text):
            rest = lines[index + 1 :]
            if rest and rest[0].label and not any(asks(each.text) for each in rest):
                return lines[:index], {each.label: each.text for each in rest}
    return lines, {}


def _key_in(lines: Lines) -> str:
    answers = (ANSWER.match(line.text) for line in lines)
    return "; ".join(answer["key"].strip("_. ") for answer in answers if answer).removesuffix("]")


def _names(items: list[Item]) -> list[str]:
    """Their own numbers; with their headings, if the numbers start again; or else their places in the file."""
    labels = [item.label for item in items]
    for names in (labels, [f"{item.heading} {item.label}".strip() for item in items]):
        if all(names) and len(set(names)) == len(names):
            return names
    return [str(number) for number in range(1, len(items) + 1)]


def _problem(item: Item, key: str, mark: str, folder: Path) -> Problem:
    lines, choices = _without_choices(list(_before_answers(item.lines)))
    hints = [line for line in lines if _HINT.match(line.text)]
    own = list(_texts([line for line in lines if not _HINT.match(line.text)]))
    shared = list(_texts([line for line in item.shared if bears_on_questions(line)]))
    images = _IMAGE.findall("\n".join(own)) or _IMAGE.findall("\n".join(shared))
    if len(images) > 1:
        raise ProblemError(f"the question has {len(images)} pictures, and can have only one")
    problem = Problem(**typed_key(key, choices, mark), warnings=_unused(item.shared, hints))
    if images:
        problem = replace(problem, image=folder / unquote(images[0]).replace("\\", "/"))
    if own and all(LITERAL.fullmatch(line) for line in shared + own):
        return replace(problem, literals=(*shared, *own))
    body, stem = (_IMAGE.sub("", "\n".join(texts)).strip() for texts in (own, shared))
    stem, opening = dangling(stem)
    if opening and not asks(body):
        body = f"{opening} {closed(body)}"
    return replace(problem, text="\n".join(filter(None, [closed(stem), *body.splitlines()])))


def _before_answers(lines: Lines) -> Iterator[Line]:
    """What follows "Answer:" is working, and gives nothing, until the next part."""
    is_working = False
    for line in lines:
        is_working = bool(ANSWER.match(line.text)) or (is_working and not PART.match(line.text))
        if not is_working:
            yield line


def _without_choices(lines: Lines) -> tuple[Lines, list[str]]:
    """Choices come last, from A on, and may share a line."""
    for index, line in enumerate(lines):
        if index and line.text.startswith(("A)", "A.", "(A)")):
            _, *pieces = _CHOICE.split("\n".join(each.text for each in lines[index:]))
            letters, choices = "".join(pieces[::2]), [choice.strip() for choice in pieces[1::2]]
            if letters in ("AB", "ABC", "ABCD", "ABCDE") and not any(asks(each) or "\n" in each for each in choices):
                return lines[:index], choices
            break
    return lines, []


def _unused(shared: Lines, hints: Lines) -> tuple[str, ...]:
    """A warning that names the sentences which were left out. Titles and the rules of an exam need none."""
    sentences = [line for line in shared if line.text.endswith(".") and not _EXAM_RULE.search(line.text)]
    unused = [line for line in sentences if not bears_on_questions(line)] + hints
    if not unused:
        return ()
    others = f", nor {len(unused) - 1} more" if len(unused) > 1 else ""
    return (f"did not use line {unused[0].number}, {shorten(unused[0].text, 60)!r}{others}",)


def _texts(lines: Lines) -> Iterator[str]:
    """A bullet's words end where its line does, with or without a stop."""
    for line, below in zip(lines, [*lines[1:], None]):
        runs_on = below is not None and below.kind == PLAIN and below.text[:1].islower()
        if line.kind == BULLET and not runs_on and not LITERAL.fullmatch(line.text):
            yield closed(line.text)
        elif line.typed:
            yield line.typed
