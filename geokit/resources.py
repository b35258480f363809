"""Where the kit's own data, models and notebooks are, in a checkout or an installed wheel."""

from pathlib import Path

__all__ = ["resource"]

_PACKAGE = Path(__file__).resolve().parent


def resource(*parts: str) -> Path:
    """The path of a file that ships with geokit, such as `resource("models", "dqn.safetensors")`."""
    root = _PACKAGE / "_bundled"
    if not root.is_dir():
        root = _PACKAGE.parent
    return root.joinpath(*parts)
