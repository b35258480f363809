"""A syllabus says which rules a proof may cite: those up to a level, and then some more or fewer by name."""

from __future__ import annotations

import re
import tomllib
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from geokit.engine import Conclusions, Equation, Proof, ProofLine, State, Theorem
from geokit.engine.chasing import CHASES
from geokit.engine.levels import Level, level_of
from geokit.engine.operators import TRIGONOMETRY as FUNCTIONS
from geokit.engine.statements import Operation, Statement, Value
from geokit.engine.theorem import Matcher, Rule
from geokit.resources import resource
from geokit.storage import SYLLABUS
from geokit.theorems import THEOREMS
from geokit.theorems.chasing import auxiliary

Source: TypeAlias = "Syllabus | str | Path"  # a string is a preset's name, or a file's
Prove = Callable[[list[Theorem]], Proof | None]  # a proof that keeps to these theorems, if one is found

PRESETS = {path.stem: path for path in sorted(resource("data", "syllabuses").glob("*.toml"))}
LEVELS = {str(level): level for level in Level}
KEYS = ("name", "level", "allow", "forbid")  # of a file, beside its version

TRIGONOMETRY = "trigonometry"
TRIGONOMETRIC_THEOREMS = ("trigonometric_ratios", "law_of_sines", "law_of_cosines")
# Other rules use a sine or a cosine only for some figures, and lose just those conclusions.
TRIGONOMETRIC_RULES = frozenset(
    [
        *(rule.reason for name in TRIGONOMETRIC_THEOREMS for rule in THEOREMS[name].rules),
        "a circular segment is a sector less a triangle",
        "area of a triangle from two sides and the angle between them",
        "half a side of a regular n-gon faces 180°/n at the centre",
        "diagonal of a regular polygon",
        "a trapezoid's legs and the difference of its bases make a triangle",
        "a side over the sine of the opposite angle is twice the circumradius",
        "a vertex's distance from the orthocentre and the opposite side are the legs of a circumdiameter",
        "law of sines, for any three points",
        "law of cosines, for any three points",
    ]
)


