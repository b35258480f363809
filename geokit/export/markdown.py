"""A solution as Markdown: the problem, its figure, the answer and a two-column proof."""

from __future__ import annotations

import re
from urllib.parse import quote

from geokit.solution import Solution

# Markup anywhere; what would start a list; and what would turn an address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&@]|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def to_markdown(solution: Solution, *, figure: str | None = None) -> str:
    """`figure` is the file of a picture to show."""
    blocks = [f"# {escaped(solution.id or 'Solution')}"]
    problem = solution.problem
    if problem is not None:
        literals = "\n".join(f"- {escaped(literal)}" for literal in problem.literals)
        blocks.append(escaped(problem.text) or literals)
    if figure:
        blocks.append(f"![The figure]({quote(figure)})")
    if solution.proof is None:
        blocks.append(f"**{escaped(solution.status.capitalize())}:** {escaped(solution.message)}")
    else:
        blocks.append(f"**Answer:** {escaped(solution.proof.lines[-1].text)}")
        rows = ["| | Statement | Reason |", "| ---: | --- | --- |"]
        for number, line in enumerate(solution.proof, 1):
            rows.append(f"| {number} | {escaped(line.text)} | {escaped(line.justification)} |")
        blocks.append("\n".join(rows))
        if solution.message:
            blocks.append(f"**Note:** {escaped(solution.message)}")
    return "\n\n".join(filter(None, blocks)) + "\n"


def escaped(text: str) -> str:
    """On one line, and shown as it was typed."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _NUMBERED.sub(r"\1\\\2", line)
