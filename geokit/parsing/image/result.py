"""What reading a diagram returns."""

from __future__ import annotations

import io
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from geokit.parsing.image.wording import in_words
from geokit.problem import Problem

if TYPE_CHECKING:
    from PIL.Image import Image

    from geokit.parsing.image.attachment import Attached
    from geokit.parsing.image.shading import SignedRegions
    from geokit.parsing.image.stages import Stages


@dataclass(frozen=True)
class ReadLiteral:
    """A literal, how sure the parser is of it (0 to 1), and the box of the label or mark that it came from."""

    literal: str
    confidence: float
    box: tuple[float, float, float, float] | None = None


@dataclass(frozen=True)
class DiagramParse:
    """A diagram as a problem without a goal. Points and boxes are in the pixels of the upright image."""

    problem: Problem
    literals: tuple[ReadLiteral, ...]
    point_confidences: dict[str, float]
    warnings: tuple[str, ...]
    stages: Stages = field(repr=False, compare=False)
    _attached: list[Attached] = field(repr=False, compare=False)
    _shading: SignedRegions = field(repr=False, compare=False)
    unread: tuple[str, ...] = ()  # labels that may be measures, and were not used
    rivals: tuple[DiagramParse, ...] = field(default=(), repr=False, compare=False)  # readings nearly as likely

    @property
    def givens(self) -> tuple[str, ...]:
        """The literals in words, such as "AB = 5 cm"."""
        return in_words(self.problem.literals, self.problem.answer_form.lengths)

    def unlike(self, other: DiagramParse) -> str:
        """What this reading says that another does not, in words."""
        if own := [given for given in self.givens if given not in other.givens]:
            return " and ".join(own[:3])
        return "nothing of " + " or ".join([given for given in other.givens if given not in self.givens][:3])

    def overlay(self) -> Image:
        """The parse drawn over the picture: each label and mark is tied to its part, in red where doubtful."""
        from geokit.parsing.image.views import overlay

        return overlay(self.stages, list(self.problem.points), self._attached, self._shading)

    def stage_images(self) -> dict[str, Image]:
        """A picture of each step, under its title."""
        from geokit.parsing.image.views import steps

        return steps(self.stages) | {"Parse": self.overlay()}

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.overlay().save(buffer, "PNG")
        return buffer.getvalue()
