"""FormalGeo's condition declaration language (CDL), translated into literals and lines.

It has no coordinates. The order of the letters gives the arrangement: see docs/formalgeo.md.
"""

from geokit.parsing.formalgeo.translation import translate

__all__ = ["translate"]
