"""From structure to literals. `compose` walks a clause, and looks each word up in the other modules' tables."""

from geokit.parsing.english.meaning import comparisons, contacts, coordinates, motions

__all__ = ["comparisons", "contacts", "coordinates", "motions"]  # imported for the relations that they register
