"""Imports run one way, and heavy libraries load only when they are used."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import networkx

ROOT = Path(__file__).parent.parent
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "geokit").rglob("*.py")
}

# From the bottom up. A module belongs to the longest name that it starts with, and may import only from earlier ones.
LAYERS = """
    limits extra resources tables storage spreadsheet parallel geometry language units answer_form problem
    parsing.parts files engine theorems syllabus search solution graph scene datasets parsing
    attempts misreading appearances casework proving formulas answering picturing solver checker whatif hinting
    learning search.beam search.cer search.predicted evaluation reproduction notebook display export cli __main__
""".split()  # noqa: SIM905
HEAVY = "torch plotly ipywidgets cv2 gymnasium matplotlib jinja2 pydantic networkx shapely pooch bs4"


def layer(module):
    return max((name for name in LAYERS if f"{module}.".startswith(f"geokit.{name}.")), key=len)


def imported_by(path):
    """Every module of geokit that a file names, inside functions and for type checking too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in SOURCES else node.module


INNER = SOURCES.keys() - {"geokit"}  # the top level only lists the public names
IMPORTS = [(module, other) for module in sorted(INNER) for other in imported_by(SOURCES[module]) if other in INNER]


def test_imports_run_toward_geometry_and_language():
    assert not [pair for pair in IMPORTS if LAYERS.index(layer(pair[1])) > LAYERS.index(layer(pair[0]))]


def test_no_modules_import_each_other():
    groups = networkx.strongly_connected_components(networkx.DiGraph(IMPORTS))
    assert not [sorted(group) for group in groups if len(group) > 1]


def test_the_reading_path_names_real_files_and_is_a_weekends_reading():
    section = (ROOT / "docs/architecture.md").read_text("utf-8").split("## The reading path")[1].split("\n## ")[0]
    files = [ROOT / "geokit" / name for name in re.findall(r"\]\(\.\./geokit/(\S+\.py)\)", section)]
    assert 3000 < sum(len(path.read_text("utf-8").splitlines()) for path in files) < 5500


def test_solving_loads_nothing_heavy():
    program = (
        "import geokit, sys; assert geokit.solve('Square ABCD has AB = 3. Find its area.').value == 9;"
        f"print(*set({HEAVY.split()}) & set(sys.modules))"
    )
    assert not subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.strip()
