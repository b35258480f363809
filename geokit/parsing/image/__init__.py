"""Read a geometry diagram from its picture. This needs the `vision` extra, which loads only when it is used."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from geokit.engine import clock
from geokit.parsing.image.result import DiagramParse, ReadLiteral
from geokit.problem import Problem, ProblemError

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["DiagramParse", "ReadLiteral", "draw_problem", "parse_image"]


def parse_image(image: str | Path | bytes, *, text: str = "") -> DiagramParse:
    """The points, lines, circles and literals in a picture, given by its path or as its content.

    `text` is the problem's English. It settles doubtful labels, but adds no literals of its own.
    Raises ProblemError for an image that is missing, broken or huge, or that holds no diagram.
    """
    require_vision()
    from geokit.parsing.image.picture import load_picture

    picture = load_picture(image)  # before torch loads, so that a refusal is quick

    with clock.paused():
        from geokit.parsing.image.attachment import load_ranker
        from geokit.parsing.image.detection import detect, load_detector
        from geokit.parsing.image.reader import read_diagram
        from geokit.parsing.image.recogniser import load_recogniser
        from geokit.parsing.image.stages import read_stages

        for load in (load_detector, load_recogniser, load_ranker):
            load()
    return read_diagram(read_stages(picture, detect(picture.pixels)), text)


def draw_problem(problem: Problem, *, size: int = 480) -> Image:
    """A problem's figure as a textbook would print it, `size` pixels on its longer side. It needs `points`."""
    require_vision()
    from geokit.parsing.image.textbook import draw

    return draw(problem, size)


def require_vision() -> None:
    for module in ("PIL", "cv2", "onnxruntime", "rapidocr"):
        if find_spec(module) is None:
            remedy = 'pip install "geokit-notebooks[vision]"'
            raise ProblemError(f"diagram images need the vision extra ({module} is missing): {remedy}")
