"""Imports run one way, and heavy libraries load only when they are used."""

import ast
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "geokit"

# From the bottom up. A module belongs to the longest name that it starts with, and may import only from earlier ones.
LAYERS = """
    limits resources geometry storage parallel language problem files
    engine.clock engine.statements engine.algebra engine.figure engine theorems
    search solution graph datasets parsing solver checker export whatif
    learning search.beam search.cer evaluation reproduction notebook display cli __main__
""".split()  # noqa: SIM905
# Conveniences that reach upward, inside a function: a problem and a solution display and save themselves.
UPWARD = {("problem", "display"), ("solution", "display"), ("solution", "export"), ("export", "display")}


def layer(module):
    return max((name for name in LAYERS if f"{module}.".startswith(f"geokit.{name}.")), key=len, default=None)


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}.{alias.name}", node) for alias in node.names)


def test_imports_run_toward_the_language():
    faults = []
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        own = layer(module)
        assert own, f"{module} is in no layer"
        for name, node in imports(ast.parse(path.read_text("utf-8"))):
            other = layer(name)
            upward = other and LAYERS.index(other) > LAYERS.index(own)
            if upward and not ((own, other) in UPWARD and node.col_offset):
                faults.append(f"{module} imports {name}")
    assert not sorted(faults)


def test_solving_loads_nothing_heavy():
    program = (
        "import geokit, sys; assert geokit.solve('Square ABCD has AB = 3. Find its area.').value == 9;"
        "print(*{'torch', 'plotly', 'ipywidgets', 'cv2', 'gymnasium'} & set(sys.modules))"
    )
    assert not subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.strip()
