"""Read geometry problems written in English.

>>> [each.literal for each in parse_text("In triangle ABC, AB = 6. Find BC.").literals]
['Triangle(A,B,C)', 'Equals(LengthOf(Line(A,B)),6)', 'Find(LengthOf(Line(B,C)))']

Text becomes tokens (`tokens`, `repair`), then structure (`lexicon`, `grammar`), then literals (`meaning`).
`reader` runs the three stages.
"""

from geokit.parsing.english.reader import TextLiteral, TextParse, Unread, parse_text

__all__ = ["TextLiteral", "TextParse", "Unread", "parse_text"]
