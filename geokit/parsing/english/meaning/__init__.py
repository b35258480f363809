"""From structure to literals. `compose` walks a clause, and looks each word up in the other modules' tables."""
