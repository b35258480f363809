"""Lines across a triangle, and the ratios in which they divide its sides."""

from itertools import product

from geokit.engine import Conclusions, Equation, State, Theorem, length

menelaus = Theorem(
    "menelaus",
    "Menelaus's theorem",
    "If a line meets BC, CA and AB, or their extensions, at D, E and F, then BD/DC · CE/EA · AF/FB = 1.",
    cost=3,
)


@menelaus.rule("Menelaus's theorem")
def transversal(s: State) -> Conclusions:
    line = s.figure.line
    for a, b, c in s.figure.corners:
        if a != min(a, b, c):  # each triangle once
            continue
        for d, e in product(line(b, c), line(c, a)):
            if {d, e} & {a, b, c}:
                continue
            f = s.figure.meet(line(d, e), line(a, b))
            if f is None or f in (a, b):
                continue
            ratios = [length(b, d) / length(d, c), length(c, e) / length(e, a), length(a, f) / length(f, b)]
            if sum(s.nearly_known(ratio) for ratio in ratios) >= 2:
                yield Equation(ratios[0] * ratios[1] * ratios[2], 1), ()
