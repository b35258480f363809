"""The papers' tables, with our rows beside the published ones. Each function takes the `Results` of a reproduction."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, stdev

from geokit.datasets.geometry3k import CATEGORIES
from geokit.evaluation import Evaluation
from geokit.evaluation.comparison import Estimate, cap_heading
from geokit.reproduction import published
from geokit.reproduction.models import ABLATED
from geokit.reproduction.runs import BEAMS, DATA, Results
from geokit.tables import Table

__all__ = [
    "accuracy",
    "differences",
    "evolution_1",
    "evolution_2",
    "evolution_3",
    "geodrl_2",
    "geodrl_3",
    "geodrl_4",
    "provenance",
]

NONE = "–"
# What a part adds: a contender of the comparison, and the one that lacks that part.
PARTS = {
    "The cGAN, over theorem frequencies": ("gan", "frequencies, no evolution"),
    "The cGAN, over random starts": ("cer", "cer, random starts"),
    "Evolution, over its first population": ("cer", "gan"),
    "Counterfactual, over uniform mutation": ("cer", "cer, uniform mutation"),
    "Our fitness, over Eq. 3": ("cer", "cer, printed fitness"),
    "Sampling, over Eq. 1's arg max": ("cer", "cer, arg max"),
    "`cer`, over `dqn` with beam 1": ("cer", "dqn, beam 1"),
    "`cer`, over `low-first`": ("cer", "low-first"),
}


def accuracy(results: Results) -> Table:
    """Our three measures side by side, for each kind of input."""
    rows = []
    for inputs, name in DATA[results.about["data"]].items():
        for strategy, run in {"exhaustive": "exhaustive", "dqn": "dqn-beam5", "gan": "gan", "cer": "cer"}.items():
            if runs := results.seeds_of(f"{inputs}-{run}"):
                scores = [_spread(runs, measure) for measure in ("strict", "choice", "wrong")]
                costs = [_measure(runs, "steps", 2), _measure(runs, "no_step", 0), _measure(runs, "tried")]
                times = [_measure(runs, "median_ms"), _measure(runs, "max_ms", 0)]
                rows.append([f"`{name}`", f"`{strategy}`", *scores, *costs, *times])
    head = ["Inputs", "Strategy", "Strict", "Choice", "Wrong", "Steps", "No step", "Tries", "Median ms", "Most ms"]
    return Table(head, rows, labels=2)


def geodrl_2(results: Results) -> Table:
    ours = {
        "`exhaustive`, from the pictures": "image-exhaustive",
        "`dqn`": "pgdp-dqn-beam5",
        "`exhaustive`": "pgdp-exhaustive",
        "`dqn` (GT)": "annotated-dqn-beam5",
        "`exhaustive` (GT)": "annotated-exhaustive",
    }
    return _by_category(results, published.GEODRL_2, ours)


def geodrl_3(results: Results) -> Table:
    ours = {
        "Inter-GPS, low-first": "annotated-low-first",
        "GeoDRL, beam 1": "annotated-dqn-beam1",
        "GeoDRL, beam 5": "annotated-dqn-beam5",
        "`exhaustive`": "annotated-exhaustive",
        "`shortest`": "annotated-shortest",
    }
    return _efficiency(results, published.GEODRL_3, ours)


def geodrl_4(results: Results) -> Table:
    ours = {f"{row}, beam {beam}": f"annotated-{model}-beam{beam}" for row, model in ABLATED.items() for beam in BEAMS}
    return _efficiency(results, published.GEODRL_4, ours | {"No agent": "annotated-low-first"})


_EVOLUTION_ROWS = {
    "`low-first`": "pgdp-low-first",
    "`gan`, then `low-first`": "pgdp-gan-fallback",
    "`cer`, then `low-first`": "pgdp-cer-fallback",
    "`gan` alone": "pgdp-gan",
    "`cer` alone": "pgdp-cer",
}


def evolution_1(results: Results) -> Table:
    return _by_category(results, published.EVOLUTION_1, _EVOLUTION_ROWS)


def evolution_2(results: Results) -> Table:
    """The paper's steps include useless ones, so they are our tries."""
    rows = [
        ["published", label, score, NONE, *(f"{figure:.2f}" for figure in figures)]
        for label, (score, *figures) in published.EVOLUTION_2.items()
    ]
    for label, name in _EVOLUTION_ROWS.items():
        runs = results.seeds_of(name)
        tries = [f"{_mean(runs, 'tried', solved):.2f}" for solved in (False, True)]
        seconds = [f"{_mean(runs, 'seconds', solved):.3f}" for solved in (False, True)]
        rows.append(["ours", label, _spread(runs, "choice"), _spread(runs, "strict"), *tries, *seconds])
    head = ["Source", "Method", "Choice", "Strict", "Tries, all", "Tries, solved", "Seconds, all", "Seconds, solved"]
    return Table(head, rows, labels=2)


