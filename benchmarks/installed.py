"""Does geokit work once it is installed outside the checkout, from a wheel and from a git URL?

    python benchmarks/installed.py [--only wheel git] [--borrow]

Each gets a new environment, in which it must solve, prove, read a picture and hand out the course. The git URL
installs the last commit. It needs a package index, and some minutes. The exit status is 1 when a step fails.
"""

import argparse
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TRIANGLE = "In triangle ABC, AB = 6, BC = 8 and angle B = 90. Find AC."
CLAIM = "In triangle ABC, AB = AC. Prove that angle B = angle C."
ISOSCELES = {
    "literals": [
        "Triangle(A,B,C)",
        "Equals(LengthOf(Line(A,B)),LengthOf(Line(A,C)))",
        "Prove(Equals(MeasureOf(Angle(A,B,C)),MeasureOf(Angle(A,C,B))))",
    ]
}
ANGLES = {
    "literals": ["Equals(MeasureOf(Angle(B,A,C)),52)", "Equals(MeasureOf(Angle(A,B,C)),61)"],
    "points": {"A": [0, 250], "B": [300, 250], "C": [175, 26]},
    "lines": ["AB", "BC", "CA"],
}
DRAW = f"""
import geokit, geokit.parsing.image
geokit.parsing.image.draw_problem(geokit.Problem.from_dict({ANGLES})).save("figure.png")
"""


class Installation:
    """An environment in a folder of its own, from which the checkout cannot be imported."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.paths = sysconfig.get_paths("venv", vars=dict.fromkeys(("base", "platbase"), str(home / "env")))
        venv.create(home / "env")

    def run(self, program: str, *words: object) -> str:
        command = [Path(self.paths["scripts"], program), *map(str, words)]
        environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "GEOKIT_DATA")}
        done = subprocess.run(command, cwd=self.home, env=environment, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise RuntimeError((done.stdout + done.stderr).strip()[-1000:])
        return done.stdout

    def install(self, source: str, borrow: bool) -> None:
        if source == "wheel":
            self.run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
            address = next(self.home.glob("*.whl")).as_uri()
        else:
            address = "git+" + ROOT.as_uri().replace("file://", "file://localhost", 1)
        pip = (sys.executable, "-m", "pip", "--python", self.home / "env", "install", "-c", ROOT / "constraints.txt")
        if borrow:
            self.run(*pip, "--no-deps", f"geokit-notebooks @ {address}")
            # The .pth files of that folder, which lead to the checkout, are not read.
            Path(self.paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
        else:
            self.run(*pip, f"geokit-notebooks[notebooks,vision] @ {address}")
        self.run("python", "-c", "import geokit, sys; assert geokit.__file__.startswith(sys.prefix), geokit.__file__")

    def expect(self, status: str, value: float | None, *words: str) -> None:
        result = json.loads(self.run("geokit", "solve", "--json", "--seconds", 300, *words))
        if (result["status"], result["value"]) != (status, value):
            raise RuntimeError(f"expected {status} and {value}, not {result}")

    def solve(self) -> None:
        self.expect("solved", 10, "--text", TRIANGLE)
        self.expect("solved", 10, "--text", TRIANGLE, "--strategy", "dqn")

    def prove(self) -> None:
        (self.home / "claim.json").write_text(json.dumps(ISOSCELES))
        self.expect("proved", None, "claim.json")
        self.expect("proved", None, "--text", CLAIM)

    def read_a_picture(self) -> None:
        self.run("python", "-c", DRAW)
        self.expect("solved", 67, "--text", "Find angle ACB.", "--image", "figure.png")

    def hand_out_the_course(self) -> None:
        self.run("geokit", "course", "course")
        for notebook in ROOT.glob("notebooks/*.ipynb"):
            if not (self.home / "course" / notebook.name).is_file():
                raise RuntimeError(f"{notebook.name} is missing")
        self.run("python", "-m", "papermill", "--cwd", "course", "course/00_tour.ipynb", "tour.ipynb")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=("wheel", "git"), default=("wheel", "git"))
    parser.add_argument("--borrow", action="store_true", help="use this environment's dependencies, which is quicker")
    arguments = parser.parse_args()
    failures = 0
    for source in arguments.only:
        with tempfile.TemporaryDirectory() as folder:
            here = Installation(Path(folder).resolve())
            here.install(source, arguments.borrow)
            for step in (here.solve, here.prove, here.read_a_picture, here.hand_out_the_course):
                outcome = "ok"
                try:
                    step()
                except RuntimeError as error:
                    outcome = f"FAILED: {error}"
                    failures += 1
                print(f"{source:<6}{step.__name__.replace('_', ' '):<21}{outcome}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
