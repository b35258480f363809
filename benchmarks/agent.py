"""Measure the agents and evolution against their targets: python benchmarks/agent.py [--set val] [--models NAME...]

The races are those of `make reproduce`. Times are CPU time on one thread. Choose on val, and only report on test.
"""

import argparse
import json
from statistics import fmean

import torch

import geokit
from geokit.datasets import deep
from geokit.display.charts import line_chart
from geokit.display.static_chart import sketch
from geokit.evaluation.comparison import compare
from geokit.learning.agent import load_agent
from geokit.learning.checkpoints import find_checkpoint
from geokit.reproduction import models, plan
from geokit.reproduction.first_steps import best_first_steps
from geokit.resources import resource
from geokit.tables import Table

SHIPPED = {name: name for name in models.shipped()}
SEEDS = range(3)
GREEDY, WIDE = "dqn, beam 1", "dqn, beam 5"
CURVE = range(1, 31)


def target(what, wanted, measured, is_met):
    return [what, wanted, measured, "met" if is_met else "MISSED"]


def race(problems, contenders, arguments, tries=plan.TRIES):
    seeds = range(max(len(SEEDS), len(arguments.models)))
    return compare(problems, contenders=contenders, seeds=seeds, tries=tries, every=arguments.every)


def on_chains(arguments):
    comparison = race("chains", plan.agents(arguments.models), arguments)
    print(f"chains\n{comparison.table([plan.FEW_TRIES])}\n")
    wide, greedy = comparison.accuracy(WIDE).mean, comparison.accuracy(GREEDY).mean
    tries = comparison.mean_tries(GREEDY)
    yield target("chains, 100 tries, the default beam", "≥ 97%", f"{wide:.1f}%", wide >= 97)
    yield target("the same, beam 1", "≥ 97% in ≤ 18", f"{greedy:.1f}% in {tries:.1f}", greedy >= 97 and tries <= 18)


def by_evolution(arguments):
    runs = [geokit.evaluate("chains", strategy="cer", seed=seed, every=arguments.every).measures for seed in SEEDS]
    solved, tries = (fmean(run[name] for run in runs) for name in ("strict", "tried"))
    yield target("chains, cer with its defaults", "≥ 90%", f"{solved:.1f}% in {tries:.0f}", solved >= 90)


def on_deep(arguments):
    contenders = plan.agents(arguments.models) | plan.baselines(SHIPPED)
    if arguments.ablations:
        contenders |= plan.ablations(SHIPPED)
    comparison = race(f"deep:{arguments.set}", contenders, arguments)
    print(f"deep:{arguments.set}\n{comparison.table([plan.FEW_TRIES])}\n")
    print(f"within {plan.FEW_TRIES} tries\n{comparison.by_category(deep.CATEGORIES, plan.FEW_TRIES)}\n")
    formalgeo = comparison.only(deep.SOURCES["formalgeo"])
    shares = {label: formalgeo.accuracy(label, plan.FEW_TRIES).mean for label in contenders}
    rival = max(plan.BASELINES, key=shares.get)
    lead = formalgeo.difference(GREEDY, rival, plan.FEW_TRIES)
    yield target("FormalGeo's deep problems, beam 1, 20 tries", "≥ 90%", f"{shares[GREEDY]:.1f}%", shares[GREEDY] >= 90)
    yield target(f"its lead on the best baseline, {rival}", "> 0", str(lead), lead.mean > 0)
    seconds = {label: len(comparison.ids) * comparison.mean_cost(label, "seconds") for label in contenders}
    for label in (GREEDY, WIDE):
        wanted = f"< low-first's {seconds['low-first']:.2f} s"
        is_met = seconds[label] < seconds["low-first"]
        yield target(f"time on the deep problems, {label}", wanted, f"{seconds[label]:.2f} s", is_met)


def first_step(arguments):
    problems = [problem.blind() for problem in geokit.load_builtin()[:: arguments.every]]
    share = 100 * fmean(map(fmean, best_first_steps(problems, arguments.models)))
    yield target("the top Q-value begins a shortest solution", "≥ 90%", f"{share:.1f}%", share >= 90)


def on_geometry3k(arguments):
    name = f"{arguments.set}:annotated"
    rivals = plan.baselines(SHIPPED)
    contenders = {GREEDY: plan.agents(arguments.models)[GREEDY]}
    contenders |= {label: rivals[label] for label in ("low-first", "random", "untrained")}
    comparison = race(name, contenders, arguments, max(CURVE))
    print(f"{name}\n{comparison.table([1, 2, 3, 5, 10, 20])}\n")
    ceiling = {result.id for result in geokit.evaluate(name, every=arguments.every).results if result.strict}
    runs = [run for run in comparison.records() if run["contender"] == GREEDY and run["id"] in ceiling]
    share = 100 * fmean(run["strict"] and run["tried"] <= 10 for run in runs)
    yield target(f"{name}, beam 1, 10 tries", "≥ 98% of exhaustive", f"{share:.1f}%", share >= 98)
    if arguments.save:
        save_curves(comparison, name, arguments.every)


def save_curves(comparison, name, every):
    curves = {label: [round(comparison.accuracy(label, n).mean, 1) for n in CURVE] for label in comparison.runs}
    saved = {"format": "geokit-agent-results", "version": 2, "set": name, "every": every}
    saved |= {"tries": list(CURVE), "curves": curves}
    resource("data", "agent-results.json").write_text(json.dumps(saved) + "\n", encoding="utf-8")
    chart = line_chart(curves, CURVE, title=f"Solved on {name}", x_title="tries", y_title="strict, %")
    resource("docs", "agent-tries.svg").write_text(sketch(chart).svg, encoding="utf-8")


def training(arguments):
    """As each checkpoint records it. Its memory is not recorded."""
    minutes = max(load_agent(model).card["metrics"][-1]["seconds"] for model in arguments.models) / 60
    megabytes = max(find_checkpoint(model).stat().st_size for model in arguments.models) / 1e6
    yield target("training one agent, CPU time", "≤ 60 minutes", f"{minutes:.1f} minutes", minutes <= 60)
    yield target("one agent, stored", "< 5 MB", f"{megabytes:.2f} MB", megabytes < 5)


PARTS = {
    "chains": on_chains,
    "cer": by_evolution,
    "deep": on_deep,
    "first-step": first_step,
    "geometry3k": on_geometry3k,
    "training": training,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="test", choices=deep.SPLITS, type=lambda name: name.removesuffix(":annotated"))
    parser.add_argument("--every", type=int, default=1)
    agents = models.seeds_of("dqn", SHIPPED)
    parser.add_argument("--models", nargs="+", default=agents, help="names or checkpoints (default: the three seeds)")
    parser.add_argument("--only", nargs="+", default=PARTS, choices=PARTS, help="these targets alone")
    parser.add_argument("--ablations", action="store_true", help="add the ablated agents to the race on the deep set")
    parser.add_argument("--save", action="store_true", help="write data/agent-results.json and docs/agent-tries.svg")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    rows = [row for part in arguments.only for row in PARTS[part](arguments)]
    print(f"means over {', '.join(arguments.models)}")
    print(Table(["", "Target", "Measured", ""], rows))


if __name__ == "__main__":
    main()
