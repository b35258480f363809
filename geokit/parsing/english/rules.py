"""A small parser for ambiguous grammars: top-down, memoised, and returning every reading.

A rule is `"Name -> pattern"` and a function that builds its meaning. In a pattern, `Capitalised` names another
rule, `a | b` is a choice, `( )` groups, `[ ]` is optional, `{ }` repeats, and any other word stands for itself
(quote brackets: `'('`). The function gets one argument for each capitalised name: None for an absent option and a
list for a repetition. It returns None to reject the match. Earlier rules are preferred. No rule may begin with itself.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from geokit.engine import clock
from geokit.parsing.english.tokens import END, Token

MAX_READINGS = 6  # kept for one rule over one stretch of words
_BUDGET = 2_000  # readings that any sentence may have tried
_BUDGET_PER_TOKEN = 400
_PATTERN_PART = re.compile(r"'[^' ]'|[()\[\]{}|]|[^\s()\[\]{}|]+")  # a quoted bracket, a bracket or a word

Matches = list[tuple[int, tuple[Any, ...]]]  # where each match ends, and the meanings that it captured
Action = Callable[..., Any]
Rules = list[tuple["Pattern", Action]]
Decorated = TypeVar("Decorated", bound=Action)


class TooComplexError(Exception):
    """The text has too many readings to try them all."""


class Pattern:
    width = 0  # how many meanings it captures

    def match(self, chart: Chart, start: int) -> Matches:
        raise NotImplementedError

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        """Whether a match can begin with this token. None: only an empty one, so what follows decides."""
        raise NotImplementedError

    def extend(self, chart: Chart, matches: Matches) -> Matches:
        """Each match, followed by a match of this pattern."""
        return [(end, found + more) for middle, found in matches for end, more in self.match(chart, middle)]


class Word(Pattern):
    def __init__(self, word: str) -> None:
        self.word = word

    def match(self, chart: Chart, start: int) -> Matches:
        return [(start + 1, ())] if chart.words[start] == self.word else []

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        return token.word == self.word


class Call(Pattern):
    width = 1

    def __init__(self, name: str) -> None:
        self.name = name

    def match(self, chart: Chart, start: int) -> Matches:
        return chart.read(self.name, start)

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        return grammar.viable(self.name, token)[1]


class Series(Pattern):
    def __init__(self, parts: list[Pattern]) -> None:
        self.parts = parts
        self.width = sum(part.width for part in parts)

    def match(self, chart: Chart, start: int) -> Matches:
        matches = self.parts[0].match(chart, start)
        for part in self.parts[1:]:
            if not matches:
                break
            matches = part.extend(chart, matches)
            if len(matches) > MAX_READINGS:
                matches = chart.prune(matches)
        return matches

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        answers = (part.may_begin(grammar, token) for part in self.parts)
        return next((answer for answer in answers if answer is not None), None)


class Choice(Pattern):
    def __init__(self, options: list[Pattern], *, optional: bool) -> None:
        self.options = options
        self.optional = optional
        self.width = options[0].width
        if any(option.width != self.width for option in options):
            raise ValueError("the alternatives in a pattern must name equally many rules")

    def match(self, chart: Chart, start: int) -> Matches:
        matches = []
        for option in self.options:
            matches += option.match(chart, start)
        if self.optional:
            matches.append((start, (None,) * self.width))
        return matches

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        answers = [option.may_begin(grammar, token) for option in self.options]
        if self.optional:
            answers.append(None)
        return _either(answers)


class Repeat(Pattern):
    def __init__(self, part: Pattern) -> None:
        self.part = part
        self.width = min(part.width, 1)

    def match(self, chart: Chart, start: int) -> Matches:
        matches: Matches = []
        latest: Matches = [(start, ())]
        while latest:  # fewest repeats first, so that a modifier prefers the nearest noun
            matches += latest
            latest = chart.prune(self.part.extend(chart, latest))
        if not self.width:
            return matches
        return [(end, (list(found),)) for end, found in matches]

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        return self.part.may_begin(grammar, token) or None


class Terminal(Pattern):
    """A rule written in Python."""

    width = 1

    def __init__(self, read: Callable[[Chart, int], Matches], begins: Callable[[Token], bool | None]) -> None:
        self.read = read
        self.begins = begins

    def match(self, chart: Chart, start: int) -> Matches:
        return self.read(chart, start)

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        return self.begins(token)


def _either(answers: list[bool | None]) -> bool | None:
    if True in answers:
        return True
    return None if None in answers else False


def _first(*found: Any) -> Any:
    return found[0] if found else True


def _guarded(action: Action, test: Action) -> Action:
    return lambda *found: action(*found) if test(*found) else None


class Grammar:
    """Named rules, in order of preference."""

    def __init__(self) -> None:
        self.rules: dict[str, Rules] = defaultdict(list)
        self.vocabulary: set[str] = set()
        self._viable: dict[tuple[object, ...], tuple[Rules, bool | None]] = {}

    def add(self, rule: str, action: Action = _first, *, when: Action | None = None) -> None:
        """Add a rule. By default it means what its first part means. `when` is a test that its parts must pass."""
        if when:
            action = _guarded(action, when)
        name, _, pattern = rule.partition("->")
        parts = _PATTERN_PART.findall(pattern)
        self.vocabulary.update(part for part in parts if not part[0].isupper())
        self._define(name.strip(), _pattern(parts[::-1]), action)

    def rule(self, *rules: str) -> Callable[[Decorated], Decorated]:
        """Decorate the function that builds the meaning of these rules."""

        def register(action: Decorated) -> Decorated:
            for rule in rules:
                self.add(rule, action)
            return action

        return register

    def token(self, name: str, meaning: Callable[[Token], Any]) -> None:
        """Add a rule that matches any one token to which `meaning` gives a value."""

        def read(chart: Chart, at: int) -> Matches:
            return [(at + 1, (meaning(chart.tokens[at]),))]

        self._define(name, Terminal(read, lambda token: meaning(token) is not None))

    def peek(self, name: str, look: Callable[[Sequence[Token], int], Any]) -> None:
        """Add a rule that consumes nothing, and means `look(tokens, position)` unless that is False."""

        def read(chart: Chart, at: int) -> Matches:
            seen = look(chart.tokens, at)
            return [] if seen is False else [(at, (seen,))]

        self._define(name, Terminal(read, lambda _: None))

    def words(self, name: str, table: Mapping[tuple[str, ...], Any]) -> None:
        """Add a rule that matches any wording in a table of the lexicon, longest first."""
        by_first_word = defaultdict(list)
        for words in sorted(table, key=len, reverse=True):
            by_first_word[words[0]].append(words)
            self.vocabulary.update(words)

        def read(chart: Chart, at: int) -> Matches:
            options = by_first_word.get(chart.words[at], ())
            present = [words for words in options if chart.words[at : at + len(words)] == words]
            return [(at + len(words), (table[words],)) for words in present]

        self._define(name, Terminal(read, lambda token: token.word in by_first_word))

    def _define(self, name: str, pattern: Pattern, action: Action = _first) -> None:
        self.rules[name].append((pattern, action))
        self._viable.clear()

    def viable(self, name: str, token: Token) -> tuple[Rules, bool | None]:
        """The rules of a name that are worth trying at a token. Skipping the rest makes parsing twice as fast."""
        word = token.word
        if word not in self.vocabulary and (len(word) > 2 or not word.isascii()):
            word = ""  # all unknown words are alike, which keeps the table small
        key = (name, word, token.word.isalpha(), min(len(token.points), 2), token.number is None)
        if key not in self._viable:
            answers = [pattern.may_begin(self, token) for pattern, _ in self.rules[name]]
            rules = [rule for rule, answer in zip(self.rules[name], answers) if answer is not False]
            self._viable[key] = rules, _either(answers)
        return self._viable[key]


class Chart:
    """The readings of one sentence, computed on demand."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token]) -> None:
        self.grammar = grammar
        self.budget = _BUDGET + _BUDGET_PER_TOKEN * len(tokens)
        self.tokens = (*tokens, END)
        self.words = tuple(token.word for token in self.tokens)
        self._memo: dict[tuple[str, int], Matches] = {}

    def read(self, name: str, start: int) -> Matches:
        """Every reading of a rule from this position."""
        readings = self._memo.get((name, start))
        if readings is None:
            readings = []
            rules, _ = self.grammar.viable(name, self.tokens[start])
            for pattern, action in rules:
                for end, found in pattern.match(self, start):
                    meaning = action(*found)
                    if meaning is not None:
                        readings.append((end, (meaning,)))
            if readings:
                readings = self.prune(readings)
            self._memo[name, start] = readings
        return readings

    def prune(self, matches: Matches) -> Matches:
        clock.check()
        self.budget -= len(matches)
        if self.budget < 0:
            raise TooComplexError
        if len(matches) <= MAX_READINGS:
            return matches
        seen: Counter[int] = Counter()
        kept = []
        for end, found in matches:
            seen[end] += 1
            if seen[end] <= MAX_READINGS:
                kept.append((end, found))
        return kept


def _pattern(parts: list[str], *, optional: bool = False) -> Pattern:
    """Compile a pattern from the end of `parts`, up to and including its closing bracket."""
    options: list[list[Pattern]] = [[]]
    while parts:
        part = parts.pop()
        if part in (")", "]", "}"):
            break
        if part == "|":
            options.append([])
        else:
            options[-1].append(_element(part, parts))
    series = [Series(option) if len(option) > 1 else option[0] for option in options]
    if optional or len(series) > 1:
        return Choice(series, optional=optional)
    return series[0]


def _element(part: str, rest: list[str]) -> Pattern:
    if part in ("(", "["):
        return _pattern(rest, optional=part == "[")
    if part == "{":
        return Repeat(_pattern(rest))
    if len(part) == 3 and part[0] == part[2] == "'":
        return Word(part[1])
    return Call(part) if part[0].isupper() else Word(part)
