"""Random constructions, on whose exact figures the theorems of a chase can be tested."""

from contextlib import suppress
from random import Random
from string import ascii_lowercase

from geokit.engine.constructions.catalogue import CONSTRUCTIONS
from geokit.engine.constructions.translation import translate
from geokit.engine.model.families import families
from geokit.problem import Problem, ProblemError

# Those that most statements are made of stand several times, and so come up more often.
COMMON = ["midpoint", "foot", "on_line", "on_circle", "circle", "intersection_ll", "on_pline"]
NAMES = [name for name, one in CONSTRUCTIONS.items() if one.inputs != ("chance",)] + 6 * COMMON
SHAPES = [name for name, one in CONSTRUCTIONS.items() if one.inputs == ("chance",) and len(one.new) > 2]
LOCI = [name for name in NAMES if CONSTRUCTIONS[name].is_a_locus]
# The first seeds: what chance seldom arranges.
RARE = (
    "a b = segment a b; c = midpoint c a b; d = midpoint d a c; e = shift e a b d ? cong a b a c",
    "a b c = triangle a b c; d = on_circum d a b c; e = on_bline e a b, on_bline e c d ? coll a b c",
    "a b c = triangle a b c; d = on_pline d a b c; e = on_tline e a b c ? perp a d a e",
    "a b c = triangle a b c; d = orthocenter d a b c; e = on_circum e a b c; f = circle f a b c ? coll a b c",
    "a b c d = trapezoid a b c d; e = on_line e a d; f = intersection_lp f b c e a b ? coll a b c",
)


def random_construction(seed: int) -> Problem:
    """Its goal is false, so that the engine never stops early."""
    if 0 <= seed < len(RARE):
        return translate(Problem(f"construction-{seed}", constructions=RARE[seed]))[0]
    rng = Random(f"construction {seed}")
    clauses: list[str] = []
    made = ""
    problem = Problem()
    while len(made) < 7 + seed % 4:
        name = rng.choice(NAMES if made else SHAPES + 8 * ["triangle"])
        new = ascii_lowercase[len(made) :][: len(CONSTRUCTIONS[name].new)]
        names = [name, *rng.sample(LOCI, rng.random() < 0.7)] if name in LOCI else [name]
        clause = f"{' '.join(new)} = " + ", ".join(_call(rng, one, new, made) for one in names)
        with suppress(ProblemError):
            longer, _ = translate(
                Problem(f"construction-{seed}", constructions="; ".join([*clauses, clause]) + " ? coll a b c")
            )
            families(longer)
            problem = longer
            clauses.append(clause)
            made += new
    return problem


def _call(rng: Random, name: str, new: str, made: str) -> str:
    construction = CONSTRUCTIONS[name]
    values = dict(zip(construction.new, new)) | {"degrees": str(rng.choice((30, 45, -60, 120)))}
    old = iter(rng.sample(made, len(made)) + rng.sample(made, len(made)))
    return " ".join([name, *(values.get(argument) or next(old) for argument in construction.arguments)])
