"""Read a whole text: choose each sentence's reading by whether it makes sense in the figure."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from geokit import limits
from geokit.answer_form import AnswerForm
from geokit.language import LanguageError, Term, parse_literal
from geokit.language.predicates import GOALS
from geokit.parsing.english.grammar import (
    GRAMMAR,
    Piece,
    divisions,
    with_headed_question,
    with_order_apart,
    without_asides,
)
from geokit.parsing.english.grammar.claims import as_claims, with_claims_apart
from geokit.parsing.english.grammar.club import with_capital_variables, with_parameter_apart
from geokit.parsing.english.grammar.instructions import Instruction
from geokit.parsing.english.lexicon import MEANINGFUL, UNSETTLING
from geokit.parsing.english.meaning import claims, conventions, units
from geokit.parsing.english.meaning.compose import interpret
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.relabel import relabel
from geokit.parsing.english.meaning.things import MeaningError, all_letters, variables
from geokit.parsing.english.refusal import Unread, diagnosis, refusal
from geokit.parsing.english.repair import is_article, repair, sentences
from geokit.parsing.english.rules import TooComplexError
from geokit.parsing.english.syntax import Claim, Query
from geokit.parsing.english.tokens import CIRCLE_NAMES, END, Token, tokenize
from geokit.problem import Problem, ProblemError

MAX_TOKENS = 1_000
_VARIABLE_M = re.compile(r"(?<![A-Za-z])m\b")
_PARALLEL_CLAIM = re.compile(r"\b[a-z]\d? (∥|(is|are) parallel)")
_JOINING = re.compile(r"[\s,]*(and)?\s*")


@dataclass(frozen=True)
class TextLiteral:
    """A literal, and the stretch `text[span[0]:span[1]]` that it came from."""

    literal: str
    span: tuple[int, int]


@dataclass(frozen=True)
class Goal:
    """A value that a text asks for, and the form in which it wants it."""

    literal: str
    form: AnswerForm


@dataclass(frozen=True)
class TextParse:
    """What a text says. `warnings` has a line for each of `unread`, and explains a refusal."""

    text: str
    literals: tuple[TextLiteral, ...]
    unread: tuple[Unread, ...]
    warnings: tuple[str, ...]
    goals: tuple[Goal, ...] = ()  # all that it asks for; `literals` holds the first
    barred: str = ""  # the theorem after "without using"


Failure = tuple[Piece, str]  # a clause that was not read, and the reason
Sentence = list[list[Piece]]  # the ways to divide it into clauses, best first


def parse_text(text: str, diagram: Problem | None = None) -> TextParse:
    """The literals of a problem written in English, with its references resolved against the diagram.

    Raises ProblemError only for a text that is far longer than any problem.
    """
    if len(text) > limits.TEXT_LENGTH:
        raise ProblemError(f"the text has {len(text)} characters, over the limit of {limits.TEXT_LENGTH}")
    tokens = tokenize(text, GRAMMAR.vocabulary)
    if len(tokens) > MAX_TOKENS:
        raise ProblemError(f"the text has {len(tokens)} words and symbols, over the limit of {MAX_TOKENS}")
    diagram = diagram or Problem()
    discourse = Discourse(diagram)
    m_is_drawn = any(map(_VARIABLE_M.search, diagram.literals))
    tokens, notes = repair(tokens, GRAMMAR.vocabulary, discourse.drawn_points, m_is_drawn)
    tokens = relabel(discourse, with_capital_variables(with_parameter_apart(tokens)))
    _note_names(discourse, tokens)
    discourse.memory.invented += [centre for circle, centre in CIRCLE_NAMES.items() if circle in text]

    given, claimed, barred = with_claims_apart(tokens)
    plain, instructions = _plain_sentences(given)
    discourse.for_a_proof = bool(claimed)
    failures = _read(discourse, [divisions(sentence) for sentence in plain])
    discourse.for_a_proof = False
    is_read = all(_is_harmless(discourse, tokens, plain, failure) for failure in failures)
    for claim in claimed:
        unclear = _read_claim(discourse, text, claim, instructions)
        failures += unclear
        is_read = is_read and not unclear
    unread = _merged(text, tokens, failures)
    conventions.complete(discourse)
    conversion = units.Conversion(discourse.facts, instructions, diagram)

    givens, goals = [], []
    asked = []
    for written, (_, span) in zip(discourse.facts, discourse.memory.facts):
        try:
            fact = conversion.plain(written)
            parse_literal(str(fact))
        except (LanguageError, MeaningError) as error:  # such as an exponent of 1000
            unread.append(Unread(text[slice(*span)], span, str(error)))
            is_read = False
            continue
        if fact.head in GOALS:
            goals.append((fact, span))
            asked.append(Goal(str(fact), conversion.form(written)))
        else:
            givens.append((fact, span))
    if claimed:  # they were read last
        asked = [goal for _, goal in sorted(zip(goals, asked), key=lambda pair: pair[0][1])]
        goals.sort(key=lambda goal: goal[1])
    goal, goal_notes = goals[:1], []
    if not (goals and is_read):
        spans = sorted({span for _, span in givens + goals})
        goal, goal_notes = [], refusal((text[slice(*span)] for span in spans), unread)
    literals = dict.fromkeys(TextLiteral(str(fact), span) for fact, span in givens + goal)
    warnings = (*map(str, unread), *goal_notes, *notes, *discourse.memory.notes, *conversion.notes)
    without = " ".join(token.word for token in barred)
    return TextParse(text, tuple(literals), tuple(unread), warnings, tuple(asked) if goal else (), without)


def _plain_sentences(tokens: list[Token]) -> tuple[list[list[Token]], list[Instruction]]:
    """The sentences without their asides, and what those say of the answer."""
    plain: list[list[Token]] = []
    asked: list[Instruction] = []
    try:
        for sentence in sentences(tokens):
            kept, named_units = without_asides(sentence)
            asked += named_units
            plain += filter(None, with_order_apart(kept))
        return with_headed_question(plain), asked
    except (TooComplexError, RecursionError):
        return sentences(tokens), []


def _note_names(discourse: Discourse, tokens: list[Token]) -> None:
    for at, (before, token) in enumerate(pairwise([END, *tokens])):
        if token.points and not is_article(tokens, at):
            discourse.names.append(("", *token.points) if before.word == "angle" else token.points)
        elif len(token.word) == 1 and token.word.isalpha() and not is_article(tokens, at):
            discourse.letters.add(token.word)
    discourse.words = {token.word for token in tokens}
    words = " ".join(token.word or "A" for token in tokens)
    discourse.parallel_claims = len(_PARALLEL_CLAIM.findall(words))


def _read(discourse: Discourse, text: list[Sentence]) -> list[Failure]:
    """Read sentences in order. One that needs a later sentence ("Find its area. ABCD is ...") waits for it."""
    waiting = text
    for _ in range(2):
        pending, waiting = waiting, []
        for sentence in pending:
            if (waiting and _asks(sentence)) or not _read_fully(discourse, sentence):
                waiting.append(sentence)
    discourse.last_resort = True
    failures = []
    for sentence in waiting:
        if not _read_fully(discourse, sentence):
            failures += _read_partly(discourse, sentence)
    return failures


def _read_claim(discourse: Discourse, text: str, words: list[Token], instructions: list[Instruction]) -> list[Failure]:
    """One statement to prove, however many clauses it has. It is read after all the givens."""
    plain, own = _plain_sentences(words)
    span = words[0].start, words[-1].end
    before = discourse.memory.copy()
    failures = _read(discourse, [as_claims(divisions(sentence)) for sentence in plain])
    try:
        if not failures:
            claims.conclude(discourse, before, span, [*instructions, *own], text[slice(*span)])
    except MeaningError as error:
        return [(Piece(span, len(words), ()), str(error))]
    return failures


def _read_partly(discourse: Discourse, sentence: Sentence) -> list[Failure]:
    """Take the division that leaves the fewest words unread."""
    start = discourse.memory
    outcomes = []
    for pieces in sentence:
        discourse.memory = start.copy()
        outcomes.append((_read_pieces(discourse, pieces), discourse.memory))
    failures, discourse.memory = min(outcomes, key=lambda outcome: sum(piece.size for piece, _ in outcome[0]))
    return failures


def _asks(sentence: Sentence) -> bool:
    """Whether it is a bare question, which adds nothing that an earlier sentence could be waiting for."""
    clauses = [piece.readings[0] for piece in sentence[0] if piece.readings]
    return all(isinstance(part, Query) for clause in clauses for part in clause)


def _read_fully(discourse: Discourse, sentence: Sentence) -> bool:
    for pieces in sentence:
        if all(piece.readings for piece in pieces):
            saved = discourse.memory.copy()
            if not _read_pieces(discourse, pieces):
                return True
            discourse.memory = saved
    return False


def _read_pieces(discourse: Discourse, pieces: list[Piece]) -> list[Failure]:
    """Read a sentence's clauses, trying those that fail once more after the rest."""
    last_resort = discourse.last_resort
    discourse.last_resort = False
    failed = [piece for piece in pieces if _read_piece(discourse, piece) is not None]
    discourse.last_resort = last_resort
    outcomes = [(piece, _read_piece(discourse, piece)) for piece in failed]
    return [(piece, reason) for piece, reason in outcomes if reason is not None]


