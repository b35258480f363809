"""Geometry3K: 3,002 school problems collected and labelled by Lu et al. ("Inter-GPS", ACL 2021).

The data is not part of geokit. `geokit fetch` downloads it.
"""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from geokit.files.geometry3k import PICTURE, QUESTION, DatasetError, diagram_fields, key_fields, read_object, reading
from geokit.problem import Problem

__all__ = ["CATEGORIES", "INPUTS", "SPLITS", "Case", "DatasetError", "data_folder", "load_cases", "load_geometry3k"]

SPLITS = {"train": range(2101), "val": range(2101, 2401), "test": range(2401, 3002)}
INPUTS = ("annotated", "text", "pgdp", "image")
DIAGRAM_LABELS = {
    "annotated": "logic_forms/diagram_logic_forms_annot.json",  # with the GeoDRL authors' corrections
    "text": "our_diagram_logic_forms_annot_test_IMP-Geometry3K.json",  # Zhang et al., IJCAI 2022
    "pgdp": "PGDP_logic_forms_pred.json",
}
TEXT_LABELS = "logic_forms/text_logic_forms_annot_dissolved.json"

# The columns of the papers' tables: four kinds of goal, then five kinds of figure.
GOALS = ("Angle", "Length", "Area", "Ratio")
FIGURES = ("Line", "Triangle", "Quad", "Circle", "Other")
CATEGORIES = GOALS + FIGURES
_QUAD_LABELS = {"Rectangle", "Rhombus", "Parallelogram", "Trapezoid", "Square"}  # what the papers count as "Quad"
_TO_WHOLE_UNITS = re.compile(r"nearest (?!tenth|hundredth|thousandth)")


class Case(NamedTuple):
    """A problem, with what scoring needs beyond its key."""

    problem: Problem
    categories: tuple[str, ...] = ()
    whole_units: bool = False  # the question asks for the nearest whole unit

    @classmethod
    def of(cls, problem: Problem, categories: tuple[str, ...] = (), text: str | None = None) -> "Case":
        return cls(problem, categories, bool(_TO_WHOLE_UNITS.search(text or problem.text)))


def data_folder() -> Path:
    """Where Geometry3K is kept: the folder that GEOKIT_DATA names, else one in the user's cache."""
    if chosen := os.environ.get("GEOKIT_DATA"):
        return Path(chosen).expanduser()
    return user_cache_path("geokit", appauthor=False) / "geometry3k"


def load_geometry3k(
    split: str, inputs: str = "annotated", *, every: int = 1, folder: str | Path | None = None
) -> list[Problem]:
    """The problems of the "train", "val" or "test" split, or every n-th of them. Raises DatasetError.

    `inputs` is "annotated" (labelled literals), "text" (English, with labelled diagrams), "pgdp"
    (English, with PGDPNet's reading of the diagrams; test only) or "image" (English and the picture).
    """
    return [case.problem for case in load_cases(split, inputs, every=every, folder=folder)]


def load_cases(
    split: str, inputs: str = "annotated", *, every: int = 1, folder: str | Path | None = None
) -> list[Case]:
    """The same problems as `load_geometry3k`, each with its categories."""
    for value, what, allowed in ((split, "split", SPLITS), (inputs, "inputs", INPUTS)):
        if value not in allowed:
            raise ValueError(f"unknown {what} {value!r}: choose from {', '.join(allowed)}")
    if inputs == "pgdp" and split != "test":
        raise ValueError("PGDPNet's output covers the test split only")
    root = Path(folder or data_folder())
    if not (root / split).is_dir():
        raise DatasetError(f"Geometry3K's {split} split is not in {root}: run `geokit fetch`, or set GEOKIT_DATA")
    diagrams = {} if inputs == "image" else read_object(root / DIAGRAM_LABELS[inputs])
    texts = read_object(root / TEXT_LABELS) if inputs == "annotated" else {}
    cases = []
    for name in map(str, SPLITS[split][::every]):
        with reading(f"problem {name} in {root}"):
            cases.append(_case(root / split / name, inputs, diagrams.get(name, {}), texts))
    return cases


def _case(folder: Path, inputs: str, diagram: dict[str, Any], texts: dict[str, Any]) -> Case:
    question = read_object(folder / QUESTION)
    fields = {"image": PICTURE} if inputs == "image" else diagram_fields(diagram)
    if inputs == "annotated":
        fields["literals"] += texts[folder.name]["text_logic_forms"]
    else:
        fields["text"] = question["problem_text"]
    problem = replace(Problem.from_dict(fields, folder=folder), id=folder.name, **key_fields(question))
    kinds = set(map(_figure_category, question["problem_type_graph"]))
    kinds.update(goal for goal in GOALS if goal in question["problem_type_goal"])
    return Case.of(problem, tuple(name for name in CATEGORIES if name in kinds), question["problem_text"])


def _figure_category(label: str) -> str:
    if label in _QUAD_LABELS:
        return "Quad"
    return label if label in FIGURES else "Other"
