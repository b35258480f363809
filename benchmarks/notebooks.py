"""Run the course's notebooks with their defaults on one thread, and report each one's time, memory and size.

With --store, the fresh outputs are written back. Memory is measured on Linux and macOS.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
PROBE = """import resource as _r
_u = _r.getrusage(_r.RUSAGE_SELF)
print([_u.ru_utime + _u.ru_stime, _u.ru_maxrss])"""


def run(path: Path, store: bool) -> float:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PROBE))
    began = time.perf_counter()
    options = {"record_timing": False, "store_widget_state": False, "resources": {"metadata": {"path": FOLDER}}}
    NotebookClient(notebook, timeout=600, **options).execute()
    wall = time.perf_counter() - began
    cpu, memory = json.loads(notebook.cells.pop().outputs[0].text)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)  # with no kernel behind it, show its still picture
    text = nbformat.writes(notebook) + "\n"
    if store:
        path.write_text(text, encoding="utf-8")
    megabytes = memory / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{path.stem:32} {wall:5.0f} s {cpu:5.0f} CPU s {megabytes:5.0f} MB {len(text.encode()) / 1000:5.0f} kB")
    return wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", default=["[0-9]"], help="such as 00 04; by default, all")
    parser.add_argument("--store", action="store_true")
    arguments = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    paths = [path for number in arguments.numbers for path in sorted(FOLDER.glob(f"{number}*.ipynb"))]
    print(f"In all: {sum(run(path, arguments.store) for path in paths):.0f} s")


if __name__ == "__main__":
    main()