def _read_piece(discourse: Discourse, piece: Piece) -> str | None:
    """None if some reading makes sense, and otherwise why the best does not."""
    discourse.span = piece.span
    reasons = []
    for clause in piece.readings:
        try:
            with discourse.attempt():
                for part in clause:
                    if isinstance(part, Claim):
                        claims.interpret(discourse, part.assertion)
                    else:
                        interpret(discourse, part)
            return None
        except MeaningError as error:
            reasons.append(str(error))
    return reasons[0] if reasons else ""


def _merged(text: str, tokens: list[Token], failures: list[Failure]) -> list[Unread]:
    """Join neighbouring passages, so that a sentence is reported in one piece."""
    merged: list[Unread] = []
    for piece, reason in sorted(failures, key=lambda failure: failure[0].span):
        start, end = piece.span
        if merged and _JOINING.fullmatch(text[merged[-1].span[1] : start]):
            before = merged.pop()
            start = before.span[0]
            reason = before.reason or reason
        reason = diagnosis(text[start:end], _within(tokens, (start, end))) or reason
        merged.append(Unread(text[start:end], (start, end), reason))
    return merged


def _within(tokens: list[Token], span: tuple[int, int]) -> list[Token]:
    return [token for token in tokens if span[0] <= token.start < span[1]]


