"""Settle what single tokens mean from their neighbours: lower-case names, "m", hyphens, full stops and typos."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Sequence
from string import ascii_lowercase

from geokit.parsing.english.choices import without_choices
from geokit.parsing.english.everyday import as_shapes
from geokit.parsing.english.lexicon import GREEK, NOUNS, QUALITIES, RELATIONS, SIDE_COUNTS, UNITS
from geokit.parsing.english.numerals import settle_numerals
from geokit.parsing.english.tokens import END, Token

_OPERATORS = frozenset("=+-*/^√∥⊥≅∼>≤≥")
_MATHS_WORDS = frozenset(["pi", "sin", "cos", "tan", "frac", "angle", "arc", *GREEK])
_ABBREVIATIONS = frozenset(["mm", "cm", "m", "km", "in", "ft", "yd", "mi", "sq", "fig", "rt"])
_SPELLABLE = sorted({word for table in (NOUNS, QUALITIES, RELATIONS) for words in table for word in words[:1]})
_PHRASE_STARTS = {words[0] for words, (_, plural) in NOUNS.items() if not plural} | {words[0] for words in QUALITIES}
_PHRASE_STARTS |= {"linear", "pair", "unit", "mile", "yard", "meter", "metre", "kilometer", "kilometre"}
_RESPELLABLE = NOUNS | QUALITIES
# These are near to ours, but no slips.
_REAL_WORDS = ("integral", "eternal", "interval", "medium", "squire", "rectangular", "triangular", "shared", "shaped")
_SHORT_SLIPS = {"fnd": "find", "fidn": "find", "teh": "the", "angel": "angle", "cirle": "circle"}
_LONG_WORD = 6  # letters; a shorter word is too near to too many others
_LIKENESS = 0.82  # what one slip leaves of difflib's ratio, in a long word
_POINT_COUNTS = SIDE_COUNTS | {"angle": 3, "arc": 3, "sector": 3}


def repair(
    tokens: list[Token], vocabulary: set[str], points: Collection[str], m_is_drawn: bool
) -> tuple[list[Token], list[str]]:
    """The tokens made ready for the grammar, and a note for each word that was respelt."""
    tokens, notes = settle_numerals(without_choices(tokens))
    tokens = as_shapes(_with_area_signs(_long_names(tokens, points)), vocabulary)
    tokens = _lower_case_names(tokens, vocabulary, points)
    metres = not m_is_drawn and not any(_uses_m_as_variable(*three) for three in _with_neighbours(tokens))
    repaired: list[Token] = []
    fresh = False
    for before, token, after in _with_neighbours(tokens):
        word = token.word
        if _is_hyphen(before, token, after, vocabulary):
            continue
        if word == "." and before.word in _ABBREVIATIONS and after.word != END.word and not after.fresh:
            fresh = True  # the stop of "5 in." may or may not end a sentence
            continue
        if before.word == "frac" and len(token.points) == 4:  # "frac ABCD" has lost its braces
            for half in (token.points[:2], token.points[2:]):
                repaired.append(token._replace(points=half))
            continue
        if word == "m" and metres and _may_be_metres(before, after):
            word = "meter"
        elif word == "•" and before.points and after.points and not token.fresh:
            word = "*"
        elif word == "<" and (after.points or after.number) and _is_angle_sign(before, token, after):
            word = "angle"
        elif word.isalpha() and len(word) > 1 and word not in vocabulary and not token.points:
            if len(word) == 2 and (before.word in _OPERATORS or (before.number and before.end == token.start)):
                repaired += [Token(letter, token.start + at, token.start + at + 1) for at, letter in enumerate(word)]
                continue  # 2xy
            if spelling := _respelt(word):
                notes.append(f'Read "{word}" as "{spelling}".')
                word = spelling
        repaired.append(token._replace(word=word, fresh=token.fresh or fresh))
        fresh = False
    return repaired, notes


def is_article(tokens: Sequence[Token], at: int) -> bool:
    """Whether an "a" or "A" begins a noun phrase, and so is no variable or point."""
    token = tokens[at]
    if token.word != "a":
        return False
    before = tokens[at - 1] if at else END
    after, then, *_ = *tokens[at + 1 : at + 3], END, END
    if then.word == "to" or after.fresh:
        return False
    if after.word in ("parallel", "perpendicular") and (len(then.word) == 1 or before.word == "line"):
        return False  # "a parallel b"
    if token.points and before.word not in (END.word, ".", "?", ":") and not token.fresh:
        return False
    return after.word in _PHRASE_STARTS or (after.number is not None and before.word not in _OPERATORS)


def _with_neighbours(tokens: list[Token]) -> list[tuple[Token, Token, Token]]:
    return list(zip([END, *tokens], tokens, [*tokens[1:], END]))


def _long_names(tokens: list[Token], points: Collection[str]) -> list[Token]:
    """Find the figure's points that have words for names, such as towns."""
    for point in sorted(point for point in points if re.fullmatch(r"([A-Z][a-z]+)+", point)):
        words = [word.lower() for word in re.findall(r"[A-Z][a-z]+", point)]
        for at in reversed(range(len(tokens))):
            found = tokens[at : at + len(words)]
            if [token.word for token in found] == words and found[0].fresh:
                name = Token("", found[0].start, found[-1].end, (point,))
                tokens = [*tokens[:at], name, *tokens[at + len(words) :]]
    return tokens


