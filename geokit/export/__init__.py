"""A solution as a file: JSON, which loads back, Markdown, LaTeX and HTML for reading, and CSV for a spreadsheet."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from geokit import limits
from geokit.export.sheet import start_sheet
from geokit.export.stored import from_json, to_json
from geokit.language import LanguageError
from geokit.problem import ProblemError
from geokit.solution import Solution
from geokit.storage import write_whole

__all__ = ["from_json", "to_json", "to_latex", "to_markdown"]

SUFFIXES = (".json", ".md", ".tex", ".html", ".csv", ".tsv")


def __getattr__(name: str) -> Any:
    """The formats for reading load on first use, so that JSON needs neither templates nor drawing."""
    if name not in ("to_latex", "to_markdown"):
        raise AttributeError(f"module 'geokit.export' has no attribute {name!r}")
    return resolve_name(f"geokit.export.{name.removeprefix('to_')}:{name}")


def suffix_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise ValueError(f"cannot tell the format of {path.name!r}: end its name with one of {', '.join(SUFFIXES)}")
    return path.suffix.lower()


def save(solution: Solution, path: Path) -> None:
    match suffix_of(path):
        case ".json":
            text = to_json(solution)
        case ".csv" | ".tsv":
            return start_sheet(solution, path)
        case ".tex":
            from geokit.export.latex import to_latex

            text = to_latex(solution)
        case ".md":
            text = _markdown_with_figures(solution, path)
        case _:
            from geokit.display import standalone_html

            text = standalone_html(solution)
    write_whole(path, text)


def load(path: Path) -> Solution:
    with path.open("rb") as file:
        return from_json(file.read(limits.SOLUTION_BYTES + 1), path)


def _markdown_with_figures(solution: Solution, path: Path) -> str:
    """Markdown cannot hold a picture, so each goes in a file alongside."""
    from geokit.export.markdown import to_markdown

    if not solution.sections:
        return to_markdown(solution, figure=_save_figure(solution, path.with_suffix(".figure.svg")))
    figures = []
    for number, (_, answer) in enumerate(solution.sections, 1):
        figure = path.with_suffix(f".figure-{number}.svg")
        figures.append(None if answer.answers else _save_figure(answer, figure))
    return to_markdown(solution, case_figures=figures)


def _save_figure(solution: Solution, path: Path) -> str | None:
    """Returns the file's name, or None if there is no figure."""
    from geokit.display import draw

    try:
        picture = draw(solution)
    except (ProblemError, LanguageError, TimeoutError):
        return None
    write_whole(path, picture.svg)
    return path.name
