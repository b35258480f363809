"""A solution as Markdown: the problem, its figure, the answer and a two-column proof."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain, repeat
from urllib.parse import quote

from geokit.solution import Solution

# Markup anywhere; what would start a list; and what would turn an address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&@]|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def to_markdown(solution: Solution, *, figure: str | None = None, case_figures: Sequence[str | None] = ()) -> str:
    """`figure` is the file of a picture to show. `case_figures` has one for each case or part."""
    blocks = [f"# {escaped(solution.id or 'Solution')}"]
    problem = solution.problem
    if problem is not None:
        literals = "\n".join(f"- {escaped(literal)}" for literal in problem.literals)
        blocks.append(escaped(problem.text) or literals)
    if not solution.parts:
        blocks += _outcome(solution, figure)
    for (heading, answer), case_figure in zip(solution.sections, chain(case_figures, repeat(None))):
        blocks += [f"## {escaped(heading)}", *_outcome(answer, case_figure)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _outcome(solution: Solution, figure: str | None) -> list[str]:
    blocks = []
    if figure:
        blocks.append(f"![The figure]({quote(figure)})")
    if solution.proof is not None:
        blocks.append(f"**{solution.heading}:** {escaped(str(solution.answer))}")
        rows = ["| | Statement | Reason |", "| ---: | --- | --- |"]
        for number, line in enumerate(solution.proof, 1):
            rows.append(f"| {number} | {escaped(line.text)} | {escaped(line.justification)} |")
        blocks.append("\n".join(rows))
    return blocks + [f"**{escaped(heading)}:** {escaped(words)}" for heading, words in solution.remarks]


def escaped(text: str) -> str:
    """On one line, and shown as it was typed."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _NUMBERED.sub(r"\1\\\2", line)
