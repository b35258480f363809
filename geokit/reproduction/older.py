"""A reproduction of format version 1 has an evaluation for each row that is now read from a comparison."""

import math
import re
from collections.abc import Mapping

from geokit.evaluation import Evaluation, Result
from geokit.evaluation.comparison import Comparison
from geokit.evaluation.racing import Cost
from geokit.reproduction.models import VARIANTS
from geokit.reproduction.plan import AS_PRINTED, BEAMS, TRIES

_MODELS = {"dqn": "dqn", **VARIANTS}


def as_comparison(evaluations: Mapping[str, Evaluation]) -> Comparison:
    names = {f"{row}, beam {beam}": f"{model}-beam{beam}" for row, model in _MODELS.items() for beam in BEAMS}
    runs, costs = {}, {}
    for label, name in (names | {AS_PRINTED: "dqn-beam5", "low-first": "low-first"}).items():
        rows = [one.results for key, one in evaluations.items() if re.fullmatch(rf"annotated-{name}(-seed\d+)?", key)]
        runs[label] = [list(map(_outcome, row)) for row in rows]
        costs[label] = [list(map(_cost, row)) for row in rows]
    ids = [result.id for result in evaluations["annotated-low-first"].results]
    settings = {"seeds": list(range(max(map(len, runs.values())))), "tries": TRIES}
    return Comparison(settings, ids, runs, costs)


def _outcome(result: Result) -> list[int] | None:
    return [result.tried, result.nearest + result.strict] if result.answered else None


def _cost(result: Result) -> Cost:
    uncounted = Cost._make([math.nan] * len(Cost._fields))
    return uncounted._replace(tried=result.tried, seconds=result.seconds, proof=len(result.theorems))
