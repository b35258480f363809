"""geokit train dqn: every setting of `TrainingConfig` is an option."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path

from geokit.cli.options import add_device_option, comma_separated, given, resumable
from geokit.cli.output import check_writable, say
from geokit.learning.config import ABLATIONS, PRESETS, TrainingConfig

_HELP = {
    "problems": "sets joined by +: generated:N, chains:N, textbook:N, builtin, a file, or a split such as train",
    "validation": "the same, for the problems that are only measured",
    "theorems": "names joined by commas",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", choices=list(PRESETS), default="small", help="default: %(default)s")
    parser.add_argument("--ablation", choices=list(ABLATIONS), help="a row of the paper's Table 4")
    parser.add_argument("--out", type=Path, metavar="DIR", help="a stopped run resumes from here (default: in runs/)")
    parser.add_argument("--save", type=Path, metavar="FILE", help="also save the finished agent under this name")
    parser.add_argument("--fine-tune", metavar="NAME", help="begin from a shipped agent, or from a checkpoint's path")
    parser.add_argument("--tensorboard", type=Path, metavar="DIR", help="write the metrics here for TensorBoard")
    add_device_option(parser)
    settings = parser.add_argument_group("changes to the preset (docs/geodrl.md explains them)")
    kinds = {"int": int, "float": float, "str": str}
    for field in fields(TrainingConfig):
        flag = "--" + field.name.replace("_", "-")
        text = _HELP.get(field.name, f"small: {field.default}")
        if field.type == "bool":
            settings.add_argument(flag, action=argparse.BooleanOptionalAction, help=text)
        else:
            settings.add_argument(flag, type=kinds.get(str(field.type), comma_separated), metavar="X", help=text)


def run(arguments: argparse.Namespace) -> int:
    changes = given(arguments, (field.name for field in fields(TrainingConfig)))
    config = PRESETS[arguments.preset].but(**ABLATIONS.get(arguments.ablation, {}) | changes)
    tuned = arguments.fine_tune and "tuned"
    name = "-".join(filter(None, ["dqn", arguments.preset, arguments.ablation, tuned, f"seed{config.seed}"]))
    out = arguments.out or Path("runs", name)
    if arguments.save:
        check_writable(arguments.save)
    from tqdm.auto import tqdm

    from geokit.learning.training import train

    def report(row: dict[str, object]) -> None:
        with tqdm.external_write_mode():
            say("  ".join(f"{key} {value}" for key, value in row.items() if value is not None))

    with resumable("rounds"):
        agent = train(
            config,
            agent=arguments.fine_tune,
            out=out,
            tensorboard=arguments.tensorboard,
            device=arguments.device,
            progress=sys.stderr.isatty(),
            callback=report,
        ).agent
    path = out / "agent.safetensors"
    if arguments.save:
        path = agent.save(arguments.save)
    print(f"Saved. Try it: geokit evaluate --strategy dqn --model {path}")
    return 0