def _is_harmless(discourse: Discourse, tokens: list[Token], plain: list[list[Token]], failure: Failure) -> bool:
    """Whether the question can be answered without a clause. Any other that is not read might change it."""
    piece, _ = failure
    if any(UNSETTLING.fullmatch(token.word) for token in _within(tokens, piece.span)):
        return False
    if piece.readings:  # it only says more of something in the diagram, which has not said what
        goals = [fact for fact in discourse.facts if fact.head == "Find"]
        is_fact = not any(isinstance(part, Query) for part in piece.readings[0])
        is_fact = is_fact and all(token.number is None for token in _within(tokens, piece.span))
        later = next((_within(each, (piece.span[1], each[-1].end)) for each in plain if _within(each, piece.span)), [])
        if any(token.word in ("it", "its", "they", "them") for token in later):  # it may be about the unread clause
            return False
        return is_fact and bool(discourse.diagram.points) and all(_is_explicit(discourse, goal) for goal in goals)
    story = takewhile(lambda sentence: not any(map(_is_geometry, sentence)), plain)  # before the problem begins
    return any(_within(sentence, piece.span) for sentence in story)


def _is_geometry(token: Token) -> bool:
    return token.is_name or token.word in MEANINGFUL or not (token.word.isalpha() or token.word in (",", "'s"))


def _is_explicit(discourse: Discourse, goal: Term) -> bool:
    """Whether the goal has a name that the text or the figure gave it."""
    names = all_letters(goal)
    if "$" in str(goal) or not (names or variables(goal)):
        return False
    return all(name.isdigit() for name in names.difference(discourse.drawn_points, *discourse.names))
