"""The two networks' files."""

from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn

from geokit.storage import DIAGRAM_MODEL, write_whole

DETECTOR_FILE = "diagram-detector.safetensors"
RANKER_FILE = "diagram-ranker.safetensors"


def read_weights(path: Path) -> dict[str, Tensor]:
    with DIAGRAM_MODEL.reading(path, SafetensorError), safe_open(path, "pt") as file:
        version = int((file.metadata() or {}).get("version", 1))
        content = {**DIAGRAM_MODEL.header, "version": version, "weights": load_file(path)}
        return DIAGRAM_MODEL.upgraded(content, path)["weights"]


def write_weights(model: nn.Module, path: Path) -> None:
    weights = {name: value.cpu().contiguous() for name, value in model.state_dict().items()}
    write_whole(path, save(weights, {"version": str(DIAGRAM_MODEL.version)}))
