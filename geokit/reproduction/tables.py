"""The papers' tables, with our rows beside the published ones. Each function takes the `Results` of a reproduction."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, stdev

from geokit.datasets.geometry3k import CATEGORIES
from geokit.evaluation import Evaluation
from geokit.evaluation.comparison import Comparison, cap_heading
from geokit.reproduction import published
from geokit.reproduction.models import VARIANTS
from geokit.reproduction.plan import AS_PRINTED, BEAMS, WEIGHTS
from geokit.reproduction.races import bold_if_clear
from geokit.reproduction.runs import DATA, Results
from geokit.tables import NONE, Table

__all__ = [
    "accuracy",
    "accuracy_by_kind",
    "differences",
    "evolution_1",
    "evolution_2",
    "evolution_3",
    "geodrl_2",
    "geodrl_3",
    "geodrl_4",
    "provenance",
]

# What a part adds: a contender of the comparison, and the one that lacks that part.
PARTS = {
    "The cGAN, over theorem frequencies": ("gan", "frequencies, no evolution"),
    "The cGAN, over random starts": ("cer", "cer, random starts"),
    "Evolution, over its first population": ("cer", "cer, no evolution"),
    "Counterfactual, over uniform mutation": ("cer", "cer, uniform mutation"),
    "Our fitness, over Eq. 3": ("cer", "cer, printed fitness"),
    "Sampling, over Eq. 1's arg max": ("cer", "cer, arg max"),
    "`cer`, over the method as printed": ("cer", "cer-printed"),
    "`cer`, over `dqn` with beam 1": ("cer", "dqn, beam 1"),
    "`cer`, over `low-first`": ("cer", "low-first"),
}

_COSTS = {"seconds": 4, "steps": 2, "proof": 2, "tried": 1, "work": 1, "passes": 1}  # with their decimal places


def accuracy(results: Results) -> Table:
    """Our three measures side by side, for the default strategy on each kind of input."""
    rows = []
    for inputs, name in DATA[results.about["data"]].items():
        if runs := results.seeds_of(f"{inputs}-exhaustive"):
            scores = [_measure(runs, measure) for measure in ("strict", "choice", "wrong")]
            costs = [_measure(runs, "steps", 2), _measure(runs, "no_step", 0), _measure(runs, "tried")]
            times = [_measure(runs, "median_ms"), _measure(runs, "max_ms", 0)]
            rows.append([f"`{name}`", "`exhaustive`", *scores, *costs, *times])
    head = ["Inputs", "Strategy", "Strict", "Choice", "Wrong", "Steps", "No step", "Tries", "Median ms", "Most ms"]
    return Table(head, rows, labels=2)


def accuracy_by_kind(results: Results) -> Table:
    ours = {f"`{name}`": f"{inputs}-exhaustive" for inputs, name in DATA[results.about["data"]].items()}
    table = _by_category(results, {}, ours)
    return Table(["Inputs", *table.head[2:]], [row[1:] for row in table.rows])


def geodrl_2(results: Results) -> Table:
    ours = {
        "`low-first`": "pgdp-low-first",
        "`dqn`": "pgdp-dqn-beam5",
        "`low-first` (GT)": "annotated-low-first",
        "`dqn` (GT)": "annotated-dqn-beam5",
    }
    return _by_category(results, published.GEODRL_2, ours)


def geodrl_3(results: Results) -> Table:
    ours = {"Inter-GPS, predict": "predicted", "Inter-GPS, low-first": "low-first"}
    ours |= {"GeoDRL, beam 1": "dqn, beam 1", "GeoDRL, beam 5": AS_PRINTED}
    return _efficiency(results.agents, published.GEODRL_3, ours)


def geodrl_4(results: Results) -> Table:
    ours = {f"{row}, beam {beam}": f"{row}, beam {beam}" for row in VARIANTS for beam in BEAMS}
    return _efficiency(results.agents, published.GEODRL_4, ours | {"No agent": "low-first"})


_EVOLUTION_ROWS = {
    "`low-first`": "pgdp-low-first-ample",
    "`predicted`": "pgdp-predicted-ample",
    "`gan`, then `low-first`": "pgdp-gan-fallback",
    "`cer-printed`, then `low-first`": "pgdp-cer-printed-fallback",
    "`cer`, then `low-first`": "pgdp-cer-fallback",
    "`gan` alone": "pgdp-gan",
    "`cer-printed` alone": "pgdp-cer-printed",
    "`cer` alone": "pgdp-cer",
}


def evolution_1(results: Results) -> Table:
    return _by_category(results, published.EVOLUTION_1, _EVOLUTION_ROWS)


def evolution_2(results: Results) -> Table:
    """The paper's steps include useless ones, so they are our tries."""
    rows = []
    for label, (score, *figures) in published.EVOLUTION_2.items():
        rows.append(["published", label, score, NONE, *(f"{figure:.2f}" for figure in figures), NONE, NONE, NONE])
    for label, name in _EVOLUTION_ROWS.items():
        if runs := results.seeds_of(name):
            tries = [_mean(runs, "tried", solved, 2) for solved in (False, True)]
            seconds = [_mean(runs, "seconds", solved, 3) for solved in (False, True)]
            effort = [_mean(runs, field, False, 1) for field in ("fresh", "work", "passes")]
            rows.append(["ours", label, _spread(runs, "choice"), _spread(runs, "strict"), *tries, *seconds, *effort])
    costs = ["Tries, all", "Tries, solved", "Seconds, all", "Seconds, solved", "Fresh", "Work", "Passes"]
    return Table(["Source", "Method", "Choice", "Strict", *costs], rows, labels=2)


