"""Figures, charts and widgets. Each name's module is imported on first use, so a figure loads no plotly or torch."""

from importlib import import_module
from typing import Any

_HOMES = {
    "Picture": "svg",
    "draw": "figures",
    "gallery": "pages",
    "standalone_html": "pages",
    **dict.fromkeys(("bar_chart", "chart", "heatmap", "histogram", "line_chart", "scatter_chart"), "charts"),
    "beam_tree": "widgets.beam",
    "editor": "widgets.editing",
    "evolution_replay": "widgets.evolution",
    "explorer": "widgets.exploring",
    "graph_viewer": "widgets.graph",
    "stepper": "widgets.stepping",
    "training_curves": "widgets.curves",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'geokit.display' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
