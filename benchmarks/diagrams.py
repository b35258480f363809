"""The diagram parser on a Geometry3K split: precision and recall against IMP-Geometry3K, scores, time and memory.

    python benchmarks/diagrams.py [--split val] [--every 1]

One pass gives everything. Precision and recall are over the images that are not also in the train split.
Times are CPU time on one thread, which other programs hardly disturb.
"""

import argparse
import re
import time
from collections import Counter
from statistics import median

import cv2
import psutil
import torch

import geokit
from geokit.datasets.geometry3k import data_folder, load_cases
from geokit.evaluation import matches_key, nearest_is_key
from geokit.parsing.image import DiagramParse, parse_image
from geokit.parsing.image.training.examples import imp_labels
from geokit.parsing.image.training.truth import NAME, Facts, ImpFact, match_points
from geokit.picturing import weighed, with_picture
from geokit.problem import Problem, ProblemError


def labelled_facts(forms: dict) -> set[ImpFact]:
    points = {("point", name) for name in forms["point_positions"]}
    segments = {("segment", frozenset(re.findall(NAME, line))) for line in forms["line_instances"]}
    return points | segments | Facts(forms).of(forms["diagram_logic_forms"])


def parsed_facts(parse: DiagramParse, forms: dict) -> set[ImpFact]:
    """What was read, with each point under the name of the labelled point in its place."""
    problem = parse.problem
    theirs = dict(zip(problem.points, match_points(parse.stages, forms)))
    literals = [
        re.sub(rf"(?<=[( ]){NAME}(?=[,)])", lambda m: theirs.get(m[0], m[0]), text) for text in problem.literals
    ]
    segments = {("segment", frozenset((theirs[a], theirs[b]))) for a, b in problem.segments}
    return {("point", name) for name in theirs.values()} | segments | Facts(forms).of(literals)


def answer(problem: Problem, parse: DiagramParse) -> float | None:
    """What `geokit.solve` gives, without reading the picture again."""

    def solve(reading: DiagramParse) -> geokit.Solution:
        return geokit.solve(with_picture(problem, reading), seconds=30, polish=False)

    return weighed(solve(parse), parse, solve).value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--split", default="val")
    parser.add_argument("--every", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    labels = imp_labels(data_folder())
    trained_on = {hash(path.read_bytes()) for path in data_folder().glob("train/*/img_diagram.png")}
    found, wanted, agreed = Counter(), Counter(), Counter()
    scores = {group: Counter() for group in ("all", "unseen", "Area")}
    seconds = []
    megabytes = 0.0
    for case in load_cases(args.split, "image", every=args.every):
        problem = case.problem
        forms = labels[problem.id]
        began = time.process_time()
        try:
            parse = parse_image(problem.image, text=problem.text)
        except ProblemError:
            parse = None
        seconds.append(time.process_time() - began)
        megabytes = max(megabytes, psutil.Process().memory_info().rss / 2**20)
        unseen = hash(problem.image.read_bytes()) not in trained_on
        groups = ["all"]
        if "Area" in case.categories:
            groups.append("Area")
        if unseen:
            groups.append("unseen")
            ours = parsed_facts(parse, forms) if parse else set()
            theirs = labelled_facts(forms)
            for counter, facts in ((found, ours), (wanted, theirs), (agreed, ours & theirs)):
                counter.update(fact[0] for fact in facts)
        value = answer(problem, parse) if parse else None
        strict = value is not None and matches_key(problem, value, whole_units=case.whole_units)
        choice = 0.25 if value is None else nearest_is_key(problem, value)
        for group in groups:
            scores[group].update(n=1, strict=strict, choice=choice, wrong=value is not None and not strict)

    print(f"{'kind':14} {'labelled':>8} {'precision':>9} {'recall':>7}")
    for kind, count in wanted.most_common():
        print(f"{kind:14} {count:8} {100 * agreed[kind] / max(found[kind], 1):9.1f} {100 * agreed[kind] / count:7.1f}")
    for group, score in scores.items():
        shares = (f"{name} {100 * score[name] / max(score['n'], 1):.1f}" for name in ("strict", "choice", "wrong"))
        print(f"{group} ({score['n']} problems):", ", ".join(shares))
    first, *rest = seconds
    print(f"seconds a diagram: first {first:.2f}, median {median(seconds):.2f}, slowest later {max([0, *rest]):.2f}")
    print(f"memory, the most after any diagram: {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
