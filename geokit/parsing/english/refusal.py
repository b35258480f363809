"""What to tell a user whose text was not read whole: what was understood, what was not, and what would work."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from geokit.parsing.english import lexicon
from geokit.parsing.english.grammar import GRAMMAR
from geokit.parsing.english.tokens import Token, tokenize

_MAX_QUOTED = 120  # characters of a passage in a warning
_MAX_NAMED = 3  # unknown words of one passage

# Wordings that work, one for each kind of thing that a problem says. The nearest is suggested.
STATEMENTS = (
    "In triangle ABC, AB = 5 and angle B = 40°",
    "A rectangle has length 8 and width 3",
    "A square has side 2.5",
    "A circle has radius 4",
    "A regular polygon has 9 sides",
    "The area of triangle ABC is twice the area of triangle DEF",
    "Triangle ABC is right-angled at B",
    "Triangle ABC is isosceles, with AB = AC",
    "Triangle ABC is similar to triangle DEF",
    "Angle ABC is 10° more than angle ACB",
    "D is a point on side BC",
    "M is the midpoint of AB",
    "AB is extended to P",
    "AB is parallel to CD",
    "AD is perpendicular to BC at D",
    "AD bisects angle BAC",
    "Lines AB and CD meet at P",
    "The line through P parallel to BC meets AB at Q",
    "AD : DB is in the ratio 2 : 3",
    "AB is a chord of circle O, and CD is a diameter",
    "PA is tangent to circle O at A",
    "C lies on the major arc AB of circle O",
    "Quadrilateral ABCD is inscribed in a circle",
    "Rectangle ABCD is folded along EF so that D falls on G",
    "Triangle ABC is rotated by 40° about A to triangle ADE",
    "Q is the reflection of P in line AB",
    "A ladder 5 m long leans against a wall",
)
QUESTIONS = (
    "Find AB",
    "Find the measure of angle ABC",
    "Find the area of triangle ABC",
    "Find the perimeter of triangle ABC",
    "Find the radius of circle O",
    "Find the distance from P to AB",
    "Find the ratio of AD to DB",
    "Find the value of x",
    "Prove that AB = CD",
    "Prove that triangle ABC is congruent to triangle DEF",
    "Prove that A, B, C and D lie on a circle",
    "Prove that lines AD, BE and CF are concurrent",
    "Prove that ABCD is a parallelogram",
)
# What no wording will do.
_BEYOND = {
    r"volume|surface area|prism|pyramid|cylind\w+|cone|sphere|cube|cuboid": "solids are not read, only plane figures",
    r"maxim\w+|minim\w+|possible": "possible values are found only for the whole sides of a triangle",
    r"in terms of": "an answer is in terms of one-letter variables of the givens, such as r",
    r"only if|iff\b": "state each direction as a part of its own, with if and then",
    r"which of the": "a choice between statements is not read",
    r"\d+,\d\d?(?!\d)": "a decimal takes a point, as in 2.5, and a list takes a space after each comma",
}
_ASKING = re.compile(r"\b(find|what|which|how|calculate|compute|determine|work out|solve|prove|show that)\b|\( ?\)|__")
_FILLER = lexicon.word_set("a an the is are of in and to at on has with that so , = ( )")


@dataclass(frozen=True)
class Unread:
    """Words that were not understood, with the reason if one is known."""

    words: str
    span: tuple[int, int]
    reason: str = ""

    def __str__(self) -> str:
        if self.reason:
            return f"Did not understand {_quoted(self.words)}: {self.reason}."
        return f"Did not understand {_quoted(self.words)}."


def _quoted(passage: str) -> str:
    words = " ".join(passage.replace("$", "").split())
    if len(words) > _MAX_QUOTED:
        words = words[: _MAX_QUOTED - 3] + "..."
    return f'"{words}"'


def diagnosis(passage: str, tokens: Sequence[Token]) -> str:
    """Why no rule reads a passage, if its words show why."""
    for pattern, reason in _BEYOND.items():
        if re.search(rf"\b({pattern})", passage, re.IGNORECASE):
            return reason
    is_known = GRAMMAR.vocabulary.__contains__
    words = [token.word for token in tokens if not token.points and token.number is None]
    unknown = [word for word in words if not is_known(word) and not re.fullmatch(r"[a-z]\d?", word)]
    named = [f'"{word}"' for word in dict.fromkeys(unknown)][:_MAX_NAMED]
    if len(named) > 1:
        return f"{', '.join(named[:-1])} and {named[-1]} are not known"
    return f"{named[0]} is not known" if named else ""


def refusal(understood: Iterable[str], unread: Sequence[Unread]) -> list[str]:
    """The lines that follow those of the unread passages."""
    lines = []
    if passages := list(dict.fromkeys(map(_quoted, understood))):
        lines.append(f"Understood {', '.join(passages)}.")
    if not unread:
        return [*lines, 'The text asks nothing: add a question such as "Find AB."']
    examples = dict.fromkeys(f'"{_nearest(passage.words)}"' for passage in unread[:2])
    return [*lines, f"Leave out what does not matter, and word the rest as in {' or '.join(examples)}."]


def _nearest(passage: str) -> str:
    def stems(text: str) -> set[str]:
        words = {token.word for token in tokenize(text, GRAMMAR.vocabulary) if token.number is None}
        return {word[:4] for word in words - _FILLER if word}

    wanted = stems(passage)
    examples = QUESTIONS if _ASKING.search(passage.lower()) else STATEMENTS
    return max(examples, key=lambda example: len(wanted & stems(example)))
