"""The pins, the Makefile's checks and Binder's build. `benchmarks/installed.py` tries real installations."""

import runpy
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[1]
obstacle = runpy.run_path(ROOT / "scripts" / "preflight.py")["obstacle"]


def test_every_pin_admits_every_python_that_make_accepts():
    pins = set((ROOT / "constraints.txt").read_text().split())
    pythons = [(3, minor, patch) for minor in range(9, 20) for patch in range(15)]
    accepted = [".".join(map(str, python)) for python in pythons if not obstacle(python, "x86_64")]
    pinned = [one for one in distributions() if f"{one.name}=={one.version.split('+')[0]}" in pins]
    assert pinned and {"3.11.0", "3.14.0"} <= set(accepted)
    for package in pinned:
        admitted = SpecifierSet(package.metadata.get("Requires-Python", ""))
        assert list(admitted.filter(accepted)) == accepted, package.name


@pytest.mark.parametrize(
    ("python", "machine", "system", "advice"),
    [
        ((3, 9, 6), "arm64", {"macos": "15.1"}, "PYTHON="),
        ((3, 15, 0), "x86_64", {"glibc": "2.36"}, "PYTHON="),
        ((3, 12, 0), "x86_64", {"macos": "15.1"}, "Intel Mac"),
        ((3, 12, 0), "arm64", {"macos": "14.7.1"}, "PINNED=no"),
        ((3, 12, 0), "x86_64", {"glibc": "2.17"}, "with pip"),
        ((3, 12, 0), "arm64", {"macos": "12.7"}, "with pip"),
    ],
)
def test_a_machine_without_wheels_is_told_what_to_do(python, machine, system, advice):
    assert advice in obstacle(python, machine, **system)


def test_machines_with_wheels_are_let_through():
    assert obstacle((3, 11, 2), "aarch64", glibc="2.36") is obstacle((3, 14, 2), "arm64", macos="26.0") is None


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_refuses_an_environment_that_another_python_made(tmp_path):
    def make(*words):
        command = ["make", "--dry-run", "install", f"VENV={tmp_path}", *words]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, env={"PATH": "/usr/bin:/bin"})

    python = tmp_path / "bin" / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    assert "-m venv" in make().stdout  # it has no pip, so making it had failed
    python.with_name("pip").touch()
    assert make(f"PYTHON={sys.executable}").returncode == 0
    python.unlink()
    python.write_text("#!/bin/sh\necho 3.11.2 in /elsewhere\n")
    python.chmod(0o755)
    assert "was made by Python 3.11.2 in /elsewhere" in make(f"PYTHON={sys.executable}").stderr
    assert make().returncode == 0  # no Python was asked for


def test_binder_upgrades_its_notebook_along_with_jupyterlab():
    (line,) = [line for line in (ROOT / "binder" / "postBuild").read_text().splitlines() if "--editable" in line]
    assert "notebook" in line.split() and "\nnotebook==" in (ROOT / "constraints.txt").read_text()
