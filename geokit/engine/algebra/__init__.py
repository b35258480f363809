"""Equations in, values out: incremental linear elimination, with non-linear equations waiting their turn."""

from geokit.engine.algebra.system import Algebra, Contradiction

__all__ = ["Algebra", "Contradiction"]
