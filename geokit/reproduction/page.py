"""The page that a reproduction ends in. For the test split it is docs/results.md."""

from geokit.reproduction import tables
from geokit.reproduction.runs import DATA, Results
from geokit.theorems import THEOREMS

__all__ = ["report"]

PAGE = """\
# Results

<!-- Written by `make reproduce` from the per-problem results. The words are in geokit/reproduction/page.py. -->

{opening}

## Accuracy

{accuracy}

- **Strict**: solved, nearest to the key among the choices, and within 1% of it or equal once rounded as it is.
  **Choice** is the papers' measure: the nearest choice, plus a quarter of the unanswered. **Wrong**: answered, and
  not strict. All are in percent.
- **Steps** are the theorems in a proof, and **tries** every match of a theorem against a state, useless ones and cache
  hits included. Both are means over the strict solutions, of which **no step** needed no theorem.
- `annotated` is the data set's labelled literals, with the GeoDRL authors' corrections. `text` is our reading of the
  English with IMP-Geometry3K's diagram labels, `pgdp` the same with PGDPNet's output, and `image` our reading of both.
- `dqn` has beam 5 and at most 100 tries. In this table and the papers' six, ± is the standard deviation over seeds.
{notes}
## Every strategy at equal tries

Strict accuracy on `{annotated}` under a cap on tries, with 95% intervals. The problem is the unit, and its {seeds}
seeds are averaged first. A seed changes the draws, not the weights. Mean tries are to the first solution.

{comparison}

What each part adds, in points. These are paired by problem, so a gap can be clear where the intervals above overlap.
Bold marks an interval that leaves out zero, with no correction for the number of comparisons.

{differences}

{findings}

The same on `{pgdp}` with `--fallback low-first`, by the choice measure, which is the nearest to the evolution
paper's setting. The fallback shares the cap, so it runs only after a strategy that gives up with tries to spare.
Table 1 below has `cer` with no cap.

{parsed_comparison}

## GeoDRL

### Table 2: accuracy by kind of problem

Choice measure. GT is `{annotated}`. Our other rows are on `{pgdp}`, unless they say otherwise.
Some kinds are small: {sizes}.

{geodrl_2}

### Table 3: time and steps

On `{annotated}`; means over the solved problems. Our beam 1 has at most 10 tries, and our beam 5 at most 100.

{geodrl_3}

### Table 4: ablations

Our four models share one training budget, shorter than that of the agent in Table 3, and have one seed each.
Read gaps no larger than Table 3's spread over seeds as chance.

{geodrl_4}

## Counterfactual evolutionary reasoning

### Table 1: accuracy by kind of problem

Choice measure. Ours are on `{pgdp}`.

{evolution_1}

### Table 2: steps and time

The paper's steps include useless ones, so they stand under tries.

{evolution_2}

### Table 3: training and solving time

The paper gives both 1,602 s here and 45.76 s in its Table 2 for one problem. Our first two columns are CPU time.

{evolution_3}

## Where our settings differ

| Subject | The papers | Here |
| --- | --- | --- |
| Engine | Inter-GPS's, with 17 theorems (evolution) or extended to 24 (GeoDRL) | our own, with {theorems}. **Most of the gain in accuracy is the engine's and the parser's**: `low-first` learns nothing, and shows it |
| Steps | every theorem applied | the theorems that the proof uses. Algebra and definitions are free, and one of our actions may do the work of several of theirs |
| Time | their hardware and their engines | the hardware below. The ratios compare whole systems, not search methods |
| English | each paper's own parser | our grammar |
| Diagrams | PGDPNet (GeoDRL), Inter-GPS's parser (evolution) | PGDPNet's released output for both, which favours us against the evolution paper |
| Q-network | 44 million parameters, 50,000 steps on the train split | {parameters:,} parameters, and the training listed below |
| Time penalty | seconds, and a formula that rewards slow steps | a count of work, and the formula that the text intends |
| Evolution's test | 100 consecutive problems | the whole split |
| Evolution's limit | 100 steps for the final sequence and its fallback; evolution's own trials seem not to be counted | 20 sequences for at most 50 generations and 30 s, every trial counted; then 100 tries of `low-first` |
| Intervention and fitness | arg max; Eq. 3 | sampling; solving comes first. The comparison above has the printed forms too |

Geometry3K repeats diagrams: 172 of its 601 test images are also in the train split, on which ours and the published
systems were trained. The published rows leave out the papers' weaker neural baselines.

## How this was made

{provenance}

```sh
geokit fetch
make reproduce                  # this page, results/ and the executed notebook in runs/
make reproduce JOBS=4           # or CLUSTER=ADDRESS for Dask; a stopped run carries on
make reproduce RETRAIN=True     # first train every model again, the ablations too
make reproduce IMAGES=True      # also read the pictures, which is slow
```

Each run's per-problem results are in `results/`. `geokit.reproduction.Results.load("results")` reads them.
"""  # noqa: E501

SMALL_KIND = 60  # problems
SHARED_MACHINE = 1.2  # wall-clock time over CPU time
OPENINGS = {
    "test": "On the test split of Geometry3K (Lu et al., 2021), beside what the two papers publish.",
    "val": "On Geometry3K's val split. **The published rows are for the test split, whose labels are cleaner.**",
    "practice": "On built-in and generated problems. **The published rows are for Geometry3K, and can't be compared.**",
}


def report(results: Results) -> str:
    """The results as a page of Markdown."""
    about = results.about
    kinds = results.evaluations["annotated-exhaustive"].by_category
    small = [f"{name} has {kind['n']}" for name, kind in kinds.items() if kind["n"] < SMALL_KIND]
    return PAGE.format(
        **{name: getattr(tables, name)(results) for name in tables.__all__},
        **DATA[about["data"]],
        opening=OPENINGS[about["data"]],
        notes=_notes(results),
        sizes=", ".join(small) or "none is known",
        seeds=about["seeds"],
        theorems=len(THEOREMS),
        parameters=about["models"]["dqn"]["parameters"],
        comparison=results.comparisons["annotated-comparison"].table(),
        findings=_findings(results),
        parsed_comparison=results.comparisons["pgdp-comparison"].table(measure="choice"),
    )


def _notes(results: Results) -> str:
    notes = ""
    if results.about["earlier"]:
        notes += "- The `image` row is kept from an earlier run with `IMAGES=True`.\n"
    seconds, cpu = tables.total_times(results.about["runs"].values())
    if seconds > SHARED_MACHINE * cpu:
        notes += f"- The machine was shared: on average, times here are {seconds / cpu:.1f} times the CPU time.\n"
    return notes


def _findings(results: Results) -> str:
    def solved(strategy: str) -> set[str | None]:
        return {one.id for one in results.evaluations[f"annotated-{strategy}"].results if one.strict}

    def share(strategy: str) -> str:
        ceiling = solved("exhaustive")
        return f"{len(solved(strategy) & ceiling) / max(len(ceiling), 1):.1%}"

    text = ""
    for part, *gains in tables.differences(results).rows:
        if not any("**" in gain for gain in gains):
            text += f"{part}: no difference can be seen at any of these caps.\n"
    shares = f"`cer` gets {share('cer')} of what `exhaustive` gets right, and `gan` {share('gan')}"
    return f"{text}With no cap and seed 0, {shares}."
