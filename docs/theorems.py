"""Write docs/theorems.md from the code: python docs/theorems.py"""

import inspect
from pathlib import Path

from geokit.engine import Theorem
from geokit.engine.definitions import ARRANGEMENT, MEANINGS
from geokit.theorems import THEOREMS

PAGE = Path(__file__).with_suffix(".md")
PUBLISHED = 24  # the first actions are GeoDRL's

INTRODUCTION = f"""# Theorems

<!-- Written by docs/theorems.py. Edit the theorems, and run it again. -->

A theorem is one action of a search: it applies all of its rules, wherever they match. A line of a [proof](proofs.md)
cites a rule. There are {len(THEOREMS)} theorems, with {sum(len(t.rules) for t in THEOREMS.values())} rules. The first \
{PUBLISHED} are GeoDRL's actions.

`geokit.THEOREMS` holds them by name, and `--theorems` and `--without` take those names. `exhaustive` and `low-first`
try the cheapest first. Those that [chase](proving.md#chasing) need an exact model."""


def description(theorem: Theorem) -> str:
    rules = "\n".join(f"- {rule.reason}" for rule in theorem.rules)
    return f"**{theorem.title}.** {theorem.statement}\n\n{rules}"


def section(theorem: Theorem) -> str:
    modules = dict.fromkeys(inspect.unwrap(rule.match).__module__.replace(".", "/") for rule in theorem.rules)
    sources = ", ".join(f"[{module}.py](../{module}.py)" for module in modules)
    return f"### {theorem.name}\n\n{description(theorem)}\n\nSource: {sources}"


def page() -> str:
    table = ["| | Name | Theorem | Cost | Rules |", "| ---: | --- | --- | ---: | ---: |"]
    for number, theorem in enumerate(THEOREMS.values(), 1):
        link = f"[`{theorem.name}`](#{theorem.name})"
        table.append(f"| {number} | {link} | {theorem.title} | {theorem.cost} | {len(theorem.rules)} |")
    free = "## What costs no action\n\nThese are applied at the start, and again when a theorem gives them more to do."
    definitions = [description(ARRANGEMENT), description(MEANINGS)]
    actions = ["## The actions", *map(section, THEOREMS.values())]
    return "\n\n".join([INTRODUCTION, "\n".join(table), free, *definitions, *actions]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
