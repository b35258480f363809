"""Angle chasing and ratio chasing: linear algebra on all the points of a figure, whatever is drawn or measured."""

from geokit.engine.chasing.chase import (
    ANGLES,
    CHASES,
    RATIOS,
    SQUARES,
    Chase,
    exactly,
    in_ratio,
    same,
    stays_in_tables,
    sums,
)

__all__ = ["ANGLES", "CHASES", "RATIOS", "SQUARES", "Chase", "exactly", "in_ratio", "same", "stays_in_tables", "sums"]
