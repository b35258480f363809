"""The page that a reproduction ends in. For the test split it is docs/results.md."""

from geokit.reproduction import plan, races, tables
from geokit.reproduction.runs import DATA, Results
from geokit.theorems import THEOREMS

__all__ = ["report"]

PAGE = """\
# Results

<!-- Written by `make reproduce` from the per-problem results. The words are in geokit/reproduction/page.py. -->

{opening}

## Accuracy

The default strategy, which has no cap on tries. It is the ceiling for the searches below.

{accuracy}

- **Strict**: solved, nearest to the key among the choices, and within 1% of it or equal once rounded as it is.
  **Choice** is the papers' measure: the nearest choice, plus a quarter of the unanswered. **Wrong**: answered, and
  not strict. All are in percent.
- **Steps** are the theorems in a proof, and **tries** every match of a theorem against a state, useless ones and cache
  hits included. Both are means over the strict solutions, of which **no step** needed no theorem.
- `annotated` is the data set's labelled literals, with the GeoDRL authors' corrections. `text` is our reading of the
  English with IMP-Geometry3K's diagram labels, `pgdp` the same with PGDPNet's output, and `image` our reading of both.
{notes}
By the choice measure and kind of problem. Some kinds are small: {sizes}.

{accuracy_by_kind}

## Where the choice of theorem matters

In a race, every strategy starts from the same state with an empty cache, and stops at its first solution or at the cap.
They take turns on each problem, in one process. The columns headed by a cap are strict accuracy with its 95% interval: the
problem is the unit, and its seeds are averaged first. For `dqn` a seed is a training of its own, and for the others it
changes the draws. `untrained` is beam 1 under random weights, and `predicted` is Inter-GPS's baseline.
The default beam 5 makes the tries of beam 1 until it has a solution; `as printed` is [the paper's order](geodrl.md#beam-search).

**Mean tries** are over the solved problems. The rest are over all problems, under the highest cap: **fresh** tries were no
cache hits, **work** is the conclusions that the engine weighed, and **passes** are the inputs that a network read.
**Total seconds** are CPU time, the network's included, without the reading and the writing up that all strategies share.

### The deep set

{deep_set}

{deep_race}

By source and depth, within {FEW_TRIES} tries:

{deep_by_kind}

Within {TRIES} tries:

{deep_by_kind_ample}

### Chains

Generated problems that took five theorems when they were made.

{chains}

With no cap on tries, as `geokit.solve` runs it. The interval is over seeds.

{chains_uncapped}

### Ablations on the deep set

These agents share a smaller training budget than `dqn`, listed at the end, and their beam 5 is as printed.
Each change is from the whole method at {FEW_TRIES} tries, in points. The interval over problems is paired, and takes these
agents as given. The interval over seeds (Student's t) takes these problems as given. Trust a gap that is bold in both.

{ablations}

### Training options

{options_set}

{training_options}

### The first step

How often the top Q-value begins a shortest solution, on the built-in problems that need a theorem.

{first_steps}

### Where to add a point

The shipped [rankings of auxiliary points](proving.md#rankings), on the statements that a chase alone does not prove, at
equal CPU time. Points are all those added, over the statements that both the ranking and the heuristic prove.

{rankings}

## Every strategy at equal tries

The same race on `{annotated}`, where most problems need one theorem or none. `dqn` is the default agent alone.

{comparison}

What each part adds, in points. These are paired by problem, so a gap can be clear where the intervals above overlap.
Bold marks an interval that leaves out zero, with no correction for the number of comparisons.

{differences}

{findings}

## GeoDRL

Each of our rows has at most {TRIES} tries. In the papers' six tables, ± is the standard deviation over seeds.

### Table 2: accuracy by kind of problem

Choice measure, and beam 5. GT is `{annotated}`. Our other rows are on `{pgdp}`.

{geodrl_2}

### Table 3: time and steps

A race on `{annotated}`; means over the solved problems. The paper's **steps** are the theorems applied on the way to a
solution, redundant ones included, and not those on a beam's other branches. Ours are counted in the same way. **Proof** is
how many of them the goal rests on, and **tried** has the other branches too.

{geodrl_3}

### Table 4: ablations

The same race. Here each row has one seed, so read small gaps as chance: [the deep set](#ablations-on-the-deep-set) has
intervals.

{geodrl_4}

## Counterfactual evolutionary reasoning

Each of our rows is on `{pgdp}`, with at most {AMPLE:,} tries and {SECONDS} s, fallback included. `cer-printed` is the
paper's method with none of our changes.

### Table 1: accuracy by kind of problem

Choice measure.

{evolution_1}

### Table 2: steps and time

The paper's steps include useless ones, so they stand under tries. Its count seems to leave out evolution's own trials, and
ours has them all. Fresh tries, work and passes are means over all problems.

{evolution_2}

### Table 3: training and solving time

The paper gives both 1,602 s here and 45.76 s in its Table 2 for one problem. Our first two columns are CPU time.

{evolution_3}

## Where our settings differ

| Subject | The papers | Here |
| --- | --- | --- |
| Engine | Inter-GPS's, with 17 theorems (evolution) or extended to 24 (GeoDRL) | our own, with {theorems}. `low-first` learns nothing, so **whatever it gains on the published `low-first` is the engine's and the parser's** |
| Steps | every theorem applied | the same in the papers' tables. Algebra and definitions are free, and one of our actions may do the work of several of theirs |
| Time | their hardware and their engines | the hardware below. The ratios compare whole systems, not search methods |
| English | each paper's own parser | our grammar |
| Diagrams | PGDPNet (GeoDRL), Inter-GPS's parser (evolution) | PGDPNet's released output for both, which favours us against the evolution paper |
| Q-network | 44 million parameters, 50,000 steps on the train split | {parameters:,} parameters, and the training listed below |
| Time penalty | seconds, and a formula that rewards slow steps | a count of work, and the formula that the text intends |
| Evolution's test | 100 consecutive problems | the whole split |
| Evolution's limit | 100 steps for the final sequence and its fallback; evolution's own trials seem not to be counted | one budget for every row, with every trial counted |
| Intervention and fitness | arg max; Eq. 3 | the same in `cer-printed`; `cer` has [our changes](evolution.md) |

Geometry3K repeats diagrams: 172 of its 601 test images are also in the train split, on which ours and the published
systems were trained. [A few of the deep problems](formats.md#the-deep-sets) restate one of that split too.
The published rows leave out the papers' weaker neural baselines.

## How this was made

{provenance}

```sh
geokit fetch
geokit fetch formalgeo          # without it, the deep set is Geometry3K's part alone
geokit fetch jgex               # without it, points are ranked on generated figures alone
make reproduce                  # this page, results/ and the executed notebook in runs/
make reproduce JOBS=4           # or CLUSTER=ADDRESS for Dask; a stopped run carries on
make reproduce RETRAIN=True     # first train every agent and cGAN again, the ablations too
make reproduce IMAGES=True      # also read the pictures, which is slow
```

Each run's per-problem results are in `results/`. `geokit.reproduction.Results.load("results")` reads them, and
`to_pandas()` on that gives one data frame.
"""  # noqa: E501

