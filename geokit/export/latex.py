"""A solution as a whole LaTeX document, with its figure in TikZ. It needs only standard packages."""

from __future__ import annotations

import cmath

from geokit.engine import Proof, ProofLine, start
from geokit.export.typesetting import formula, text
from geokit.language import LanguageError
from geokit.problem import Problem, ProblemError
from geokit.solution import Solution

FIGURE_SIZE = 6.0  # centimetres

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
    blocks = [PREAMBLE, f"\\section*{{{text(solution.id or 'Solution')}}}"]
    if (problem := solution.problem) is not None:
        blocks += [text(problem.text) or "\\\\\n".join(map(text, problem.literals)), _figure(problem, solution.proof)]
    if solution.proof is None:
        blocks.append(f"\\textbf{{{text(solution.status.capitalize())}:}} {text(solution.message)}")
    else:
        rows = [f"{n}. & {_statement(line)} & {_reason(line)} \\\\" for n, line in enumerate(solution.proof, 1)]
        blocks.append(f"\\textbf{{Answer:}} {_statement(solution.proof.lines[-1])}")
        blocks.append("\n".join([TABLE, *rows, r"\end{longtable}"]))
        blocks.append(solution.message and f"\\textbf{{Note:}} {text(solution.message)}")
    return "\n\n".join([*filter(None, blocks), "\\end{document}\n"])


def _statement(line: ProofLine) -> str:
    statement, decimal = line.shown
    return formula(statement) + (f" $\\approx$~{text(decimal)}" if decimal else "")


def _reason(line: ProofLine) -> str:
    if line.worked is None or not line.working:
        return text(line.justification)
    return f"{text(line.justification.removesuffix(line.working))} {formula(line.spelt(line.worked))}"


def _figure(problem: Problem, proof: Proof | None) -> str:
    """Points, lines and circles. Segments that the proof draws are dashed."""
    from geokit.display.layout import lay_out

    try:
        state = start(problem)
    except (ProblemError, LanguageError):
        return ""
    layout, figure = lay_out(state), state.figure
    places = {name: place.conjugate() for name, place in layout.points.items()}  # in TikZ, y grows upward
    circles = [(places[c.centre], layout.radii[c.name]) for c in figure.circles if c.centre in places]
    extent = [*places.values(), *(centre + way * radius for centre, radius in circles for way in (1 + 1j, -1 - 1j))]
    xs, ys = [place.real for place in extent], [place.imag for place in extent]
    if not extent or not (size := max((max(xs) - min(xs)) / 2, max(ys) - min(ys))):
        return ""

    def at(place: complex) -> str:
        place = (place - complex(min(xs), min(ys))) * FIGURE_SIZE / size
        return f"({place.real:.2f},{place.imag:.2f})"

    added = [line.statement[1] for line in proof or () if line.statement[0] == "segment"]
    commands = [f"\\draw {at(centre)} circle ({radius * FIGURE_SIZE / size:.2f});" for centre, radius in circles]
    for style, lines in (("", figure.lines), ("[dashed]", added)):
        paths = ([at(places[point]) for point in line if point in places] for line in lines)  # type: ignore[union-attr]
        commands += [f"\\draw{style} {' -- '.join(path)};" for path in paths if len(path) > 1]
    for name, place in places.items():
        taken = [places[other] - place for other in figure.neighbours.get(name, ()) if other in places]
        taken += [
            turn * (centre - place) for centre, radius in circles if _on(place, centre, radius) for turn in (1j, -1j, 1)
        ]
        label = f"node[shift={{({_freest(taken)}:0.3)}}] {{\\textit{{{text(name)}}}}}"
        commands.append(f"\\fill {at(place)} circle (1.2pt) {label};")
    return "\n".join([r"\begin{center}\begin{tikzpicture}", *commands, r"\end{tikzpicture}\end{center}"])


def _on(place: complex, centre: complex, radius: float) -> bool:
    return abs(abs(place - centre) - radius) < 0.05 * radius


def _freest(taken: list[complex]) -> int:
    """The direction, in degrees, that is farthest from all those taken."""

    def clearance(degrees: int) -> float:
        return min((abs(cmath.phase(way / cmath.rect(1, cmath.pi * degrees / 180))) for way in taken), default=0)

    return max(range(90, 450, 15), key=clearance) % 360
