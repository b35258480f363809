"""`geokit solve --export`: which file each solution goes to."""

import re
from collections.abc import Iterable
from pathlib import Path

from geokit.export import suffix_of
from geokit.solution import Solution


class Exporter:
    """`{id}` in the pattern stands for the problem's id. A name that this run has used gets -2, -3 and so on."""

    def __init__(self, pattern: Path, inputs: Iterable[str]) -> None:
        suffix_of(pattern)  # refuse before anything is solved
        self.pattern = str(pattern)
        self.uses: dict[str, int] = {}
        self.saved = 0
        given = [Path(path) for path in inputs]
        self.inputs = {file.resolve() for path in given for file in (path.rglob("*") if path.is_dir() else [path])}

    def save(self, solution: Solution) -> None:
        self.saved += 1
        name = re.sub(r"[^\w-]+", "_", solution.id or str(self.saved))[:60]  # an id must not pick the folder
        path = first = Path(self.pattern.replace("{id}", name))
        while (key := str(path).lower()) in self.uses:  # some file systems ignore case
            self.uses[str(first).lower()] += 1
            path = first.with_stem(f"{first.stem}-{self.uses[str(first).lower()]}")
        self.uses[key] = 1
        if path.resolve() in self.inputs:
            raise ValueError(f"--export would write over {path}, which is an input: choose another name")
        solution.save(path)
