"""Measuring a strategy on problems with known answers."""

from geokit.evaluation.report import Evaluation
from geokit.evaluation.run import evaluate
from geokit.evaluation.scoring import Result, matches_key, measures, nearest_is_key

__all__ = ["Evaluation", "Result", "evaluate", "matches_key", "measures", "nearest_is_key"]
