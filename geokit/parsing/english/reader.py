"""Read a whole text: choose each sentence's reading by whether it makes sense in the figure."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from geokit import limits
from geokit.language import LanguageError, Term, parse_literal
from geokit.parsing.english.grammar import GRAMMAR, Piece, divisions, with_headed_question, without_asides
from geokit.parsing.english.lexicon import UNSETTLING
from geokit.parsing.english.meaning import conventions, units
from geokit.parsing.english.meaning.compose import interpret
from geokit.parsing.english.meaning.relabel import relabel
from geokit.parsing.english.meaning.scene import Scene, Span
from geokit.parsing.english.meaning.things import MeaningError, all_letters, variables
from geokit.parsing.english.repair import is_article, repair, sentences
from geokit.parsing.english.rules import TooComplexError
from geokit.parsing.english.syntax import Question
from geokit.parsing.english.tokens import END, Token, tokenize
from geokit.problem import Problem, ProblemError

MAX_TOKENS = 1_000


@dataclass(frozen=True)
class TextLiteral:
    """A literal, and the stretch `text[span[0]:span[1]]` that it came from."""

    literal: str
    span: tuple[int, int]


@dataclass(frozen=True)
class Unread:
    """Words that were not understood, with the reason if one is known."""

    words: str
    span: tuple[int, int]
    reason: str = ""

    def __str__(self) -> str:
        words = " ".join(self.words.split())
        quoted = words if len(words) <= 120 else words[:117] + "..."
        return f'Did not understand "{quoted}"' + (f": {self.reason}." if self.reason else ".")


@dataclass(frozen=True)
class TextParse:
    """What a text says. `warnings` has a line for each of `unread`, and says why when there is no goal."""

    text: str
    literals: tuple[TextLiteral, ...]
    unread: tuple[Unread, ...]
    warnings: tuple[str, ...]


Failure = tuple[Piece, str]


def parse_text(text: str, diagram: Problem | None = None) -> TextParse:
    """The literals of a problem written in English, with its references resolved against the diagram.

    Raises ProblemError only for a text that is far longer than any problem.
    """
    if len(text) > limits.TEXT_LENGTH:
        raise ProblemError(f"the text has {len(text)} characters, over the limit of {limits.TEXT_LENGTH}")
    scene = Scene(diagram or Problem())
    tokens = tokenize(text, GRAMMAR.vocabulary)
    if len(tokens) > MAX_TOKENS:
        raise ProblemError(f"the text has {len(tokens)} words and symbols, over the limit of {MAX_TOKENS}")
    m_is_drawn = any(re.search(r"(?<![A-Za-z])m\b", literal) for literal in scene.diagram.literals)
    tokens, notes = repair(tokens, GRAMMAR.vocabulary, scene.drawn_points, m_is_drawn)
    tokens = relabel(scene, tokens)
    _note_names(scene, tokens)
    try:
        stripped = [without_asides(sentence) for sentence in sentences(tokens)]
        plain = with_headed_question([sentence for sentence, _ in stripped if sentence])
    except (TooComplexError, RecursionError):
        stripped, plain = [], sentences(tokens)
    failures = _read(scene, [divisions(sentence) for sentence in plain])
    conventions.complete(scene)
    asked = [unit for _, found in stripped for unit in found]
    has_lengths = any("LengthOf" in literal for literal in scene.diagram.literals)
    facts, unit_notes = units.convert(scene.facts, asked[-1] if asked else "", figure_has_lengths=has_lengths)

    unread = _merged(text, [Unread(text[slice(*piece.span)], piece.span, reason) for piece, reason in failures])
    found = [(fact, span) for fact, (_, span) in zip(facts, scene.memory.facts)]
    for fact, span in list(found):
        try:
            parse_literal(str(fact))
        except LanguageError as error:  # such as an exponent of 1000
            found.remove((fact, span))
            unread.append(Unread(text[slice(*span)], span, str(error)))
    goal, goal_notes = _goal(scene, [entry for entry in found if entry[0].head == "Find"], unread)
    literals = dict.fromkeys(
        TextLiteral(str(fact), span) for fact, span in found + goal if fact.head != "Find" or (fact, span) in goal
    )
    ordered = sorted(literals, key=lambda each: each.literal.startswith("Find("))
    warnings = [*map(str, unread), *goal_notes, *notes, *scene.memory.notes, *unit_notes]
    return TextParse(text, tuple(ordered), tuple(unread), tuple(warnings))


def _note_names(scene: Scene, tokens: list[Token]) -> None:
    for at, (before, token) in enumerate(pairwise([END, *tokens])):
        if token.points and not is_article(tokens, at):
            scene.names.append(("", *token.points) if before.word == "angle" else token.points)
    scene.words = {token.word for token in tokens}
    words = " ".join(token.word or "A" for token in tokens)
    scene.parallel_claims = len(re.findall(r"\b[a-z]\d? (∥|(is|are) parallel)", words))


def _read(scene: Scene, text: list[list[list[Piece]]]) -> list[Failure]:
    """Read sentences in order. One that needs a later sentence ("Find its area. ABCD is ...") waits for it."""
    waiting = text
    for _ in range(2):
        pending, waiting = waiting, []
        for sentence in pending:
            if (waiting and _asks(sentence)) or not _read_fully(scene, sentence):
                waiting.append(sentence)
    scene.last_resort = True
    failures = []
    for sentence in waiting:
        if _read_fully(scene, sentence):
            continue
        start, outcomes = scene.memory, []
        for pieces in sentence:
            scene.memory = start
            scene.memory = scene.save()
            outcomes.append((_read_pieces(scene, pieces), scene.memory))
        failed, scene.memory = min(outcomes, key=lambda outcome: sum(piece.size for piece, _ in outcome[0]))
        failures += failed
    return failures


def _asks(sentence: list[list[Piece]]) -> bool:
    """Whether it is a bare question, which adds nothing that an earlier sentence could be waiting for."""
    parts = [part for piece in sentence[0] for clause in piece.readings[:1] for part in clause]
    return all(isinstance(part, Question) for part in parts)


def _read_fully(scene: Scene, sentence: list[list[Piece]]) -> bool:
    for pieces in sentence:
        if all(piece.readings for piece in pieces):
            saved = scene.save()
            if not _read_pieces(scene, pieces):
                return True
            scene.memory = saved
    return False


def _read_pieces(scene: Scene, pieces: list[Piece]) -> list[Failure]:
    """Read a sentence's clauses, trying those that fail once more after the rest."""
    failures = [(piece, "") for piece in pieces]
    last_resort = scene.last_resort
    for scene.last_resort in (False, last_resort):
        failures = [(piece, reason) for piece, _ in failures if (reason := _read_piece(scene, piece)) is not None]
    return failures


