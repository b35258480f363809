"""geokit syllabus: lists the presets, shows which rules a syllabus has, or copies its file."""

import argparse
from pathlib import Path

from geokit.storage import write_whole
from geokit.syllabus import PRESETS, path_of, syllabus_from
from geokit.theorems import THEOREMS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("syllabus", nargs="?", metavar="NAME", help=f"{', '.join(PRESETS)}, or a .toml file")
    parser.add_argument("--copy", type=Path, metavar="FILE", help="write its file here, for you to change")


def run(arguments: argparse.Namespace) -> int:
    rules = [rule.reason for theorem in THEOREMS.values() for rule in theorem.rules]
    if arguments.syllabus is None:
        if arguments.copy:
            raise ValueError(f"--copy needs a syllabus to copy: {', '.join(PRESETS)}")
        for name in PRESETS:
            syllabus = syllabus_from(name)
            print(f"{name}: {sum(rule in syllabus for rule in rules)} of {len(rules)} rules")
        return 0
    syllabus = syllabus_from(arguments.syllabus)
    if arguments.copy:
        if arguments.copy.exists():
            raise ValueError(f"{arguments.copy} is there already: name a new file")
        write_whole(arguments.copy, path_of(arguments.syllabus).read_bytes())
        return 0
    for name, theorem in THEOREMS.items():
        print(name)
        for rule in theorem.rules:
            print(f"  {'yes' if rule.reason in syllabus else 'no ':3}  {rule.reason}")
    if not syllabus.has_trigonometry:
        print("A rule that needs a sine or a cosine only in some figures is not used in those.")
    return 0
