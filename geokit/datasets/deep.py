"""The sets on which the choice of theorem matters: `deep`, frozen from two public sets, and `chains`.

A problem's depth is the fewest theorems that solve it. `scripts/freeze_deep.py` measured it, and says how.
"""

import csv
from dataclasses import replace

from geokit.datasets.formalgeo import load_formalgeo
from geokit.datasets.geometry3k import Case, load_cases
from geokit.files import load_problems
from geokit.problem import Problem
from geokit.resources import resource

__all__ = ["load_chains", "load_deep"]

SPLITS = ("val", "test")
SOURCES = {"geometry3k": "Geometry3K", "formalgeo": "FormalGeo7K"}
DEPTHS = ("Depth 3", "Depth 4", "Depth 5+")
CATEGORIES = (*SOURCES.values(), *DEPTHS)
FROZEN = resource("data", "deep.csv")


def load_deep(name: str, *, every: int = 1) -> list[Problem]:
    """The problems of "deep:val" or "deep:test", or of one source, as in "deep:test:formalgeo". Raises DatasetError.

    The two sources number their problems alike, so an id here says which it is from: "formalgeo-17".
    """
    return [case.problem for case in deep_cases(name, every=every)]


def deep_cases(name: str, *, every: int = 1) -> list[Case]:
    """The same problems, each with its source and its depth as categories."""
    split, _, chosen = name.removeprefix("deep:").partition(":")
    if split not in SPLITS or chosen not in ("", *SOURCES):
        sources = " or ".join(f"':{source}'" for source in SOURCES)
        raise ValueError(f"unknown set {name!r}: choose 'deep:val' or 'deep:test', and for one source add {sources}")
    with FROZEN.open(encoding="utf-8", newline="") as file:
        depths = {(row["source"], row["id"]): row["depth"] for row in csv.DictReader(file)}
    cases = []
    for source in [chosen] if chosen else SOURCES:
        for case in source_cases(source, split):
            if depth := depths.get((source, case.problem.id)):
                problem = replace(case.problem, id=f"{source}-{case.problem.id}")
                cases.append(case._replace(problem=problem, categories=(SOURCES[source], f"Depth {depth}")))
    return cases[::every]


def source_cases(source: str, split: str) -> list[Case]:
    """The whole split of one source, deep or not."""
    if source == "formalgeo":
        return [Case(problem) for problem in load_formalgeo(split)]
    return load_cases(split, "annotated")


def load_chains() -> list[Problem]:
    """Sixty generated problems that took five theorems when they were made."""
    return load_problems(resource("data", "chains.jsonl"))