def evolution_3(results: Results) -> Table:
    gan = results.about["models"]["gan"]
    rows = [["published", label, *costs] for label, costs in published.EVOLUTION_3.items()]
    for strategy in ("gan", "cer"):
        seconds = _mean(results.seeds_of(f"pgdp-{strategy}-fallback"), "seconds", solved_only=False)
        costs = [f"{gan['expert_seconds']:.0f} s", f"{gan['cpu_seconds']:.0f} s", f"{seconds:.3f} s"]
        rows.append(["ours", f"`{strategy}`, then `low-first`", *costs])
    return Table(["Source", "Method", "Expert sequences", "Training", "Solving one problem"], rows, labels=2)


def differences(results: Results, inputs: str = "annotated", budgets: Sequence[int] = (3, 10, 30, 100)) -> Table:
    """Points of strict accuracy that each part adds. Bold where the 95% interval leaves out zero."""
    comparison = results.comparisons[f"{inputs}-comparison"]
    columns = [*budgets, comparison.settings["tries"]]
    rows = []
    for part, pair in PARTS.items():
        gains = [comparison.difference(*pair, tries) for tries in columns]
        rows.append([part, *map(_bold_if_clear, gains)])
    return Table(["Tries", *map(cap_heading, columns)], rows)


def _bold_if_clear(gain: Estimate) -> str:
    return f"**{gain}**" if abs(gain.mean) > gain.margin else str(gain)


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


def _efficiency(results: Results, printed: Mapping[str, Sequence[float]], ours: Mapping[str, str]) -> Table:
    rows = []
    for label in dict.fromkeys([*printed, *ours]):
        theirs = [NONE] * 3
        if label in printed:
            theirs = list(map(format, printed[label], (".1f", ".2f", ".2f")))
        mine = [NONE] * 5
        if label in ours:
            runs = results.seeds_of(ours[label])
            mine = [
                _spread(runs, "choice"),
                f"{_mean(runs, 'seconds', solved_only=True):.3f}",
                _measure(runs, "steps", 2),
                _measure(runs, "tried"),
                _spread(runs, "strict"),
            ]
        rows.append([label, *theirs, *mine])
    head = ["Paper: choice", "seconds", "steps", "Ours: choice", "seconds", "steps", "tries", "strict"]
    return Table(["Method", *head], rows)


def _measure(runs: Sequence[Evaluation], measure: str, places: int = 1) -> str:
    return f"{fmean(run.measures[measure] for run in runs):.{places}f}"


def _spread(runs: Sequence[Evaluation], measure: str) -> str:
    """The mean, and with several seeds their standard deviation."""
    text = _measure(runs, measure)
    if len(runs) > 1:
        text += f" ± {stdev(run.measures[measure] for run in runs):.1f}"
    return text


def _mean(runs: Sequence[Evaluation], field: str, solved_only: bool) -> float:
    results = (result for run in runs for result in run.results)
    return fmean([getattr(result, field) for result in results if result.strict or not solved_only] or [0])