def _read_piece(scene: Scene, piece: Piece) -> str | None:
    """None if some reading makes sense, and otherwise why the best does not."""
    scene.span = piece.span
    reasons = []
    for clause in piece.readings:
        try:
            with scene.attempt():
                for part in clause:
                    interpret(scene, part)
            return None
        except MeaningError as error:
            reasons.append(str(error))
    return reasons[0] if reasons else ""


def _merged(text: str, unread: list[Unread]) -> list[Unread]:
    """Join neighbouring passages, so that a sentence is reported in one piece."""
    merged: list[Unread] = []
    for passage in sorted(unread, key=lambda each: each.span):
        if merged and re.fullmatch(r"[\s,]*(and)?\s*", text[merged[-1].span[1] : passage.span[0]]):
            first = merged.pop()
            span = first.span[0], passage.span[1]
            passage = Unread(text[slice(*span)], span, first.reason or passage.reason)
        merged.append(passage)
    return merged


def _goal(
    scene: Scene, goals: list[tuple[Term, Span]], unread: list[Unread]
) -> tuple[list[tuple[Term, Span]], list[str]]:
    """The one goal to pursue. To miss a fact leaves a problem unsolved, but to misread the question gets it wrong."""
    if not goals:
        return [], ["The text asks for no number, such as a length, an angle or an area."]
    fact, _ = goals[0]
    written = {name for names in scene.names for name in names} | scene.drawn_points
    explicit = (
        "$" not in str(fact)
        and all(n in written or n.isdigit() for n in all_letters(fact))
        and bool(all_letters(fact) or variables(fact))
    )
    for passage in unread:
        states_numbers = re.search(r"\d", passage.words) or passage.reason
        if UNSETTLING.search(passage.words) or (states_numbers and not explicit):
            return [], ["The question is left out, as the words that were not understood may change what it asks."]
    return goals[:1], [f"The text asks for {len(goals)} values: only the first is sought."] if len(goals) > 1 else []
