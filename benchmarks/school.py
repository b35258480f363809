"""Set the solver's proofs beside school solutions that were written before those proofs were seen.

    python benchmarks/school.py > pairs.md

The solutions are in data/school-solutions.jsonl. Those for FormalGeo7K need `geokit fetch formalgeo`. This only counts
lines: whether a method is as plain is for a reader to judge.
"""

import json
from pathlib import Path

import geokit
from geokit.evaluation.run import cases_of

SOLUTIONS = Path(__file__).parents[1] / "data" / "school-solutions.jsonl"
LONGEST = 1.5  # times the school solution's lines
PREAMBLE = """# School solutions, and the solver's

A line is a numbered statement with its reason, with any working beside or under it. The school solutions do not copy
out the givens, so the solver's givens are not counted either; nor is the sentence that repeats the answer.
"""


def question_of(problem: geokit.Problem) -> str:
    formal = "; ".join(filter(None, [*problem.text_cdl, *problem.image_cdl, problem.goal_cdl]))
    return "\n\n".join(filter(None, [problem.text, formal]))


def main() -> None:
    entries = [json.loads(line) for line in SOLUTIONS.read_text(encoding="utf-8").splitlines()]
    sources = {entry["source"] for entry in entries} - {"text"}
    problems = {(source, case.problem.id): case.problem for source in sources for case in cases_of(source)}
    short = 0
    print(PREAMBLE)
    for number, entry in enumerate(entries, 1):
        if entry["source"] == "text":
            problem = geokit.Problem(text=entry["text"])
        else:
            problem = problems[entry["source"], entry["id"]]
        solution = geokit.solve(problem, seconds=60)
        lines = sum(line.kind != "given" for line in solution.proof or ())
        short += solution.proof is not None and lines <= LONGEST * len(entry["lines"])
        print(f"## {number}. {entry['id']} ({entry['source']})\n\n{question_of(problem)}\n")
        print(f"School solution, {len(entry['lines'])} lines: {entry['method']}\n")
        print("".join(f"{i}. {line}\n" for i, line in enumerate(entry["lines"], 1)))
        print(f"The solver's, {lines} lines:\n\n```text\n{solution.for_students()}\n```\n")
    print(f"{short} of {len(entries)} have at most {LONGEST} times the school solution's lines.")


if __name__ == "__main__":
    main()