def evolution_3(results: Results) -> Table:
    rows = [["published", label, *costs] for label, costs in published.EVOLUTION_3.items()]
    for label, name in _EVOLUTION_ROWS.items():
        runs = results.seeds_of(name)
        if runs and "alone" not in label and runs[0].settings["strategy"] in WEIGHTS:
            _, trained = WEIGHTS[runs[0].settings["strategy"]]
            model = results.about["models"][trained]
            training = [f"{model[stage]:.0f} s" for stage in ("expert_seconds", "cpu_seconds")]
            rows.append(["ours", label, *training, f"{_mean(runs, 'seconds', False, 3)} s"])
    return Table(["Source", "Method", "Expert sequences", "Training", "Solving one problem"], rows, labels=2)


def differences(results: Results, inputs: str = "annotated", budgets: Sequence[int] = (3, 10, 30, 100)) -> Table:
    """Points of strict accuracy that each part adds. Bold where the 95% interval leaves out zero."""
    comparison = results.comparisons[f"{inputs}-comparison"]
    columns = [*budgets, comparison.settings["tries"]]
    rows = []
    for part, pair in PARTS.items():
        if comparison.runs.keys() >= set(pair):
            rows.append([part, *(bold_if_clear(comparison.difference(*pair, tries)) for tries in columns)])
    return Table(["Tries", *map(cap_heading, columns)], rows)


def total_times(runs: Iterable[dict[str, float]]) -> tuple[float, float]:
    """In seconds: by the clock, and of CPU time."""
    runs = list(runs)
    return sum(run["seconds"] for run in runs), sum(run["cpu_seconds"] for run in runs)


def provenance(results: Results) -> Table:
    """Versions, seeds, hardware and weights."""
    about = results.about
    seconds, cpu = total_times(run for name, run in about["runs"].items() if name not in about["earlier"])
    problems = f"{len(results.evaluations['annotated-exhaustive'].results)} of {about['data']}"
    if about["every"] > 1:
        problems += f", every {about['every']}"
    rows = [
        ["Problems", problems],
        ["Hardware", about["hardware"]],
        ["Versions", ", ".join(f"{name} {version}" for name, version in about["versions"].items())],
        ["Seeds", ", ".join(map(str, range(about["seeds"])))],
        ["Time", f"the runs add up to {seconds / 60:.1f} minutes, or {cpu / 60:.1f} of CPU time"],
        ["Models", "trained for this run" if about["retrained"] else "as shipped"],
    ]
    for name, model in about["models"].items():
        training = f"{model['steps']:,} steps on `{model['problems']}`, {model['cpu_seconds']:.0f} CPU seconds"
        rows.append([f"`{name}`", f"seed {model['seed']}, {training}; SHA-256 {model['sha256']}…"])
    return Table(["Setting", "Value"], rows, labels=2)


def _by_category(results: Results, printed: Mapping[str, Sequence[float]], ours: Mapping[str, str]) -> Table:
    rows = [["published", label, *(f"{figure:.1f}" for figure in row)] for label, row in printed.items()]
    for label, name in ours.items():
        if runs := results.seeds_of(name):
            cells = [_choice_in(runs, category) for category in CATEGORIES]
            rows.append(["ours", label, _measure(runs, "choice"), *cells])
    return Table(["Source", "Method", "All", *CATEGORIES], rows, labels=2)


def _choice_in(runs: Sequence[Evaluation], category: str) -> str:
    if category not in runs[0].by_category:
        return NONE
    return f"{fmean(run.by_category[category]['choice'] for run in runs):.1f}"


def _efficiency(agents: Comparison, printed: Mapping[str, Sequence[float]], ours: Mapping[str, str]) -> Table:
    rows = []
    for label, figures in printed.items():
        theirs = list(map(format, figures, (".1f", ".2f", ".2f")))
        mine = [NONE] * (2 + len(_COSTS))
        if ours[label] in agents.runs:
            choice, strict = (_across_seeds(agents, ours[label], measure) for measure in ("choice", "strict"))
            costs = [_figure(agents.mean_cost(ours[label], name, solved_only=True), n) for name, n in _COSTS.items()]
            mine = [choice, *costs, strict]
        rows.append([label, *theirs, *mine])
    head = ["Paper: choice", "Paper: seconds", "Paper: steps", "Choice", *map(str.capitalize, _COSTS), "Strict"]
    return Table(["Method", *head], rows)


def _across_seeds(comparison: Comparison, label: str, measure: str) -> str:
    mean, _, spread = comparison.accuracy(label, measure=measure)
    if len(comparison.runs[label]) > 1:
        return f"{mean:.1f} ± {spread:.1f}"
    return f"{mean:.1f}"


def _figure(number: float, places: int) -> str:
    return NONE if math.isnan(number) else f"{number:.{places}f}"


def _measure(runs: Sequence[Evaluation], measure: str, places: int = 1) -> str:
    return f"{fmean(run.measures[measure] for run in runs):.{places}f}"


def _spread(runs: Sequence[Evaluation], measure: str) -> str:
    """The mean, and with several seeds their standard deviation."""
    text = _measure(runs, measure)
    if len(runs) > 1:
        text += f" ± {stdev(run.measures[measure] for run in runs):.1f}"
    return text


def _mean(runs: Sequence[Evaluation], field: str, solved_only: bool, places: int) -> str:
    values = [getattr(result, field) for run in runs for result in run.results if result.strict or not solved_only]
    return NONE if None in values else f"{fmean(values or [0]):.{places}f}"
