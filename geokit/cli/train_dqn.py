"""geokit train dqn: every setting of `TrainingConfig` is an option."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path

from geokit.learning.config import ABLATIONS, PRESETS, TrainingConfig

_HELP = {
    "problems": "sets joined by +: generated:N, builtin, a file, or a part of Geometry3K such as train",
    "validation": "the same, for the problems that are only measured",
    "theorems": "names joined by commas",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", choices=list(PRESETS), default="small", help="default: %(default)s")
    parser.add_argument("--ablation", choices=list(ABLATIONS), help="a row of the paper's Table 4")
    parser.add_argument("--out", type=Path, metavar="DIR", help="a stopped run resumes from here (default: in runs/)")
    parser.add_argument("--save", type=Path, metavar="FILE", help="also save the finished agent under this name")
    parser.add_argument("--device", default="auto", help="auto (the default), cpu, cuda or mps")
    settings = parser.add_argument_group("changes to the preset (docs/geodrl.md explains them)")
    kinds = {"int": int, "float": float, "str": str}
    for field in fields(TrainingConfig):
        flag, text = "--" + field.name.replace("_", "-"), _HELP.get(field.name, f"small: {field.default}")
        if field.type == "bool":
            settings.add_argument(flag, action=argparse.BooleanOptionalAction, help=text)
        else:
            settings.add_argument(flag, type=kinds.get(str(field.type), _names), metavar="X", help=text)


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def run(arguments: argparse.Namespace) -> int:
    given = {f.name: value for f in fields(TrainingConfig) if (value := getattr(arguments, f.name)) is not None}
    config = PRESETS[arguments.preset].but(**ABLATIONS.get(arguments.ablation, {}) | given)
    name = "-".join(filter(None, ["dqn", arguments.preset, arguments.ablation, f"seed{config.seed}"]))
    out = arguments.out or Path("runs", name)
    from tqdm.auto import tqdm

    from geokit.learning.training import train

    def report(row: dict[str, object]) -> None:
        tqdm.write("  ".join(f"{key} {value}" for key, value in row.items() if value is not None))
        sys.stdout.flush()

    try:
        agent = train(config, out=out, device=arguments.device, progress=sys.stderr.isatty(), callback=report).agent
    except KeyboardInterrupt:
        print("\nFinished rounds are kept: the same command carries on from here.", file=sys.stderr, end="")
        raise
    path = agent.save(arguments.save) if arguments.save else out / "agent.safetensors"
    print(f"Saved. Try it: geokit evaluate --strategy dqn --model {path}")
    return 0
