"""The problems that ship with geokit."""

import json

from geokit.problem import Problem
from geokit.resources import resource

__all__ = ["load_builtin"]


def load_builtin() -> list[Problem]:
    """The built-in problems, easy to hard, each with English, literals, a figure drawn to scale and a key."""
    lines = resource("data", "problems.jsonl").read_text(encoding="utf-8").splitlines()
    return [Problem.from_dict(json.loads(line)) for line in lines]