class Syllabus:
    """`base` is a preset's name, a .toml file or another syllabus; or else start from the rules up to a `level`.

    With neither, it starts from every rule, or from none if any are allowed by name. An entry of `allow` or `forbid` is
    "trigonometry", a theorem's name or a rule's words, and the narrower entry wins. Raises `ValueError`.
    """

    name: str
    excluded: frozenset[str]  # of the library's rules, so a theorem of your own is always in
    has_trigonometry: bool

    def __init__(
        self,
        base: Source | None = None,
        *,
        level: str | None = None,
        allow: str | Iterable[str] = (),
        forbid: str | Iterable[str] = (),
        name: str | None = None,
    ) -> None:
        allowed, forbidden = _entries(allow), _entries(forbid)
        if both := sorted(allowed & forbidden):
            raise ValueError(f"{both[0]!r} is both allowed and forbidden")
        if forbidden >= set(TRIGONOMETRIC_THEOREMS):  # whoever forbids all three wants none by another door
            forbidden.add(TRIGONOMETRY)
        self.name, self.has_trigonometry = "", True
        if base is not None and level is not None:
            raise ValueError("a syllabus starts from a base or from a level, and not from both")
        if base is not None:
            vars(self).update(vars(syllabus_from(base)))
        elif level is not None:
            self.excluded = _above(LEVELS[_one_of(level, LEVELS, "level")])
        else:
            self.excluded = frozenset(_theorem_of() if allowed else ())
        if name is not None or allowed or forbidden:
            self.name = name or ""
        for breadth in ({TRIGONOMETRY}, THEOREMS.keys(), _theorem_of().keys()):
            for entry in allowed & breadth:
                self._allow(entry)
            for entry in forbidden & breadth:
                self._forbid(entry)
        if not self.excluded.isdisjoint(CHASES):  # a theorem that chases cites all three
            self.excluded |= _chasing_rules()

    def _allow(self, entry: str) -> None:
        rules = _rules_of(entry)
        if entry == TRIGONOMETRY:
            self.has_trigonometry = True
            rules &= _theorem_of().keys() - _above(Level.HIGH_SCHOOL)
        elif entry in THEOREMS and entry not in TRIGONOMETRIC_THEOREMS and not self.has_trigonometry:
            rules -= TRIGONOMETRIC_RULES
        if not rules.isdisjoint(_chasing_rules()):
            rules |= set(CHASES)
        self.excluded -= rules

    def _forbid(self, entry: str) -> None:
        self.excluded |= _rules_of(entry)
        if entry == TRIGONOMETRY:
            self.has_trigonometry = False

    def __contains__(self, rule: str) -> bool:
        """Whether the rule with these words may be cited."""
        return rule not in self.excluded

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Syllabus) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.excluded)

    def __repr__(self) -> str:
        # The checksum tells a long run, when it is resumed, that its syllabus has changed.
        checksum = zlib.crc32(repr((sorted(self.excluded), self.has_trigonometry)).encode())
        return f"<{self.title}, without {len(self.excluded)} rules, {checksum:08x}>"

    @property
    def title(self) -> str:
        return f"the syllabus “{self.name}”" if self.name else "the syllabus"

    def admits(self, line: ProofLine) -> bool:
        if line.kind not in ("theorem", "chase"):
            return True
        return line.reason in self and not (self._bars_functions(line.reason) and _is_trigonometric(line.statement))

    def _bars_functions(self, rule: str) -> bool:
        return not self.has_trigonometry and rule not in TRIGONOMETRIC_RULES

    def restrict(self, theorems: Iterable[Theorem], extra: Collection[str] = ()) -> list[Theorem]:
        """The theorems that have a rule in the syllabus or among the `extra`, each with only those rules."""
        if self.has_trigonometry and not self.excluded:
            return list(theorems)
        kept = []
        for theorem in theorems:
            rules = []
            for reason, match in theorem.rules:
                if reason in self and reason not in extra and self._bars_functions(reason) and not theorem.chases:
                    rules.append(Rule(reason, partial(_without_trigonometry, match)))
                elif reason in self or reason in extra:
                    rules.append(Rule(reason, match))
            if rules == theorem.rules:
                kept.append(theorem)
            elif rules:
                kept.append(replace(theorem, rules=rules))
        return kept

    def shortfall(self, theorems: list[Theorem], prove: Prove) -> str:
        """The rules that would be enough to add, of the lowest level that will do. Empty if none are found."""
        if auxiliary.REASON in self:  # adding points has been tried, and would take all the time again
            theorems = [theorem for theorem in theorems if theorem is not auxiliary.auxiliary_point]
        missing = self._missing(theorems, prove)
        if not missing:
            return ""
        owners = {rule.reason: theorem.name for theorem in theorems for rule in theorem.rules}
        named = []
        for rule in missing:
            owner = owners.get(rule, "a chase")
            if rule in self:  # but not with the sine or cosine that it needs here
                owner += ", with trigonometry"
            named.append(f"“{rule}” ({owner})")
        what = "a rule that is" if len(missing) == 1 else "rules that are"
        return f"it can be done with {what} not in {self.title}: {', and '.join(named)}"

    def _missing(self, theorems: list[Theorem], prove: Prove) -> list[str]:
        levels = {rule.reason: level_of(one.name, rule.reason) for one in theorems for rule in one.rules}
        tried: list[set[str]] = [set()]
        for highest in Level:
            for with_trigonometry in (False, True):
                extra = {rule for rule, level in levels.items() if level <= highest}
                if not with_trigonometry:
                    extra = (extra & self.excluded) - TRIGONOMETRIC_RULES
                elif self.has_trigonometry:
                    extra &= self.excluded
                if extra not in tried and (proof := prove(self.restrict(theorems, extra))):
                    return self._fewest(theorems, prove, proof)
                tried.append(extra)
        return []

    def _fewest(self, theorems: list[Theorem], prove: Prove, proof: Proof) -> list[str]:
        """A proof's rules from outside, less each that can be done without."""
        missing = list(dict.fromkeys(line.reason for line in proof if not self.admits(line)))
        for rule in list(missing):
            others = [other for other in missing if other != rule]
            if prove(self.restrict(theorems, others)):
                missing = others
        return missing


