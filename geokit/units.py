"""Units of length, area and angle, by their symbols."""

from fractions import Fraction
from typing import NamedTuple

_INCH = Fraction(254, 10)
# In millimetres. "units" are whatever the other lengths are in.
LENGTHS = {"mm": Fraction(1), "cm": Fraction(10), "dm": Fraction(100), "m": Fraction(1000), "km": Fraction(10**6)}
LENGTHS |= {"in": _INCH, "ft": 12 * _INCH, "yd": 36 * _INCH, "mi": 63_360 * _INCH, "units": Fraction(0)}


class Unit(NamedTuple):
    """So many of a unit of length, raised to a power. An angle has the power 0."""

    base: str
    times: int
    power: int


UNITS = {symbol: Unit(symbol, 1, 1) for symbol in LENGTHS}
UNITS |= {f"{symbol}²": Unit(symbol, 1, 2) for symbol in LENGTHS}
UNITS |= {"ha": Unit("m", 10_000, 2), "acres": Unit("ft", 43_560, 2), "°": Unit("", 1, 0), "rad": Unit("", 1, 0)}


def raised(length: str, power: int) -> str:
    """The symbol of a length's unit, or of its square."""
    return {1: length, 2: f"{length}²"}[power]


def size(symbol: str, length: str) -> Fraction:
    """One of a unit, measured in a unit of length or in its square: size("m²", "cm") is 10,000."""
    unit = UNITS[symbol]
    if "units" in (unit.base, length):
        return Fraction(1)
    return unit.times * (LENGTHS[unit.base] / LENGTHS[length]) ** unit.power


def after_a_number(symbol: str | None) -> str:
    if not symbol or symbol == "°":
        return symbol or ""
    return f" {symbol}"
