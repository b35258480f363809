"""Cut the text of a question into its parts: (a), (b), (c), or (i), (ii), or several questions in a row."""

from __future__ import annotations

import re
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from geokit import limits
from geokit.problem import ProblemError

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii".split()  # noqa: SIM905
_SERIES = (list(ascii_lowercase), _ROMAN, [str(number) for number in range(1, 100)])
_LABEL = r"[a-z]|[ivx]{2,4}|\d\d?"
_MARKER = re.compile(
    rf"""(?:(?<![^\s.:;,?])|(?<=[(\s][a-z]\)))(?:
        (?:part\s)?\((?P<bracketed>{_LABEL})\)[.:]?
        | part\s(?P<named>{_LABEL})\b[.:)]?
        | (?:question|problem|exercise|q)\s?(?P<numbered>\d\d?)\b(?!\s*=|\.\d)[.:)]?
        | (?P<closed>{_LABEL})\)(?=\s)
        | (?:^[ \t]*|(?<=[.?:]\s))(?P<dotted>{_LABEL})\.(?=\s)
    )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_ASK = re.compile(
    r"\b(find|calculate|compute|determine|evaluate|work out|solve|obtain|estimate|state|write down|prove|show that"
    r"|(verify|deduce|demonstrate|proof|true) that|explain why"
    r"|what|how (long|large|big|far|much|many|high|tall|wide))\b|=\s*(\?|_+|\(\s*\))|\?\s*$",
    re.IGNORECASE,
)
# A stop ends a sentence before a capital. That of "5 cm. long" or "3 s.f. and" does not.
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z(\[$\\∠△])|(?<=[.?!])\s*\n\s*")
_INSTRUCTION = re.compile(
    r"\W*((round|give|leave|express|write)\b|(use|take|assume)\b.*(π|pi\b)|\d+ ?(marks?)?\W*$)", re.I
)
_FOR_ALL = re.compile(r"\b(answers|each|all|both|throughout|pi)\b|π", re.IGNORECASE)
_FOR_EACH = re.compile(r"\b(each|these|following)\b|\b(of|find|calculate|out|determine):$", re.IGNORECASE)
_FOR_ONE = re.compile(r"\b(which|given|if|where|using|from|each (side|angle|interior|exterior))\b", re.IGNORECASE)
_CONDITION = re.compile(r"\b(if|when|given that|given)\b", re.IGNORECASE)
_LEAD_IN = re.compile(r"[\s,]*\b(and |hence |then |now |also |or otherwise,? )*$", re.IGNORECASE)
_HEADING = re.compile(r"\s*(each of )?(the following|each)( \w+){0,2}\W*$", re.IGNORECASE)
_WANTS_A_VALUE = re.compile(r"(\b(radius|diameter|sides?|length|area|perimeter|circumference|of|is|are)|=)\W*$")
_VALUE = re.compile(r"[\s$]*([-\d√π.]|\\(sqrt|d?frac|pi))")
_INTRODUCTION = re.compile(r"(?:In (?:[a-z]+ ){0,3}[△Δ]? ?|(?=[A-Z]{3,} is an? ))(?P<name>[A-Z]{3,})\b")
_CLAUSE = r"(?:[^.]|\.\d){1,400}?"
_EQUIVALENCE = re.compile(
    rf"\b(?P<verb>prove|show) that (?P<first>{_CLAUSE}),? (?:if and only if|iff),? (?P<second>{_CLAUSE})(?=\.(?!\d)|$)",
    re.IGNORECASE,
)
_JOINER = re.compile(r"([\s,;]|\band\b)+$")


class Part(NamedTuple):
    """One question. It is read after `stem`, and may need what earlier parts gave."""

    label: str
    wording: str  # as it was written
    stem: str
    text: str  # the wording, made into whole sentences
    standing: str = ""  # what earlier parts stated outright
    supposed: str = ""  # what they only supposed: "If AB = 3, find AC"


def asks(words: str) -> bool:
    return bool(_ASK.search(words))


def asks_first(words: str) -> bool:
    return bool(_ASK.match(words))


def asks_of_each(words: str) -> bool:
    """As "Find the area of each circle." and "Calculate:" do, above a list."""
    return any(asks(each) and _FOR_EACH.search(each) and not _FOR_ONE.search(each) for each in _sentences(words))


def is_instruction(words: str) -> bool:
    """Such as "Give your answer to 1 decimal place."."""
    return bool(_INSTRUCTION.match(words))


def marked_parts(text: str) -> list[Part]:
    """The parts that the text labels, or none. Choices of answer and numbered givens are no parts."""
    stem, items = _items(text)
    if not items:
        return []
    lead, opening = dangling(stem)
    bodies = [body for _, body in items]
    if opening and not _are_choices(opening, bodies):
        stem = lead
        texts = [f"{opening} {_JOINER.sub('', body).rstrip('.?')}." for body in _with_shared_owner(bodies)]
    elif sum(map(asks, bodies)) > 1 or (asks_of_each(stem) and not _are_choices(opening, bodies)):
        texts = [closed(body) for body in bodies]
    else:
        return []
    # The exercises of a numbered list have nothing to do with each other.
    is_list = not items[0][0].startswith("(")
    parts = [Part(label, body, closed(stem), full) for (label, body), full in zip(items, texts)]
    if not is_list:
        parts = _with_earlier_givens(parts)
    return _few([inner for part in _with_shared_instructions(parts) for inner in _nested(part)])


def directions(text: str) -> list[Part]:
    """ "Prove that P if and only if Q" has two parts."""
    found = _EQUIVALENCE.search(text)
    if not found or _ASK.search(text[: found.start()]) or _ASK.search(text, found.end()):
        return []
    before, after = text[: found.start()], text[found.end() :]
    ways = {"(⇒)": found.group("first", "second"), "(⇐)": found.group("second", "first")}
    wordings = {label: f"{found['verb']} that if {given}, then {claim}" for label, (given, claim) in ways.items()}
    return [Part(label, f"{words}.", "", before + words + after) for label, words in wordings.items()]


def questions_in_a_row(text: str) -> list[Part]:
    """Unlabelled questions, each with the sentences since the one before. None if there is only one."""
    groups: list[list[str]] = [[]]
    for sentence in _sentences(text):
        if len(groups) > 1 and not groups[-1] and _INSTRUCTION.match(sentence):
            groups[-2].append(sentence)
        else:
            groups[-1].append(sentence)
            if asks(sentence):
                groups.append([])
    *asking, rest = groups
    if len(asking) < 2:
        return []
    parts = [Part(f"{n}.", " ".join(group), "", " ".join(group)) for n, group in enumerate(asking, 1)]
    parts[-1] = parts[-1]._replace(wording=" ".join([*asking[-1], *rest]), text=" ".join([*asking[-1], *rest]))
    problems: list[list[Part]] = []
    for part in parts:
        if not problems or _starts_afresh(part, problems[-1], text):
            problems.append([])
        problems[-1].append(part)
    return _few([part for problem in problems for part in _with_shared_instructions(_with_earlier_givens(problem))])


def _starts_afresh(part: Part, earlier: list[Part], text: str) -> bool:
    """Whether it introduces again a shape that the earlier questions had, or gives a figure after an empty line."""
    shape = _INTRODUCTION.match(part.text)
    if shape and any(shape["name"] in each.text for each in earlier):
        return True
    opening = _sentences(part.text)[0]
    return bool(re.match(r"(An?|In) ", opening) and re.search(r"\n\s*\n\s*" + re.escape(opening), text))


def _few(parts: list[Part]) -> list[Part]:
    if len(parts) > limits.PARTS:
        raise ProblemError(f"the question has {len(parts)} parts, over the limit of {limits.PARTS}")
    return parts


def _items(text: str) -> tuple[str, list[tuple[str, str]]]:
    """What stands before the first label, and each label with its words. The series that starts first wins."""
    markers = [marker for marker in _MARKER.finditer(text) if _is_a_label(text, marker)]
    runs = []
    for series in _SERIES:
        for first in markers:
            if first[str(first.lastgroup)].lower() == series[0] and len(run := _run(first, markers, series)) > 1:
                runs.append(run)
                break
    if not runs:
        return text, []
    run = min(runs, key=lambda run: run[0].start())
    items = []
    for marker, end in zip(run, [*(marker.start() for marker in run[1:]), len(text)]):
        label = marker[str(marker.lastgroup)].lower()
        is_exercise = label.isdigit() and marker.lastgroup in ("numbered", "dotted", "closed")
        items.append((f"{label}." if is_exercise else f"({label})", text[marker.end() : end].strip()))
    return text[: run[0].start()].strip(), items


def _is_a_label(text: str, marker: re.Match[str]) -> bool:
    """Not the end of "(x + 1)", nor the point in "Find angle B. A. ..."."""
    before = text[: marker.start()]
    if marker.lastgroup == "closed" and before.rfind("(") > before.rfind(")"):
        return False
    return marker.lastgroup not in ("closed", "dotted") or not marker[marker.lastgroup].isupper()


def _run(first: re.Match[str], markers: list[re.Match[str]], series: list[str]) -> list[re.Match[str]]:
    run = [first]
    for marker in markers:
        is_next = [marker[str(marker.lastgroup)].lower()] == series[len(run) : len(run) + 1]
        if is_next and marker.start() > run[-1].start() and marker.lastgroup == first.lastgroup:
            run.append(marker)
    return run


def _sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence]


def closed(text: str) -> str:
    text = _JOINER.sub("", text).rstrip(":")
    if not text or text.endswith((".", "?", "!")):
        return text
    return text + "."


def dangling(stem: str) -> tuple[str, str]:
    """A stem's whole sentences, and the question that it leaves each part to finish: "Find:"."""
    *whole, last = _sentences(stem) or [""]
    ask = _ASK.search(last)
    if ask and _HEADING.match(last, ask.end()):
        return " ".join(whole), last[: ask.end()]
    if not ask or last.endswith((".", "?")):
        return stem, ""
    return " ".join(whole), last.rstrip(":,- ")


def _are_choices(opening: str, bodies: list[str]) -> bool:
    return any(map(_VALUE.match, bodies)) and not _WANTS_A_VALUE.search(opening)


def _with_shared_owner(bodies: list[str]) -> list[str]:
    """In "Find (a) the area and (b) the perimeter of the square", both are the square's."""
    owner = re.fullmatch(r"the [a-z ]+?( of .*)", _sentences(bodies[-1] or ".")[0], re.DOTALL)
    shared = []
    for body in bodies:
        body = _JOINER.sub("", body)
        if owner and re.fullmatch(r"the [a-z]+", body):
            body += owner[1]
        shared.append(body)
    return shared


def _with_earlier_givens(parts: list[Part]) -> list[Part]:
    done = parts[:1]
    for before, part in pairwise(parts):
        standing, supposed = [done[-1].standing], [done[-1].supposed]
        for sentence in _sentences(before.text):
            if ask := _ASK.search(sentence):
                supposed += _conditions(sentence, ask)
            elif not _INSTRUCTION.match(sentence):
                standing.append(sentence)
        done.append(part._replace(standing=joined(*standing), supposed=joined(*supposed)))
    return done


def _conditions(question: str, ask: re.Match[str]) -> list[str]:
    """What a question gives, before its verb or after an "if"."""
    found = []
    if ask[0][0].isalpha():
        found.append(_LEAD_IN.sub("", question[: ask.start()]))
    condition = _CONDITION.search(question, ask.end())
    # In "prove that if P, Q" the claim follows the condition, and is never a given.
    if condition and question[ask.end() : condition.start()].strip(" ,:") not in ("", "that"):
        found.append(re.sub(r",?\s*\bthen\b.*", "", question[condition.end() :], flags=re.DOTALL).strip().rstrip("?"))
    return [closed(words) for words in found if words]


def _with_shared_instructions(parts: list[Part]) -> list[Part]:
    """ "Use π = 3.14" and "give your answers to 1 d.p." are for every part, wherever they stand."""
    sentences = [sentence for part in parts for sentence in _sentences(part.text)]
    shared = [each for each in sentences if _INSTRUCTION.match(each) and _FOR_ALL.search(each)]
    return [
        part._replace(stem=joined(part.stem, *(each for each in shared if each not in part.text))) for part in parts
    ]


def _nested(part: Part) -> list[Part]:
    """(a)(i) and (a)(ii)."""
    return [
        inner._replace(
            label=part.label + inner.label,
            stem=part.stem,
            text=joined(inner.stem, inner.text),
            wording=joined(inner.stem, inner.wording),
            standing=joined(part.standing, inner.standing),
            supposed=joined(part.supposed, inner.supposed),
        )
        for inner in marked_parts(part.text)
    ] or [part]


def joined(*texts: str) -> str:
    return " ".join(filter(None, texts))