def syllabus_from(source: Source | None) -> Syllabus:
    """None is the syllabus that has every rule."""
    if source is None:
        return Syllabus()
    if isinstance(source, Syllabus):
        return source
    if not isinstance(source, str | Path):
        raise ValueError(f"a syllabus is a preset's name, a .toml file or a geokit.Syllabus, not {source!r}")
    return _read(path_of(source))


def path_of(source: str | Path) -> Path:
    if isinstance(source, Path) or Path(source).suffix or Path(source).name != source:
        return Path(source)
    return PRESETS[_one_of(source, PRESETS, "syllabus")]


def _read(path: Path) -> Syllabus:
    try:
        content = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise ValueError(f"cannot read the syllabus {path}: {error.strerror}") from error
    except ValueError as error:
        raise ValueError(f"the syllabus {path} is not TOML in UTF-8: {error}") from error
    with SYLLABUS.reading(path):
        SYLLABUS.upgraded(SYLLABUS.header | {"version": content.pop("version", 1)}, path)
    try:
        fields = {_one_of(key, KEYS, "key"): value for key, value in content.items()}
        if not fields.keys() & {"level", "allow", "forbid"}:
            raise ValueError("it has no level, allow or forbid")
        return Syllabus(**fields | {"name": str(fields.get("name", path.stem))})
    except ValueError as error:
        raise ValueError(f"in the syllabus {path}: {error}") from error


def _theorem_of() -> dict[str, Theorem]:
    """Each of the library's rules, by its words."""
    return {rule.reason: theorem for theorem in THEOREMS.values() for rule in theorem.rules}


def _chasing_rules() -> set[str]:
    return {rule for rule, theorem in _theorem_of().items() if theorem.chases}


def _above(level: Level) -> frozenset[str]:
    return frozenset(rule for rule, theorem in _theorem_of().items() if level_of(theorem.name, rule) > level)


def _rules_of(entry: str) -> set[str]:
    if entry == TRIGONOMETRY:
        return set(TRIGONOMETRIC_RULES)
    if entry in THEOREMS:
        return {rule.reason for rule in THEOREMS[entry].rules}
    return {entry}


def entry_named(written: str) -> str:
    """The topic, theorem or rule that this names. Raises `ValueError`."""
    names = [TRIGONOMETRY, *THEOREMS, *_theorem_of()]
    return _one_of(written, names, "theorem or rule", "`geokit syllabus olympiad` lists them")


def _entries(written: Any) -> set[str]:
    if isinstance(written, str):
        written = [written]
    if not isinstance(written, Iterable) or isinstance(written, dict):
        raise ValueError(f"allow and forbid are lists of names, not {written!r}")
    return set(map(entry_named, written))


def _one_of(written: Any, names: Collection[str], what: str, advice: str = "") -> str:
    """Capitals, and the kinds of dash, space and apostrophe, make no difference. Of two alike, the first is meant."""

    def plain(name: str) -> str:
        return re.sub(r"[-−–_\s]+", " ", name.replace("’", "'").lower()).strip()

    if isinstance(written, str):
        if written in names:
            return written
        by_spelling = {plain(name): name for name in reversed(list(names))}
        if plain(written) in by_spelling:
            return by_spelling[plain(written)]
        containing = [spelling for spelling in by_spelling if plain(written) in spelling]
        if close := get_close_matches(plain(written), by_spelling, n=1) or containing[-1:]:
            advice = f"did you mean {by_spelling[close[0]]!r}?"
    raise ValueError(f"unknown {what} {written!r}: {advice or 'choose from ' + ', '.join(names)}")


def _without_trigonometry(match: Matcher, state: State) -> Conclusions:
    return ((statement, premises) for statement, premises in match(state) if not _is_trigonometric(statement))


def _is_trigonometric(statement: Statement) -> bool:
    return isinstance(statement, Equation) and any(operator in FUNCTIONS for operator in _operators(*statement))


def _operators(*values: Value) -> Iterator[str]:
    for value in values:
        if type(value) is Operation:
            yield value.operator
            yield from _operators(*value.operands)
