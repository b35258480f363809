"""One of the figures that a problem's givens allow."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Configuration(NamedTuple):
    """Enough to read the problem again in the same case, and to draw that case.

    `fit` is "exact" when the points obey every given, "rounded" when they do once the givens' rounding is allowed for,
    and "approximate" when they obey only the arrangement.
    """

    points: Mapping[str, complex]  # in the problem's units, with y growing upward
    radii: Mapping[str, float]  # by the circle's name
    choices: tuple[int, ...] = ()  # for each thing that the literals leave open, such as which sides are equal
    fit: str = "exact"
