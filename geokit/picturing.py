"""A problem with a picture. Its answer stands only if the picture's likely readings agree on it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from geokit.answering import ANSWERED, noting
from geokit.language import LanguageError
from geokit.parsing.image.wording import in_words
from geokit.problem import Problem, ProblemError
from geokit.solution import Solution

if TYPE_CHECKING:
    from geokit.parsing.image import DiagramParse, ReadLiteral

MOST_RIVALS = 3
REMEDY = "say in the text what is meant, or correct the literals of parse_image(...).problem"


def read_picture(problem: Problem) -> DiagramParse | None:
    """None unless the problem has an image in place of points."""
    if problem.image is None or problem.points:
        return None
    from geokit.parsing.image import parse_image

    return parse_image(problem.image, text=problem.text)


def with_picture(problem: Problem, picture: DiagramParse | None) -> Problem:
    """The problem with a reading's figure, literals, unit and warnings."""
    if picture is None:
        return problem
    drawn = picture.problem
    stated, seen = problem.answer_form.lengths, drawn.answer_form.lengths
    if stated and seen not in ("", "units", stated):
        raise ProblemError(f"the image's lengths are in {seen}, but 'answer_form' says that they are in {stated}")
    return replace(
        problem,
        literals=(*drawn.literals, *problem.literals),
        points=drawn.points,
        lines=drawn.lines,
        circles=drawn.circles,
        answer_form=replace(problem.answer_form, lengths=stated or seen),
        warnings=(*problem.warnings, *picture.warnings),
    )


def weighed(solution: Solution, picture: DiagramParse, solve: Callable[[DiagramParse], Solution]) -> Solution:
    """The solution of the likeliest reading, unless a label is unread or a close reading has another answer."""
    solution = _listing(solution, picture)
    if solution.status not in ANSWERED:
        for rival in picture.rivals[:1]:
            solution = noting(solution, f"the image could also say {rival.unlike(picture)}")
        return solution
    blank = Solution(solution.id, "unsolved", problem=solution.problem, tried=solution.tried)
    blank = replace(blank, from_picture=solution.from_picture)
    if picture.unread and any(read.box for read in _taken(solution, picture)):  # else no label matters
        labels = ", ".join(f'"{label}"' for label in picture.unread)
        return replace(blank, message=f"could not tell what {labels} in the image is for: {REMEDY}")
    for rival in [*_without_doubtful_marks(picture), *picture.rivals[:MOST_RIVALS]]:
        try:
            other = _listing(solve(rival), rival)
        except (ProblemError, LanguageError):
            continue  # it makes no sense with the text
        if other.status in ANSWERED and not _agree(solution, other):
            if not any(read.box for read in rival.literals):  # with no label or mark left, the text has decided
                return noting(other, "left out the doubtful readings, as they conflict with the text")
            both = (_as_a_case(solution, picture, rival), _as_a_case(other, rival, picture))
            outcomes = "; ".join(f"{_outcome(one)} if {one.case}" for one in both)
            message = f"the image can be read in two ways: {outcomes}. To choose, {REMEDY}"
            return replace(blank, status="ambiguous", message=message, answers=both)
    return solution


def _without_doubtful_marks(picture: DiagramParse) -> Iterator[DiagramParse]:
    """One more rival: what was read with doubt may not be there at all."""
    from geokit.parsing.image.attachment import DOUBTFUL

    doubted = {read.literal for read in picture.literals if read.box and read.confidence < DOUBTFUL}
    if doubted:
        kept = tuple(literal for literal in picture.problem.literals if literal not in doubted)
        sure = tuple(read for read in picture.literals if read.literal not in doubted)
        yield replace(picture, problem=replace(picture.problem, literals=kept), literals=sure)


def _listing(solution: Solution, picture: DiagramParse) -> Solution:
    parts = tuple(_listing(part, picture) for part in solution.parts)
    literals = [read.literal for read in _taken(solution, picture)]
    return replace(solution, from_picture=in_words(literals, picture.problem.answer_form.lengths), parts=parts)


def _taken(solution: Solution, picture: DiagramParse) -> list[ReadLiteral]:
    """What was read, less what was set aside in solving."""
    return [read for read in picture.literals if solution.problem is None or read.literal in solution.problem.literals]


def _agree(first: Solution, second: Solution) -> bool:
    if first.value is None or second.value is None:
        return first.status == second.status
    return math.isclose(first.value, second.value, rel_tol=0.005) and all(map(_agree, first.parts, second.parts))


def _as_a_case(solution: Solution, reading: DiagramParse, other: DiagramParse) -> Solution:
    return replace(solution, case=f"it says {reading.unlike(other)}")


def _outcome(solution: Solution) -> str:
    return ", ".join(str(one.answer or one.status) for one in solution.parts or [solution])