UNEQUAL = (
    "**An earlier geokit made these runs, and their budgets are not those stated below**: beam 1 had 10 tries, and "
    "`gan` and `cer` no cap. Its Tables 3 and 4 are from separate runs, timed by the clock, reading included."
)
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
        **{name: getattr(races, name)(results) for name in races.__all__},
        **{name: getattr(plan, name) for name in ("FEW_TRIES", "TRIES", "AMPLE", "SECONDS")},
        **DATA[about["data"]],
        deep_set=_deep_set(results),
        options_set=_options_set(results),
        opening=OPENINGS[about["data"]],
        notes=_notes(results),
        sizes=", ".join(small) or "none is known",
        theorems=len(THEOREMS),
        parameters=about["models"]["dqn"]["parameters"],
        comparison=results.comparisons["annotated-comparison"].table(),
        findings=_findings(results),
    )


def _notes(results: Results) -> str:
    notes = "".join(f"- **Skipped.** {note}\n" for note in results.about["skipped"])
    if not results.about["equal_budgets"]:
        notes += f"- {UNEQUAL}\n"
    if results.about["earlier"]:
        notes += "- The `image` row is kept from an earlier run with `IMAGES=True`.\n"
    seconds, cpu = tables.total_times(results.about["runs"].values())
    if seconds > SHARED_MACHINE * cpu:
        notes += f"- The machine was shared: on average, times here are {seconds / cpu:.1f} times the CPU time.\n"
    return notes


def _deep_set(results: Results) -> str:
    if results.about["data"] == "practice" or "deep-comparison" not in results.comparisons:
        return "In a practice run, a few generated problems of three steps stand in for it."
    comparison = results.comparisons["deep-comparison"]
    return (
        f"`{comparison.settings['problems']}`: {len(comparison.ids)} problems that need three theorems or more "
        "([how they were chosen](formats.md#the-deep-sets)).\n"
        "`exhaustive` solved them all when the set was frozen, so each accuracy is a share of what it solves."
    )


def _options_set(results: Results) -> str:
    record = results.training_options
    if not record:
        return "No record of them is beside these results: `python benchmarks/training_options.py` makes one."
    return (
        f"On `{record['validation']}`, within {record['tries']} tries, with 95% intervals over the seeds of training.\n"
        "All take the same gradient steps. The options are added to `plain`, which is Algorithm 1 with votes and with\n"
        "four moves to a step."
    )


def _findings(results: Results) -> str:
    lines = []
    for part, *gains in tables.differences(results).rows:
        if not any("**" in gain for gain in gains):
            lines.append(f"- {part}: no difference can be seen at any of these caps.")
    return "\n".join(lines) or "Each of these differences is clear at one cap or more."
