"""HTML comes from the Jinja macros in templates/. They escape every value that is not `Markup`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from geokit.display import svg, theme
from geokit.engine.proof.lines import in_text
from geokit.solution import Solution
from geokit.theorems import THEOREMS

FOLDER = Path(__file__).parent / "templates"


def title_of(theorem: str) -> str:
    if theorem in THEOREMS:
        return THEOREMS[theorem].title
    return theorem.replace("_", " ").capitalize()


def route_of(solution: Solution) -> str:
    return " → ".join(map(title_of, solution.theorems)) or "no theorem needed"


def formatted(number: float, spec: str) -> str:
    """With a real minus sign."""
    return format(number, spec).replace("-", "−")


def _source(name: str) -> str:
    """A template's line breaks and indentation are for its reader, and stay out of the output."""
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return "".join(line.strip() for line in lines)


def _printable(value: object) -> Markup:
    """Jinja's own escaping lets control characters through."""
    if isinstance(value, Markup):
        return value
    return Markup(svg.escape(value))


_JINJA = Environment(loader=FunctionLoader(_source), autoescape=True, finalize=_printable, undefined=StrictUndefined)
_JINJA.filters.update(title_of=title_of, route_of=route_of, formatted=formatted, in_text=in_text)
_JINJA.globals.update(theme=theme, adaptive=theme.adaptive, tint=theme.tint)


def macros(name: str) -> Any:
    """The macros of a template, as functions that return `Markup`."""
    return _JINJA.get_template(name).module
