"""Which side of a line each point is on, pieced together from clues."""

from collections.abc import Iterable

from geokit import geometry
from geokit.engine.statements import Line, Polygon


class Sides:
    """Points that clues relate form a group, and have the side +1 or -1 within it."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.found: dict[str, tuple[str, int]] = {}  # a point's group and side

    def of(self, point: str) -> tuple[str, int]:
        return self.found.setdefault(point, (point, 1))

    def same(self, p: str, q: str) -> bool | None:
        """None if no clue relates the two points."""
        if self.of(p)[0] != self.of(q)[0]:
            return None
        return self.of(p) == self.of(q)

    def link(self, one_side: Iterable[str], other_side: Iterable[str] = ()) -> None:
        """Merge the points' groups. Where clues disagree, the earlier stands."""
        claims = [(point, 1) for point in one_side if point not in self.line]
        claims += [(point, -1) for point in other_side if point not in self.line]
        if not claims:
            return
        first, first_claim = claims[0]
        merged, first_side = self.of(first)
        for point, claim in claims:
            group, side = self.of(point)
            if group != merged:
                flip = (side * claim) * (first_side * first_claim)
                self.found |= {p: (merged, s * flip) for p, (g, s) in self.found.items() if g == group}

    def by_coordinates(self, at: dict[str, geometry.Point]) -> None:
        ends = [at[point] for point in self.line if point in at]
        if len(ends) > 1:
            turn = {point: geometry.cross(ends[0], ends[-1], at[point]) for point in at}
            self.link([p for p in at if turn[p] > 0], [p for p in at if turn[p] < 0])

    def by_convex_loop(self, loop: Polygon) -> None:
        """A line through two points of the loop parts the two ways round it."""
        cuts = [i for i, point in enumerate(loop) if point in self.line]
        if len(cuts) > 1:
            self.link(loop[cuts[0] : cuts[-1]], loop[cuts[-1] :] + loop[: cuts[0]])

    def by_angle(self, a: str, vertex: str, b: str, inner: str) -> None:
        """An angle is on one side of each of its arms, and a ray inside it parts the arms."""
        if vertex not in self.line:
            return
        if a in self.line or b in self.line:
            self.link([a, b, inner])
        elif inner in self.line:
            self.link([a], [b])
