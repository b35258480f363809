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

from geokit.parsing.english.tokens import END, Token

MAX_READINGS = 6  # kept for one rule over one stretch of words

Matches = list[tuple[int, tuple[Any, ...]]]  # where each match ends, and the meanings that it captured
Action = Callable[..., Any]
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
        self.parts, self.width = parts, sum(part.width for part in parts)

    def match(self, chart: Chart, start: int) -> Matches:
        matches = self.parts[0].match(chart, start)
        for part in self.parts[1:]:
            if not matches:
                break
            matches = [(end, found + more) for middle, found in matches for end, more in part.match(chart, middle)]
            if len(matches) > MAX_READINGS:
                matches = chart.prune(matches)
        return matches

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        answers = (part.may_begin(grammar, token) for part in self.parts)
        return next((answer for answer in answers if answer is not None), None)


class Choice(Pattern):
    def __init__(self, options: list[Pattern], *, optional: bool) -> None:
        self.options, self.optional, self.width = options, optional, options[0].width
        if any(option.width != self.width for option in options):
            raise ValueError("the alternatives in a pattern must name equally many rules")

    def match(self, chart: Chart, start: int) -> Matches:
        matches = []
        for option in self.options:
            matches += option.match(chart, start)
        return [*matches, (start, (None,) * self.width)] if self.optional else matches

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        return _either([option.may_begin(grammar, token) for option in self.options] + [None] * self.optional)


class Repeat(Pattern):
    def __init__(self, part: Pattern) -> None:
        self.part, self.width = part, min(part.width, 1)

    def match(self, chart: Chart, start: int) -> Matches:
        matches: Matches = []
        latest: Matches = [(start, ())]
        while latest:  # fewest repeats first, so that a modifier prefers the nearest noun
            matches += latest
            latest = chart.prune([(end, got + more) for at, got in latest for end, more in self.part.match(chart, at)])
        return [(end, (list(found),) * self.width) for end, found in matches]

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        return self.part.may_begin(grammar, token) or None


class Terminal(Pattern):
    """A rule written in Python."""

    width = 1

    def __init__(self, read: Callable[[Chart, int], Matches], begins: Callable[[Token], bool | None]) -> None:
        self.read, self.begins = read, begins

    def match(self, chart: Chart, start: int) -> Matches:
        return self.read(chart, start)

    def may_begin(self, grammar: Grammar, token: Token) -> bool | None:
        return self.begins(token)


def _either(answers: list[bool | None]) -> bool | None:
    return True if True in answers else None if None in answers else False


def _first(*found: Any) -> Any:
    return found[0] if found else True


class Grammar:
    """Named rules, in order of preference."""

    def __init__(self) -> None:
        self.rules: dict[str, list[tuple[Pattern, Action]]] = defaultdict(list)
        self.vocabulary: set[str] = set()
        self._viable: dict[tuple[object, ...], tuple[list[tuple[Pattern, Action]], bool | None]] = {}

    def add(self, rule: str, action: Action = _first) -> None:
        """Add a rule. By default it means what its first part means."""
        name, _, pattern = rule.partition("->")
        parts = re.findall(r"'[^' ]'|[()\[\]{}|]|[^\s()\[\]{}|]+", pattern)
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
        read = Terminal(lambda chart, at: [(at + 1, (meaning(chart.tokens[at]),))], lambda t: meaning(t) is not None)
        self._define(name, read, _first)

    def peek(self, name: str, look: Callable[[Sequence[Token], int], Any]) -> None:
        """Add a rule that consumes nothing, and means `look(tokens, position)` unless that is False."""

        def read(chart: Chart, at: int) -> Matches:
            return [] if (seen := look(chart.tokens, at)) is False else [(at, (seen,))]

        self._define(name, Terminal(read, lambda _: None), _first)

    def words(self, name: str, table: Mapping[tuple[str, ...], Any]) -> None:
        """Add a rule that matches any wording in a table of the lexicon, longest first."""
        by_first_word = defaultdict(list)
        for words in sorted(table, key=len, reverse=True):
            by_first_word[words[0]].append(words)
            self.vocabulary.update(words)

        def read(chart: Chart, at: int) -> Matches:
            options = by_first_word.get(chart.words[at], ())
            return [
                (at + len(words), (table[words],)) for words in options if chart.words[at : at + len(words)] == words
            ]

        self._define(name, Terminal(read, lambda token: token.word in by_first_word), _first)

    def _define(self, name: str, pattern: Pattern, action: Action) -> None:
        self.rules[name].append((pattern, action))
        self._viable.clear()

    def viable(self, name: str, token: Token) -> tuple[list[tuple[Pattern, Action]], bool | None]:
        """The rules of a name that are worth trying at a token. Skipping the rest makes parsing twice as fast."""
        word = token.word if token.word in self.vocabulary or (len(token.word) <= 2 and token.word.isascii()) else ""
        key = (name, word, token.word.isalpha(), not token.points, token.number is None)
        if key not in self._viable:
            answers = [pattern.may_begin(self, token) for pattern, _ in self.rules[name]]
            self._viable[key] = [r for r, a in zip(self.rules[name], answers) if a is not False], _either(answers)
        return self._viable[key]


class Chart:
    """The readings of one sentence, computed on demand."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token]) -> None:
        self.grammar, self.budget = grammar, 400 * len(tokens) + 2_000
        self.tokens = (*tokens, END)
        self.words = tuple(token.word for token in self.tokens)
        self._memo: dict[tuple[str, int], Matches] = {}

    def read(self, name: str, start: int) -> Matches:
        """Every reading of a rule from this position."""
        known = self._memo.get((name, start))
        if known is None:
            known = []
            for pattern, action in self.grammar.viable(name, self.tokens[start])[0]:
                for end, found in pattern.match(self, start):
                    if (meaning := action(*found)) is not None:
                        known.append((end, (meaning,)))
            known = self._memo[name, start] = self.prune(known) if known else known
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


def _pattern(parts: list[str], *, optional: bool = False) -> Pattern:
    """Compile a pattern from the end of `parts`, up to and including its closing bracket."""
    options: list[list[Pattern]] = [[]]
    while parts and (part := parts.pop()) not in (")", "]", "}"):
        if part == "|":
            options.append([])
        elif part in ("(", "[", "{"):
            inner = _pattern(parts, optional=part == "[")
            options[-1].append(Repeat(inner) if part == "{" else inner)
        else:
            options[-1].append(Call(part) if part[0].isupper() else Word(part[1] if part in ("'('", "')'") else part))
    series = [Series(option) if len(option) > 1 else option[0] for option in options]
    return Choice(series, optional=optional) if optional or len(series) > 1 else series[0]
