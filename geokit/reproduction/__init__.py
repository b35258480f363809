"""The two papers' experiments, run again: `reproduce` makes the results, `tables` and `report` present them."""

from geokit.reproduction import tables
from geokit.reproduction.page import report
from geokit.reproduction.runs import DATA, Results, reproduce

__all__ = ["DATA", "Results", "report", "reproduce", "tables"]
