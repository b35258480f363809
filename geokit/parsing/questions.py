"""A problem's text as one or more questions, each read into literals."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from geokit.parsing.parts import Part, asks, directions, joined, marked_parts, questions_in_a_row
from geokit.problem import Problem

if TYPE_CHECKING:
    from geokit.parsing.english import TextParse


class Version(NamedTuple):
    """A question in literals, with warnings about that reading."""

    problem: Problem
    warnings: tuple[str, ...]
    goal: str = ""  # the literal that the text asks for, if it does
    is_whole: bool = True  # whether every word was read
    barred: str = ""  # words for a theorem that the text forbids
    drawn: tuple[str, ...] = ()  # the literals of its diagram, with those that were set aside


class Question(NamedTuple):
    """A later part has several versions, since what earlier parts gave may or may not still hold."""

    label: str
    wording: str
    stated: Version  # with what earlier parts stated outright
    alone: Version | None = None  # without that
    supposed: Version | None = None  # with what they supposed too


def read_questions(figure: Version) -> list[Question]:
    """The problem's literals and points are the figure that all the questions of its text share."""
    text = figure.problem.text
    if parts := marked_parts(text) or directions(text):
        return [question for part in parts for question in _questions(figure, part)]
    parse = _parse(figure, text)
    several = [question for part in questions_in_a_row(text) for question in _questions(figure, part)]
    # A heading such as "Find each measure" is no question of its own.
    with_goals = sum(question.stated.goal != "" for question in several)
    if several and (with_goals > 1 or len(parse.goals) > 1 or any(asks(unread.words) for unread in parse.unread)):
        return several
    return _labelled([Question("", "", version) for version in _versions(figure, parse)], "")


def without_its_diagram(version: Version) -> Version | None:
    """The text alone, if it is one question that is read whole and with nothing assumed."""
    blank = replace(version.problem, literals=(), points={}, lines=(), circles=(), image=None)
    bare = Version(blank, ())
    (alone, *others) = _versions(bare, _parse(bare, blank.text))
    needs_arms = any(re.search(r"Angle\([^,()]+\)", literal) for literal in alone.problem.literals)
    return alone if alone.goal and not (others or alone.warnings or needs_arms) else None


def _questions(figure: Version, part: Part) -> list[Question]:
    stated = _versions(figure, _parse(figure, joined(part.stem, part.standing, part.text)))
    questions = [Question(part.label, part.wording, version) for version in stated]
    if part.standing:
        alone = _versions(figure, _parse(figure, joined(part.stem, part.text)))
        if len(alone) == len(stated):
            questions = [question._replace(alone=version) for question, version in zip(questions, alone)]
    if part.supposed:
        supposed = _versions(figure, _parse(figure, joined(part.stem, part.standing, part.supposed, part.text)))
        if len(supposed) == len(stated):
            questions = [question._replace(supposed=version) for question, version in zip(questions, supposed)]
    return _labelled(questions, part.label)


def _labelled(questions: list[Question], label: str) -> list[Question]:
    """Number the values that one sentence asks for."""
    if len(questions) == 1:
        return questions
    return [question._replace(label=f"{label}({number})") for number, question in enumerate(questions, 1)]


def _parse(figure: Version, text: str) -> TextParse:
    from geokit.parsing.english import parse_text  # literals alone need no grammar

    return parse_text(text, figure.problem)


def _versions(figure: Version, parse: TextParse) -> list[Version]:
    """One for each value that the text asks for."""
    literals = (*figure.problem.literals, *(found.literal for found in parse.literals))
    problem = replace(figure.problem, text=parse.text, literals=literals)
    warnings = (*figure.warnings, *parse.warnings)
    version = figure._replace(problem=problem, warnings=warnings, is_whole=not parse.unread, barred=parse.barred)
    if not parse.goals:
        return [version]
    givens = [literal for literal in literals if literal != parse.goals[0].literal]
    return [
        version._replace(
            problem=replace(problem, literals=(*givens, goal.literal), answer_form=goal.form), goal=goal.literal
        )
        for goal in dict.fromkeys(parse.goals)
    ]
