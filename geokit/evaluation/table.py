"""A table of text that reads as well in a terminal as it renders as Markdown."""

from dataclasses import dataclass

__all__ = ["Table"]


@dataclass(frozen=True)
class Table:
    """The first `labels` columns are words, set left. The others are figures, set right."""

    head: list[str]
    rows: list[list[str]]
    labels: int = 1

    def __str__(self) -> str:
        widths = [max(3, *map(len, column)) for column in zip(self.head, *self.rows)]
        rule = ["-" * width if i < self.labels else "-" * (width - 1) + ":" for i, width in enumerate(widths)]
        lines = (
            [(cell.ljust if i < self.labels else cell.rjust)(widths[i]) for i, cell in enumerate(row)]
            for row in (self.head, rule, *self.rows)
        )
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

    def __repr__(self) -> str:
        return f"<Table: {len(self.rows)} rows of {', '.join(self.head)}>"

    def _repr_markdown_(self) -> str:
        return str(self)
