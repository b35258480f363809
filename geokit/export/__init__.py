"""A solution as a file: JSON, which loads back, and Markdown, LaTeX and HTML, which are for reading."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from geokit.export.stored import from_json, to_json
from geokit.language import LanguageError
from geokit.problem import ProblemError
from geokit.solution import Solution
from geokit.storage import write_whole

__all__ = ["from_json", "to_json", "to_latex", "to_markdown"]

SUFFIXES = (".json", ".md", ".tex", ".html")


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
        case ".tex":
            from geokit.export.latex import to_latex

            text = to_latex(solution)
        case ".md":
            from geokit.export.markdown import to_markdown

            text = to_markdown(solution, figure=_save_figure(solution, path.with_suffix(".figure.svg")))
        case _:
            from geokit.display import standalone_html

            text = standalone_html(solution)
    write_whole(path, text)


def load(path: Path) -> Solution:
    return from_json(path.read_bytes(), path)


def _save_figure(solution: Solution, path: Path) -> str | None:
    """Markdown cannot hold a picture, so it goes in a file alongside. Returns that file's name."""
    from geokit.display import draw

    try:
        picture = draw(solution)
    except (ProblemError, LanguageError, TimeoutError):
        return None
    write_whole(path, picture.svg)
    return path.name
