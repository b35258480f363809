"""A solution as a whole LaTeX document, with its figure in TikZ. It needs only standard packages."""

from __future__ import annotations

from geokit.engine import Proof, ProofLine
from geokit.export.typesetting import formula, text
from geokit.solution import Solution

PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,amssymb,array,longtable,tikz}
\newcommand{\unicode}[1]{\ifdefined\Umathcode\symbol{"#1}\else\texttt{U+#1}\fi}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\renewcommand{\arraystretch}{1.5}
\begin{document}"""
TABLE = r"""\begin{longtable}{r>{\raggedright}p{0.42\linewidth}>{\raggedright\arraybackslash}p{0.46\linewidth}}
 & \textbf{Statement} & \textbf{Reason} \\ \hline \endhead"""


def to_latex(solution: Solution) -> str:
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
    if solution.proof is not None and (answer := solution.answer):
        blocks.append(_headed(solution.heading, f"{formula(answer.formula)} {text(answer.words)}".strip()))
        blocks.append(_table(solution.proof))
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
    if line.worked is None or not line.working:
        return text(line.justification)
    return f"{text(line.justification.removesuffix(line.working))} {formula(line.spelt(line.worked))}"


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