def _with_area_signs(tokens: list[Token]) -> list[Token]:
    """Read the S of "S△ABC", "S_{ABCD}" and "S~triangle ABC~" as "area of"."""
    found: list[Token] = []
    closing = None  # the mark that will end the subscript
    for before, token, after in _with_neighbours(tokens):
        is_joined = token.end == after.start and after.word in (*SIDE_COUNTS, "_", "∼", "□")
        if token.points == ("S",) and is_joined:
            found += [Token(word, token.start, token.end) for word in ("area", "of")]
        elif before.points == ("S",) and found[-1].word == "of" and token.word in ("_", "∼"):
            closing = "∼" if token.word == "∼" else None
        elif token.word == closing:
            closing = None
        else:
            found.append(token)
    return found


def _lower_case_names(tokens: list[Token], vocabulary: set[str], points: Collection[str]) -> list[Token]:
    """Let "abc" name points when the text introduces it as a name, or when all its letters are known points."""
    names = [token.points for token in tokens if token.is_name]
    known = set(points).union(*names)
    if not names:
        for before, token, after in _with_neighbours(tokens):
            if _is_introduced(before, token.word, after, vocabulary):
                known.update(token.word.upper())

    def named(token: Token) -> Token:
        letters = tuple(token.word.upper())
        if token.points or not 1 < len(letters) == len(set(letters)) or not token.word.isalpha():
            return token
        if token.word in vocabulary and (names or len(letters) > 3):
            return token
        return token._replace(points=letters) if known.issuperset(letters) else token

    return [named(token) for token in tokens]


def _is_introduced(before: Token, word: str, after: Token, vocabulary: set[str]) -> bool:
    """Whether a word in lower case is used as a name: "triangle abc", "ab = 5", "pqrs is"."""
    if not word.isalpha() or len(set(word)) != len(word) or not word.isascii():
        return False
    if word in vocabulary or len(word) == 1:
        return len(word) == 2 and after.word == "=" and (word,) not in UNITS
    if len(word) in (2, _POINT_COUNTS.get(before.word)) or word in ascii_lowercase:
        return True
    return len(word) == 4 and after.word == "is" and set(word).isdisjoint("aeiou")


def _uses_m_as_variable(before: Token, token: Token, after: Token) -> bool:
    if token.word != "m" or after.points or after.word in ("angle", "arc", "(", "<"):
        return False
    return before.word in ("find", "of", "for", "is") or after.word in ("+", "-") or before.word in _OPERATORS


def _may_be_metres(before: Token, after: Token) -> bool:
    if (after.is_name and not after.fresh) or after.word in ("angle", "arc", "<"):
        return False
    return before.number is not None or before.word in (")", "pi", "in", "square", "sq", "-", "x", "nearest")


def _is_hyphen(before: Token, token: Token, after: Token, vocabulary: set[str]) -> bool:
    """Whether a dash joins words ("5-inch", "right-angled") and is no minus sign."""
    if token.word != "-" or after.points:
        return False
    if before.word == "by":  # "3-by-7"
        return True
    if before.end != token.start:
        is_suffix = after.word in ("degree", "gon", "sided", "plane") and token.end == after.start  # "$n$-gon"
        return is_suffix or (before.number is not None and len(after.word) > 3 and (after.word,) in UNITS)
    if after.word in _MATHS_WORDS and before.word != "right":
        return False
    return len(after.word) > 1 and after.word.isalpha() and (after.word in vocabulary or len(after.word) > 3)


def _is_angle_sign(before: Token, sign: Token, after: Token) -> bool:
    """Whether a "<" stands for "∠", as in "AB = 5 <A = 30", and does not compare two values."""
    if before.word == "m" or (after.points and before.end < sign.start and sign.end == after.start):
        return True
    is_symbol = re.fullmatch("[a-z)°]|degrees|[mcdk]m|pi", before.word)
    return not (before.points or before.number is not None or is_symbol)


def _respelt(word: str) -> str | None:
    """The geometry word that is one slip of the finger away."""
    if len(word) < _LONG_WORD:
        return _SHORT_SLIPS.get(word)
    if word in _REAL_WORDS:
        return None
    near = [known for known in _SPELLABLE if known[0] == word[0] and abs(len(known) - len(word)) <= 1]
    for known in difflib.get_close_matches(word, near, n=2, cutoff=_LIKENESS):
        inflected = word.startswith(known[:-1]) and word[-1] in "dsry"
        if len(known) >= _LONG_WORD and not inflected and (known,) in _RESPELLABLE:
            return known
    return None


def sentences(tokens: list[Token]) -> list[list[Token]]:
    """Split at full stops and question marks. The "?" of "x = ?" is a blank, and stays."""
    found: list[list[Token]] = [[]]
    for before, token, after in _with_neighbours(tokens):
        if token.word == "." and before.word in ("is", "=") and after.word == "(":
            continue  # "the radius is. ()"
        if token.word == ":" and after.word in (END.word, "."):
            continue  # "the radius is:"
        if token.word == "?" and before.word in ("=", "is", "equals"):
            found[-1].append(token._replace(word="_"))
        elif token.word in (".", "?") or (token.word == "!" and before.number is None):
            found.append([])
        else:
            found[-1].append(token)
    return [sentence for sentence in found if sentence]
