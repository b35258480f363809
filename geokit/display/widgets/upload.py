"""A button that uploads a picture of any size.

Jupyter's server hangs up on a message of over 10 MiB, and the kernel never hears of it. So unlike `FileUpload`, this
has the browser shrink a large picture first.
"""

from __future__ import annotations

import base64
from collections.abc import Callable

import ipywidgets as ui

from geokit.display.templating import macros

LARGEST_SENT = 4_000_000  # bytes; anything larger is shrunk
LONGEST_SIDE = 2400  # pixels, after shrinking


class Upload(ui.Box):
    """Calls `action` with each picture's bytes, even if it is the same one again."""

    def __init__(self, label: str, action: Callable[[bytes], object]) -> None:
        self._action = action
        self.address = ui.Text(layout={"display": "none"})  # the browser puts the picture here, as a data: address
        chooser = ui.HTML(str(macros("upload.html").chooser(label, LARGEST_SENT, LONGEST_SIDE)))
        super().__init__([chooser, self.address])
        self.add_class("gk-upload")
        self.address.observe(self._received, "value")

    def _received(self, _change: object) -> None:
        address = self.address.value
        if address:
            self.address.value = ""
            self._action(base64.b64decode(address.partition(",")[2]))
