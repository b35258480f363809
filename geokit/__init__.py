"""geokit: automated plane-geometry solving, for teaching and research.

>>> import geokit
>>> geokit.solve("In triangle ABC, AB = 6, BC = 8 and angle B = 90. Find AC.").exact
'10'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from geokit.checker import check as check
    from geokit.checker import check_proof as check_proof
    from geokit.datasets.generator import generate as generate
    from geokit.evaluation import evaluate as evaluate
    from geokit.problem import Problem as Problem
    from geokit.solution import Solution as Solution
    from geokit.solver import solve as solve

__version__ = "0.1.0"

# Each public name and its module, which is imported on first use so that `import geokit` costs nothing.
_HOMES = {
    "LanguageError": "geokit.language",
    "Problem": "geokit.problem",
    "ProblemError": "geokit.problem",
    "Solution": "geokit.solution",
    "THEOREMS": "geokit.theorems",
    "check": "geokit.checker",
    "check_proof": "geokit.checker",
    "evaluate": "geokit.evaluation",
    "generate": "geokit.datasets.generator",
    "load_builtin": "geokit.datasets.builtin",
    "load_formalgeo": "geokit.datasets.formalgeo",
    "load_geometry3k": "geokit.datasets.geometry3k",
    "load_problems": "geokit.files",
    "solve": "geokit.solver",
    "what_if": "geokit.whatif",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'geokit' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
