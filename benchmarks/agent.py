"""Measure the shipped agents against their targets: python benchmarks/agent.py [--set val] [--ablations] [--save]

Times are CPU time on one thread, so a busy machine changes them little.
"""

import argparse
import json
import time
from dataclasses import replace
from statistics import fmean, stdev

import torch

import geokit
from geokit.display.charts import line_chart
from geokit.display.static_chart import sketch
from geokit.evaluation.run import cases_of
from geokit.evaluation.scoring import measures
from geokit.learning.agent import load_agent
from geokit.learning.config import ABLATIONS
from geokit.resources import resource
from geokit.tables import Table

SEEDS = ("dqn", "dqn-seed1", "dqn-seed2")
TRIES = range(1, 31)
COLUMNS = {"strict": 1, "of_exhaustive": 1, "choice": 1, "wrong": 1, "steps": 2, "tried": 1, "median_ms": 1}


def run(cases, **options):
    results = []
    for case in cases:
        began = time.process_time()
        (result,) = geokit.evaluate([case], **options).results
        results.append(replace(result, seconds=time.process_time() - began))
    return results


def agent(cases, model, beam, tries):
    return run(cases, strategy="dqn", model=model, beam=beam, tries=tries)


def within(results, tries):
    """What a lower cap would have given. These strategies stop at their first solution, so one run tells it all."""
    return [
        r if r.tried <= tries else replace(r, status="unsolved", value=None, strict=False, nearest=False)
        for r in results
    ]


def share(results, ceiling):
    """Of the problems that the ceiling gets right, the percentage that these do. Others earn no credit."""
    return round(100 * fmean(result.strict for result, best in zip(results, ceiling) if best.strict), 2)


def curve(runs):
    return [round(fmean(measures(within(results, tries))["strict"] for results in runs), 1) for tries in TRIES]


def cell(values, places):
    return f"{fmean(values):.{places}f}" + (f" ± {stdev(values):.{places}f}" if len(values) > 1 else "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="test:annotated")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--models", nargs="+", default=SEEDS, help="the agents of the main rows (default: three seeds)")
    parser.add_argument("--ablations", action="store_true", help="add the other rows of the paper's Table 4")
    parser.add_argument("--save", action="store_true", help="write data/agent-results.json and docs/agent-tries.svg")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    cases = cases_of(arguments.set, arguments.every)

    greedy = [agent(cases, model, 1, max(TRIES)) for model in arguments.models]
    runs = {
        "exhaustive": [run(cases)],
        "dqn, beam 1, 10 tries": [within(results, 10) for results in greedy],
        "dqn, beam 5, 100 tries": [agent(cases, model, 5, 100) for model in arguments.models],
    }
    if arguments.ablations:
        for name in ("reference", *ABLATIONS):
            for beam, tries in ((1, 10), (5, 100)):
                runs[f"{name}, beam {beam}, {tries} tries"] = [agent(cases, f"dqn-{name}", beam, tries)]
        runs["no agent (low-first), 100 tries"] = [run(cases, strategy="low-first")]
        runs["shortest"] = [run(cases, strategy="shortest")]
    ceiling = runs["exhaustive"][0]
    rows = {name: [measures(one) | {"of_exhaustive": share(one, ceiling)} for one in runs[name]] for name in runs}
    curves = {
        "dqn, beam 1": curve(greedy),
        "low-first": curve([run(cases, strategy="low-first", tries=max(TRIES))]),
        "random": curve([run(cases, strategy="random", tries=max(TRIES), seed=seed) for seed in range(3)]),
        "untrained network": curve([agent(cases, "untrained", 1, max(TRIES))]),
    }

    print(f"{len(cases)} problems of {arguments.set}; mean ± standard deviation over {', '.join(arguments.models)}\n")
    body = [[name, *(cell([one[c] for one in many], n) for c, n in COLUMNS.items())] for name, many in rows.items()]
    print(Table(["", *(column.replace("_", " ") for column in COLUMNS)], body), end="\n\n")
    shown = (1, 2, 3, 5, 10, 20, 30)
    body = [[name, *(f"{points[tries - 1]:.1f}" for tries in shown)] for name, points in curves.items()]
    print(Table(["strict, by tries", *map(str, shown)], body), end="\n\n")
    for model in arguments.models:
        print(f"{model} took {load_agent(model).card['metrics'][-1]['seconds'] / 60:.1f} CPU minutes to train")
    if arguments.save:
        saved = {"format": "geokit-agent-results", "version": 1, "set": arguments.set, "every": arguments.every}
        saved |= {"rows": rows, "tries": list(TRIES), "curves": curves}
        resource("data", "agent-results.json").write_text(json.dumps(saved) + "\n", encoding="utf-8")
        chart = line_chart(curves, TRIES, title=f"Solved on {arguments.set}", x_title="tries", y_title="strict, %")
        resource("docs", "agent-tries.svg").write_text(sketch(chart).svg, encoding="utf-8")


if __name__ == "__main__":
    main()
