"""The layout of Geometry3K's files: for one problem's folder, and for `geokit.datasets.geometry3k`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from geokit.problem import Problem
from geokit.storage import DAMAGE

QUESTION = "data.json"
LOGIC_FORMS = "logic_form.json"
PICTURE = "img_diagram.png"


class DatasetError(RuntimeError):
    """The data set is absent or damaged, or could not be fetched. The message says what to do."""


@contextmanager
def reading(what: object) -> Iterator[None]:
    try:
        yield
    except (OSError, *DAMAGE) as error:
        cause = f"{what} is missing or damaged ({error})"
        raise DatasetError(f"{cause}: run `geokit fetch --force` for a fresh copy") from error


def read_object(path: Path) -> dict[str, Any]:
    with reading(path):
        return dict(json.loads(path.read_bytes()))


def key_fields(question: dict[str, Any]) -> dict[str, Any]:
    choices = tuple(question["precise_value"])
    return {"choices": choices, "answer": choices["ABCD".index(question["answer"])]}


def diagram_fields(forms: dict[str, Any]) -> dict[str, Any]:
    """The labels of one diagram, under the names of a problem's fields."""
    return {
        "literals": list(forms.get("diagram_logic_forms") or forms.get("diagram_logic_form") or []),
        "points": forms.get("point_positions"),
        "lines": forms.get("line_instances"),
        "circles": forms.get("circle_instances"),
    }


def read_problem(folder: Path) -> Problem:
    """From the folder's own labels if it has them, else from its picture."""
    with reading(folder):
        question = read_object(folder / QUESTION)
        fields = {"id": folder.resolve().name, "text": question["problem_text"], **key_fields(question)}
        if (folder / LOGIC_FORMS).exists():
            forms = read_object(folder / LOGIC_FORMS)
            fields |= diagram_fields(forms)
            fields["literals"] += forms["dissolved_text_logic_form"]
        else:
            fields["image"] = PICTURE
        return Problem.from_dict(fields, folder=folder)
