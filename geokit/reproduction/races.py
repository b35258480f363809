"""The tables that neither paper has: the strategies on problems where the choice of theorem matters.

Each function takes the `Results` of a reproduction. A table whose runs were not made has no rows.
"""

from statistics import fmean

from geokit.datasets import deep
from geokit.evaluation.comparison import Comparison
from geokit.evaluation.intervals import Estimate, over_seeds
from geokit.reproduction.models import VARIANTS
from geokit.reproduction.plan import AS_PRINTED, BASELINES, BEAMS, FEW_TRIES, TRIES
from geokit.reproduction.runs import Results
from geokit.tables import NONE, Table

__all__ = [
    "ablations",
    "chains",
    "chains_uncapped",
    "deep_by_kind",
    "deep_by_kind_ample",
    "deep_race",
    "first_steps",
    "rankings",
    "training_options",
]

RACERS = (*(f"dqn, beam {beam}" for beam in BEAMS), AS_PRINTED, *BASELINES)
NOT_MADE = Table(["This run was not made"], [])


def deep_race(results: Results) -> Table:
    return _race(results.comparisons.get("deep-comparison"))


def deep_by_kind(results: Results, tries: int = FEW_TRIES) -> Table:
    """Each source, and each depth."""
    if "deep-comparison" not in results.comparisons:
        return NOT_MADE
    return results.comparisons["deep-comparison"].by_category(deep.CATEGORIES, tries, labels=RACERS)


def deep_by_kind_ample(results: Results) -> Table:
    return deep_by_kind(results, TRIES)


def chains(results: Results) -> Table:
    return _race(results.comparisons.get("chains-comparison"))


def _race(comparison: Comparison | None) -> Table:
    if comparison is None:
        return NOT_MADE
    return comparison.table([FEW_TRIES], labels=RACERS)


def chains_uncapped(results: Results) -> Table:
    """`cer` as `geokit.solve` runs it, with no cap on tries."""
    runs = results.seeds_of("chains-cer")
    if not runs:
        return NOT_MADE
    solved = over_seeds([run.measures["strict"] / 100 for run in runs])
    costs = [fmean(run.measures[name] for run in runs) for name in ("tried", "fresh", "work", "passes", "mean_ms")]
    row = ["cer, with its defaults", str(solved), *(f"{cost:.1f}" for cost in costs)]
    return Table(["Method", "Strict", "Mean tries", "Fresh", "Work", "Passes", "Mean ms"], [row])


def ablations(results: Results, tries: int = FEW_TRIES) -> Table:
    """What leaving out each part changes. Bold where the 95% interval leaves out zero."""
    if "deep-comparison" not in results.comparisons:
        return NOT_MADE
    comparison = results.comparisons["deep-comparison"]
    rows = []
    for beam in BEAMS:
        whole = f"Whole, beam {beam}"
        for label in (f"{variant}, beam {beam}" for variant in VARIANTS):
            changes = [NONE, NONE] if label == whole else _changes(comparison, label, whole, tries)
            shares = [str(comparison.accuracy(label, cap)) for cap in (tries, TRIES)]
            costs = [f"{comparison.mean_cost(label, name):.1f}" for name in ("tried", "work")]
            rows.append([label, str(len(comparison.runs[label])), shares[0], *changes, shares[1], *costs])
    changed = ["Change, over problems", "Change, over seeds"]
    return Table(["Method", "Seeds", f"{tries} tries", *changed, f"{TRIES} tries", "Tries, all", "Work"], rows)


def _changes(comparison: Comparison, label: str, whole: str, tries: int) -> list[str]:
    """One training says nothing of how trainings vary, so the second interval needs the same seeds on both sides."""
    cells = [bold_if_clear(comparison.difference(label, whole, tries)), NONE]
    if len(comparison.runs[label]) == len(comparison.runs[whole]) > 1:
        cells[1] = bold_if_clear(comparison.difference(label, whole, tries, over="seeds"))
    return cells


def bold_if_clear(gain: Estimate) -> str:
    return f"**{gain}**" if gain.is_clear else str(gain)


def first_steps(results: Results) -> Table:
    """How often each agent's top Q-value begins a shortest solution."""
    rows = []
    for model, (best, problems) in results.about["first_steps"].items():
        rows.append([f"`{model}`", str(best), str(problems), f"{100 * best / max(problems, 1):.1f}"])
    return Table(["Agent", "Best first step", "Problems", "%"], rows) if rows else NOT_MADE


def rankings(results: Results) -> Table:
    """The rankings of auxiliary points, on the statements that need one."""
    rows = []
    for row in results.about["rankings"]:
        statements = f"{row['statements']} of `{row['set']}`, {row['limit']:g} s each"
        points = f"{row['own_points']} against {row['heuristic_points']}"
        if row["ranking"] == "heuristic":
            points = NONE
        rows.append([statements, f"`{row['ranking']}`", f"{row['proved']:g}", points, f"{row['seconds']:.1f}"])
    head = ["Statements", "Ranking", "Proved", "Points, against the heuristic's", "Total seconds"]
    return Table(head, rows, labels=2) if rows else NOT_MADE


def training_options(results: Results) -> Table:
    """Each way of training on the validation problems, with 95% intervals over its seeds."""
    if not results.training_options:
        return NOT_MADE
    rows = []
    for label, variant in results.training_options["variants"].items():
        changes = ", ".join(f"`{name}={value}`" for name, value in variant["changes"].items())
        runs = variant["runs"]
        solved = over_seeds([run["solved"] for run in runs])
        tries = over_seeds([run["tries"] / 100 for run in runs])  # an `Estimate` is in hundredths
        seconds = fmean(run["seconds"] for run in runs)
        rows.append([label, changes or NONE, str(len(runs)), str(solved), str(tries), f"{seconds:.0f}"])
    return Table(["Variant", "Changes", "Seeds", "Solved", "Mean tries", "Training, seconds"], rows, labels=2)
