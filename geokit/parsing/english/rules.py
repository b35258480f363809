"""A small parser for ambiguous grammars: top-down, memoised, and returning every reading.

A rule is `"Name -> pattern"` and a function that builds its meaning. In a pattern, `Capitalised` names another
rule, `a | b` is a choice, `( )` groups, `[ ]` is optional, `{ }` repeats, and any other word stands for itself
(quote brackets: `'('`). The function gets one argument for each capitalised name: None for an absent option and a
list for a repetition. It returns None to reject the match. Earlier rules are preferred. No rule may begin with itself.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from geokit.parsing.english.tokens import END, Token

MAX_READINGS = 6  # kept for one rule over one stretch of words

Matches = list[tuple[int, tuple[Any, ...]]]  # where each match ends, and the meanings that it captured
Matcher = Callable[["Chart", int], Matches]
Reader = Callable[["Chart", int], Iterable[tuple[int, Any]]]
Action = TypeVar("Action", bound=Callable[..., Any])


class TooComplexError(Exception):
    """The sentence has too many readings to try them all."""


class Grammar:
    """Named rules, in order of preference."""

    def __init__(self) -> None:
        self.readers: dict[str, list[Reader]] = defaultdict(list)
        self.vocabulary: set[str] = set()

    def add(self, rule: str, action: Callable[..., Any] = lambda *found: found[0] if found else True) -> None:
        """Add a rule. By default it means what its first part means."""
        name, _, pattern = rule.partition("->")
        parts = re.findall(r"'[^' ]'|[()\[\]{}|]|[^\s()\[\]{}|]+", pattern)
        self.vocabulary.update(part for part in parts if part.islower())
        matcher, _ = _choice(parts[::-1])

        def read(chart: Chart, start: int) -> list[tuple[int, Any]]:
            return [(end, action(*found)) for end, found in matcher(chart, start)]

        self.readers[name.strip()].append(read)

    def rule(self, *rules: str) -> Callable[[Action], Action]:
        """Decorate the function that builds the meaning of these rules."""

        def register(action: Action) -> Action:
            for rule in rules:
                self.add(rule, action)
            return action

        return register

    def token(self, name: str, meaning: Callable[[Token], Any]) -> None:
        """Add a rule that matches any one token to which `meaning` gives a value."""
        self.readers[name].append(lambda chart, start: [(start + 1, meaning(chart.tokens[start]))])

    def check(self, name: str, test: Callable[[Sequence[Token], int], bool]) -> None:
        """Add a rule that consumes nothing and holds where `test(tokens, position)` does."""
        self.readers[name].append(lambda chart, start: [(start, True)] if test(chart.tokens, start) else [])

    def words(self, name: str, table: Mapping[tuple[str, ...], Any]) -> None:
        """Add a rule that matches any wording in a table of the lexicon, longest first."""
        by_first_word = defaultdict(list)
        for words in sorted(table, key=len, reverse=True):
            by_first_word[words[0]].append(words)
            self.vocabulary.update(words)

        def read(chart: Chart, start: int) -> list[tuple[int, Any]]:
            options = by_first_word.get(chart.words[start], ())
            return [(start + len(words), table[words]) for words in options if chart.says(start, words)]

        self.readers[name].append(read)


class Chart:
    """The readings of one sentence, computed on demand."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token], budget: int = 40_000) -> None:
        self.grammar, self.budget = grammar, budget
        self.tokens = (*tokens, END)
        self.words = tuple(token.word for token in self.tokens)
        self._memo: dict[tuple[str, int], Matches] = {}

    def says(self, start: int, words: tuple[str, ...]) -> bool:
        return self.words[start : start + len(words)] == words

    def read(self, name: str, start: int) -> Matches:
        """Every reading of a rule from this position."""
        known = self._memo.get((name, start))
        if known is None:
            readings = (reading for reader in self.grammar.readers[name] for reading in reader(self, start))
            known = self.prune([(end, (meaning,)) for end, meaning in readings if meaning is not None])
            self._memo[name, start] = known
        return known

    def prune(self, matches: Matches) -> Matches:
        self.budget -= len(matches)
        if self.budget < 0:
            raise TooComplexError
        if len(matches) <= MAX_READINGS:
            return matches
        seen: Counter[int] = Counter()
        kept = []
        for match in matches:
            seen[match[0]] += 1
            if seen[match[0]] <= MAX_READINGS:
                kept.append(match)
        return kept


# Each function below consumes a pattern from the end of `parts`, and returns its matcher and how much it captures.


def _choice(parts: list[str]) -> tuple[Matcher, int]:
    first, width = _sequence(parts)
    options = [first]
    while parts and parts.pop() == "|":  # anything else is the closing bracket
        option, other_width = _sequence(parts)
        if other_width != width:
            raise ValueError("the alternatives in a pattern must name equally many rules")
        options.append(option)
    if len(options) == 1:
        return first, width
    return lambda chart, start: [match for option in options for match in option(chart, start)], width


def _sequence(parts: list[str]) -> tuple[Matcher, int]:
    items = []
    while parts and parts[-1] not in ("|", ")", "]", "}"):
        items.append(_item(parts))
    first, *rest = (matcher for matcher, _ in items)

    def match(chart: Chart, start: int) -> Matches:
        matches = first(chart, start)
        for step in rest:
            if not matches:
                break
            matches = [(end, found + more) for middle, found in matches for end, more in step(chart, middle)]
            if len(matches) > MAX_READINGS:
                matches = chart.prune(matches)
        return matches

    return match if rest else first, sum(width for _, width in items)


def _item(parts: list[str]) -> tuple[Matcher, int]:
    part = parts.pop()
    if part == "(":
        return _choice(parts)
    if part == "[":
        inner, width = _choice(parts)
        return lambda chart, start: [*inner(chart, start), (start, (None,) * width)], width
    if part == "{":
        return _repetition(*_choice(parts))
    if part[0].isupper():
        return lambda chart, start: chart.read(part, start), 1
    word = part[1] if len(part) == 3 and part[0] == part[2] == "'" else part
    return lambda chart, start: [(start + 1, ())] if chart.words[start] == word else [], 0


def _repetition(inner: Matcher, width: int) -> tuple[Matcher, int]:
    def match(chart: Chart, start: int) -> Matches:
        matches: Matches = []
        latest: Matches = [(start, ())]
        while latest:  # fewest repeats first, so that a modifier prefers the nearest noun
            matches += latest
            latest = chart.prune([(end, found + more) for at, found in latest for end, more in inner(chart, at)])
        return [(end, (list(found),) if width else ()) for end, found in matches]

    return match, min(width, 1)
