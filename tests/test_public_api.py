"""The first promise: what was public stays, and still takes the arguments that it took.

After adding to the API, record it with: python tests/test_public_api.py
"""

import ast
import doctest
import inspect
import json
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

import geokit

ROOT = Path(__file__).parent.parent
RECORD = ROOT / "tests/data/public_api.json"
MANUAL = (ROOT / "docs/api.md").read_text("utf-8")


def parameters(thing):
    """In order; a keyword-only one starts with '*', and one with a default ends with '='."""
    if not (inspect.isfunction(thing) or inspect.isclass(thing)):
        return []
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return []
    found = inspect.signature(thing).parameters.values()
    named = [p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return ["*" * (p.kind == p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty) for p in named]


def current():
    rows = re.findall(r"^\| `(geokit[\w.]*)` \| (.*) \|$", MANUAL, re.M)
    return {
        f"{module}.{name}": parameters(resolve_name(f"{module}:{name}"))
        for module, names in rows
        for name in re.findall(r"`(\w+)`", names)
    }


def test_every_recorded_call_still_works():
    now, recorded = current(), json.loads(RECORD.read_text("utf-8"))
    assert now.keys() == recorded.keys()
    for name, before in recorded.items():
        positional = [p for p in before if not p.startswith("*")]
        assert now[name][: len(positional)] == positional and set(before) <= set(now[name]), name
        assert all(p.endswith("=") for p in set(now[name]) - set(before)), f"{name} has a new required argument"


def test_the_manual_lists_the_top_level_names():
    assert {f"geokit.{name}" for name in geokit.__all__} <= current().keys()


def test_the_notebooks_import_only_public_names():
    used = set()
    for path in [*ROOT.glob("notebooks/**/[0-9]*.ipynb"), *ROOT.glob("teaching/source/*/*.ipynb")]:
        cells = json.loads(path.read_text("utf-8"))["cells"]
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("geokit"):
                used |= {f"{node.module}.{alias.name}" for alias in node.names}
    assert len(used) > 50 and used <= current().keys()


def test_the_manuals_examples_work():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.S)[1:]:
        exec(example, names)
    text = "In parallelogram ABCD, AB = 7, BC = 9 and AC = 8. Find BD."
    assert geokit.solve(text, theorems=[names["law"]], strategy=names["in_order"]).value == 14


@pytest.mark.parametrize("page", ["README.md", "docs/proving.md"])
def test_a_page_shows_real_output(page):
    outcome = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


if __name__ == "__main__":
    lines = (f" {json.dumps(name)}: {json.dumps(found)}" for name, found in current().items())
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
