"""The detector: a small U-Net with CenterNet's heads (Zhou, Wang and Krähenbühl, "Objects as Points", 2019)."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from geokit.parsing.image.marks import KINDS, MOST_STROKES, Pixels

MAPS = ("point", "tip", "line", "circle", "leader")  # two kinds of peak, then three kinds of stroke
WIDTHS = (16, 32, 64, 96, 96)  # the channels at each level, from the finest
MAP_STRIDE = 2
BOX_STRIDE = 4
PADDING = 32  # a picture's sides must be multiples of this
BOX_CHANNELS = (len(KINDS), 4, MOST_STROKES)  # centre heat; offset and log size; number of strokes


def _block(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.block = _block(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.block(x)


class Detector(nn.Module):
    """Turns a picture into stroke and point maps at half its size, and symbol boxes at a quarter."""

    def __init__(self, widths: Sequence[int] = WIDTHS) -> None:
        super().__init__()
        self.down = nn.ModuleList([_block(3, widths[0], stride=2, kernel=4)])
        for inputs, outputs, depth in zip(widths, widths[1:], (1, 2, 2, 1)):
            halving = _block(inputs, outputs, stride=2)
            self.down.append(nn.Sequential(halving, *(Residual(outputs) for _ in range(depth))))
        self.narrow = nn.ModuleList(nn.Conv2d(wide, thin, 1) for thin, wide in pairwise(widths))
        self.up = nn.ModuleList(_block(width, width) for width in widths[:-1])
        self.maps = nn.Conv2d(widths[0], len(MAPS), 1)
        box_head = nn.Conv2d(48, sum(BOX_CHANNELS), 1)
        self.boxes = nn.Sequential(_block(widths[1], 48), box_head)
        with torch.no_grad():  # nearly every cell is background, so start by saying so
            self.maps.get_parameter("bias").fill_(-4)
            box_head.get_parameter("bias")[: len(KINDS)] = -4.5

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        levels = []
        for stage in self.down:
            x = stage(x)
            levels.append(x)
        for n in reversed(range(len(self.up))):
            coarse = functional.interpolate(self.narrow[n](levels[n + 1]), scale_factor=2)
            levels[n] = self.up[n](levels[n] + coarse)
        return self.maps(levels[0]), self.boxes(levels[1])


def detector_from(weights: Mapping[str, Tensor]) -> Detector:
    """The weights say how wide their network is."""
    narrowing = [weights[f"narrow.{level}.weight"].shape for level in range(len(WIDTHS) - 1)]
    model = Detector([narrowing[0][0], *(shape[1] for shape in narrowing)])
    model.load_state_dict(weights)
    return model


def as_input(pictures: Pixels | Tensor) -> Tensor:
    """A batch of RGB pictures as amounts of ink, so that the convolutions' zero padding is blank paper."""
    return 1 - torch.as_tensor(pictures).permute(0, 3, 1, 2) / 255
