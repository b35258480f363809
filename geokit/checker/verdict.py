"""What the checker answers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

# How far a proof could be checked, from the furthest to the least.
EXTENTS = {
    "figures": "each line was replayed, and measured on fresh figures that fit the givens",
    "diagram": "each line was replayed, and measured on fresh figures in the diagram's arrangement, which is trusted",
    "cited givens": "each line was replayed, and measured on fresh figures of only the givens that the proof cites, "
    "since none was found that fits them all exactly",
    "cited lines": "each line was replayed, and each rule measured on fresh figures of only the lines that it cites, "
    "since none was found that fits the cited givens exactly",
    "replay": "each line was replayed, but no figure was found that fits the givens exactly, so the rules are trusted",
    "counterexample": "its figure fits the givens, and the statement is false of that figure and of a fresh one",
}


@dataclass(frozen=True)
class Verdict:
    """True when the proof holds. Otherwise `why` says what is wrong with `line`, counted from 1 as it is printed.

    For a proof that holds, `extent` is a key of `EXTENTS`, and `notes` say what else could not be checked.
    """

    line: int | None = None
    why: str = ""
    extent: str = ""
    notes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return not self.why

    def __str__(self) -> str:
        if self.line is not None:
            return f"line {self.line}: {self.why}"
        if self.why or not self.extent:
            return self.why or "the proof holds"
        what = "refutation" if self.extent == "counterexample" else "proof"
        return "; ".join([f"the {what} holds: {EXTENTS[self.extent]}", *self.notes])

    def noting(self, notes: Iterable[str]) -> Verdict:
        return replace(self, notes=tuple(dict.fromkeys([*self.notes, *notes])))


def weakest(verdicts: list[Verdict]) -> Verdict:
    """Of several that hold, the one that was checked least far, with the notes of them all."""
    proofs = [verdict for verdict in verdicts if verdict.extent != "counterexample"]
    least = max(proofs or verdicts, key=lambda verdict: list(EXTENTS).index(verdict.extent))
    return least.noting(note for verdict in verdicts for note in verdict.notes)
