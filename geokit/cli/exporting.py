"""`geokit solve --export`: which file each solution goes to."""

import math
import os
import re
from collections.abc import Iterable
from pathlib import Path
from time import perf_counter

from geokit.cli.output import Inputs
from geokit.engine import clock
from geokit.export import suffix_of
from geokit.export.sheet import add_to_sheet
from geokit.solution import Solution
from geokit.spreadsheet import is_sheet

LONGEST_NAME = 60
NAME_BYTES = 200  # file systems allow 255, and a number, a figure's suffix and a draft's may be added
_UNSAFE = re.compile(r"[^\w-]+")  # an id must not pick the folder


class Exporter:
    """`{id}` in the pattern stands for the problem's id. A name that this run has used gets -2, -3 and so on.

    A sheet instead gets more rows, each as soon as it is known.
    """

    def __init__(self, pattern: Path, inputs: Iterable[str], seconds: float = math.inf) -> None:
        suffix_of(pattern)  # refuse before anything is solved
        self.pattern = str(pattern)
        self.seconds = seconds  # for each problem, solving included
        self.uses: dict[str, int] = {}
        self.sheets: dict[str, Path] = {}
        self.saved = 0
        self.inputs = Inputs(inputs)

    def save(self, solution: Solution) -> None:
        self.saved += 1
        name = _UNSAFE.sub("_", solution.id or str(self.saved))[:LONGEST_NAME]
        while name and len(os.fsencode(Path(self.pattern).name.replace("{id}", name))) > NAME_BYTES:
            name = name[:-1]
        path = first = Path(self.pattern.replace("{id}", name))
        key = str(first).lower()  # some file systems ignore case
        if key in self.sheets:
            add_to_sheet(solution, self.sheets[key])
            return
        while not is_sheet(path) and str(path).lower() in self.uses:
            self.uses[key] += 1
            path = first.with_stem(f"{first.stem}-{self.uses[key]}")
        self.uses[str(path).lower()] = 1
        if self.inputs.may_include(path):
            raise ValueError(f"--export would write over {path}, which is an input, or may be: choose another name")
        remaining = max(self.seconds - solution.seconds, 0) + clock.GRACE
        with clock.until(perf_counter() + remaining):  # a figure that takes longer is left out
            solution.save(path)
        if is_sheet(path):
            self.sheets[key] = path
