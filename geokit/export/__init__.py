"""A solution as a file: JSON, which loads back, and Markdown, LaTeX and HTML, which are for reading."""

from __future__ import annotations

from pathlib import Path

from geokit.export.latex import to_latex
from geokit.export.markdown import to_markdown
from geokit.export.stored import from_json, to_json
from geokit.files import write_whole
from geokit.language import LanguageError
from geokit.problem import ProblemError
from geokit.solution import Solution

__all__ = ["from_json", "to_json", "to_latex", "to_markdown"]

SUFFIXES = (".json", ".md", ".tex", ".html")


def suffix_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise ValueError(f"cannot tell the format of {path.name!r}: end its name with one of {', '.join(SUFFIXES)}")
    return path.suffix.lower()


def save(solution: Solution, path: Path) -> None:
    match suffix_of(path):
        case ".json":
            text = to_json(solution)
        case ".tex":
            text = to_latex(solution)
        case ".md":
            text = to_markdown(solution, figure=_save_figure(solution, path.with_suffix(".figure.svg")))
        case _:
            from geokit.display import standalone_html

            text = standalone_html(solution)
    write_whole(path, text)


def load(path: Path) -> Solution:
    try:
        return from_json(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def _save_figure(solution: Solution, path: Path) -> str | None:
    """Markdown cannot hold a picture, so it goes in a file alongside. Returns that file's name."""
    from geokit.display import draw

    try:
        picture = draw(solution)
    except (ProblemError, LanguageError, TimeoutError):
        return None
    write_whole(path, picture.svg)
    return path.name
