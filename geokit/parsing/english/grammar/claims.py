"""Tell what is to be proved from what is given. A claim has the grammar of a fact, so only its place shows it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add
from geokit.parsing.english.grammar.clauses import Piece, divisions
from geokit.parsing.english.repair import sentences
from geokit.parsing.english.rules import Chart
from geokit.parsing.english.syntax import Assertion, Claim
from geokit.parsing.english.tokens import END, Token

Words = list[Token]

_BEFORE_A_COMMAND = (END.word, ",", ";", ":", ")", "and", "then", "hence", "now", "also", "otherwise", "to", "please")


def _may_command(tokens: Sequence[Token], at: int) -> bool:
    """Not the "show" of "as the marks show"."""
    return tokens[at].fresh or tokens[at - 1].word in _BEFORE_A_COMMAND


GRAMMAR.peek("Commanding", _may_command)
GRAMMAR.peek(
    "NoWorking", lambda tokens, at: tokens[at].word not in ("your", "all", "working", "work", "each", "how", "clear")
)
add("Proof -> [a | the] [two column | paragraph | formal | flow | flowchart] proof")
add("Rigour -> algebraically | geometrically | formally | carefully | clearly | , (giving | with) reasons ,")
add("Proving -> [(required | we (want | need | have)) to | to] prove [or disprove] [Rigour]", lambda _: True)
add("Proving -> Commanding (show | verify | demonstrate | deduce | establish) NoWorking [Rigour]", lambda *_: True)
add("Proving -> (complete | finish | write | give) Proof (that | of | to (show | prove) | showing | proving)")
add("Proving -> explain why | is it true that | true or false | rtp | to show")
add("Prove -> [hence [[,] or otherwise [,]]] Proving [the following [statement]] [that] [: | ,]", lambda _: True)
add("Idle -> [hence] (complete | finish | write | give) Proof [below] End")
add("Idle -> proof [:] End")
add("Remark -> [proof [:]] (statement | statements) [and | ,] (reason | reasons) End")  # the heads of two columns
add("Idle -> prove (your answer | the following) End")
add("Condition -> if | when | whenever | where | since | because | (given | provided | assuming | suppose) [that]")
add("Barring -> [,] without (using | the use of | use of) [the | any]")
add("Barring -> Start (you (must | may | should) not | do not) use [the | any]")


class Parted(NamedTuple):
    given: Words
    claims: list[Words]
    barred: Words  # the name of a theorem that the proof may not use


def with_claims_apart(tokens: Words) -> Parted:
    """Read "If P, prove that Q when R" as the givens "If P. when R." and the claim "Q"."""
    given: list[Words] = []
    claims: list[Words] = []
    barred: Words = []
    is_announced = False  # by a bare "Prove:", or "Prove the following statement."
    for sentence in sentences(tokens):
        if claims and Chart(GRAMMAR, sentence).read("Barring", 0):  # "You must not use ..."
            sentence, barred = _without_bar(sentence, barred)
            if not sentence:
                continue
        command = _first("Prove", sentence)
        is_idle = Chart(GRAMMAR, sentence).read("Idle", 0)
        if command is None and (is_idle or not is_announced):
            given += [] if is_idle else [sentence]
            continue
        start, end = command or (0, 0)
        before, barred = _without_bar(sentence[:start], barred)
        claim, barred = _without_bar(sentence[end:], barred)
        is_announced = not claim
        if [token.word for token in claim] in (["it"], ["this"]) and given:
            claim = given.pop()
        conditions, claim = _with_conditions_apart(_without_commands(claim))
        given += [before, *conditions]
        claims += [claim] if claim else []
    return Parted(_joined(given) if claims else tokens, claims, barred)


def _first(rule: str, words: Words) -> tuple[int, int] | None:
    """Where a rule first matches, at its longest."""
    chart = Chart(GRAMMAR, words)
    for start in range(len(words)):
        if matches := chart.read(rule, start):
            return start, max(end for end, _ in matches)
    return None


def _without_bar(words: Words, barred: Words) -> tuple[Words, Words]:
    found = _first("Barring", words)
    if found is None:
        return words, barred
    start, end = found
    stop = next((at for at in range(end, len(words)) if words[at].word == ","), len(words))
    return words[:start] + words[stop:], words[end:stop]


def _without_commands(claim: Words) -> Words:
    """As in "P, and hence show that Q" and "P and that Q"."""
    while found := _first("Prove", claim):
        start, end = found
        claim = [*claim[:start], claim[start]._replace(word=";"), *claim[end:]]
    befores = [END, *claim]
    return [
        token
        for before, token, after in zip(befores, claim, [*claim[1:], END])
        if token.word != "that" or before.word not in ("and", "hence", "also") or after.word == "of"
    ]


def _with_conditions_apart(claim: Words) -> tuple[list[Words], Words]:
    """A condition that cannot be told from the claim is made unreadable, so that it is taken for neither."""
    found = _first("Condition", claim)
    if found is None:
        return [], claim
    start, end = found
    words = [token.word for token in claim]
    is_leading = start == 0 or (words[0] in ("in", "for") and words[start - 1] == "," and words[start] == "if")
    then = words.index("then", end) if "then" in words[end:] else None
    if "only" not in words:
        if is_leading and (then := then or _comma_before_the_claim(claim, end)):
            conditions, rest = _with_conditions_apart(claim[then + 1 :])
            return [claim[:then], *conditions], rest
        if not is_leading and not then:
            return [claim[end:]], claim[:start]
    return [], [token._replace(word="whether") if at == start else token for at, token in enumerate(claim)]


def _comma_before_the_claim(claim: Words, start: int) -> int | None:
    """In "if P, Q" it is the last with whole clauses on both sides."""
    for at in reversed(range(start + 1, len(claim) - 1)):
        if claim[at].word == "," and claim[at + 1].word != "and":
            halves = (claim[start:at], claim[at + 1 :])
            if all(piece.readings for half in halves for piece in divisions(half)[0]):
                return at
    return None


def _joined(parts: Iterable[Words]) -> Words:
    return [token for part in parts if part for token in (*part, Token(".", part[-1].end, part[-1].end))]


def as_claims(sentence: list[list[Piece]]) -> list[list[Piece]]:
    """The ways to divide a sentence, with all that it asserts only claimed."""

    def claimed(piece: Piece) -> Piece:
        readings = [tuple(Claim(part) if isinstance(part, Assertion) else part for part in it) for it in piece.readings]
        return piece._replace(readings=tuple(readings))

    return [list(map(claimed, pieces)) for pieces in sentence]
