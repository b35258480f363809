"""A solution as a whole LaTeX document, with its figure in TikZ. It needs only standard packages."""

from __future__ import annotations

import re

from geokit.engine import Proof, ProofLine
from geokit.engine.proof.lines import Phrase
from geokit.export.typesetting import formula, text
from geokit.solution import Solution

MOST_TIED = 5  # cited lines that are not broken apart
PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,amssymb,array,longtable,tikz}
\newcommand{\unicode}[1]{\ifdefined\Umathcode\symbol{"#1}\else\texttt{U+#1}\fi}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\setlength{\emergencystretch}{4em}
\renewcommand{\arraystretch}{1.5}
\setlength{\normallineskip}{3pt}\setlength{\lineskip}{3pt}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash\lineskiplimit=2pt}p{#1\linewidth}}
\begin{document}"""
TABLE = r"""\begin{longtable}{rL{0.36}L{0.53}}
 & \textbf{Statement} & \textbf{Reason} \\ \hline \endhead"""


def to_latex(solution: Solution) -> str:
    solution = solution.for_students()
    blocks = [PREAMBLE, rf"\section*{{{text(solution.id or 'Solution')}}}"]
    problem = solution.problem
    if problem is not None:
        blocks.append(text(problem.text) or "\\\\\n".join(map(text, problem.literals)))
    if not solution.parts:
        blocks += _outcome(solution)
    for heading, answer in solution.sections:
        blocks += [rf"\subsection*{{{text(heading)}}}", *_outcome(answer)]
    blocks.append("\\end{document}\n")
    return "\n\n".join(filter(None, blocks))


def _outcome(solution: Solution) -> list[str]:
    blocks = []
    if not solution.answers:  # or else each case has its own figure
        blocks.append(_figure(solution))
    if solution.proof is not None:
        blocks.append(_phrase(solution.paragraph) or _table(solution.proof))
        blocks.append(_headed(solution.heading, _phrase(solution.conclusion)))
    return blocks + [_headed(heading, text(words)) for heading, words in solution.remarks]


def _headed(heading: str, body: str) -> str:
    return rf"\textbf{{{text(heading)}:}} {body}"


def _table(proof: Proof) -> str:
    rows = [rf"{n}. & {_statement(line)} & {_reason(line)} \\" for n, line in enumerate(proof, 1)]
    return "\n".join([TABLE, *rows, r"\end{longtable}"])


def _statement(line: ProofLine) -> str:
    statement, decimal = line.shown
    if decimal:
        return rf"{formula(statement)} $\approx$~{text(decimal)}"
    return formula(statement)


def _reason(line: ProofLine) -> str:
    """The working stands under the reason, a step to a line."""
    citation = re.sub(r"(?<=\d,) (?=\d)| (?=\(\d)", "~", text(line.citation), count=MOST_TIED)
    if not line.steps:
        return citation
    return r"\newline ".join([f"{citation}:", *map(_phrase, line.steps)])


def _phrase(phrase: Phrase) -> str:
    return "".join(_words(piece) if isinstance(piece, str) else formula(piece) for piece in phrase)


def _words(words: str) -> str:
    """With the spaces at their ends, which `text` drops."""
    return " ".join(map(text, words.split(" ")))


def _figure(solution: Solution) -> str:
    # Imported here, so that saving in another format loads none of the drawing code.
    from geokit.display.figures import UNDRAWABLE, diagram_of
    from geokit.export.tikz import to_tikz

    try:
        scene = diagram_of(solution)
    except UNDRAWABLE:
        return ""
    if not scene.at:
        return ""
    return rf"\begin{{center}}{to_tikz(scene)}\end{{center}}"
