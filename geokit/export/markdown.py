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
    if (problem := solution.problem) is not None:
        blocks.append(escaped(problem.text) or "\n".join(f"- {escaped(literal)}" for literal in problem.literals))
    if figure:
        blocks.append(f"![The figure]({quote(figure)})")
    if solution.proof is None:
        blocks.append(f"**{escaped(solution.status.capitalize())}:** {escaped(solution.message)}")
    else:
        blocks.append(f"**Answer:** {escaped(solution.proof.lines[-1].text)}")
        rows = ["| | Statement | Reason |", "| ---: | --- | --- |"]
        for number, line in enumerate(solution.proof, 1):
            rows.append(f"| {number} | {escaped(line.text)} | {escaped(line.justification)} |")
        blocks += ["\n".join(rows), solution.message and f"**Note:** {escaped(solution.message)}"]
    return "\n\n".join(filter(None, blocks)) + "\n"


def escaped(text: str) -> str:
    """On one line, and shown as it was typed."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
