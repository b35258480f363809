"""The two papers' experiments, run again: `reproduce` makes the results, `tables` and `report` present them.

`races` has the tables that neither paper has.
"""

from geokit.reproduction import races, tables
from geokit.reproduction.page import report
from geokit.reproduction.runs import DATA, Results, reproduce

__all__ = ["DATA", "Results", "races", "report", "reproduce", "tables"]
