"""The browser's end of an explorer: a picture, a caption, and handles to drag on the picture."""

from pathlib import Path

from anywidget import AnyWidget
from ipywidgets import Widget
from traitlets import Dict, List, Unicode


class Screen(Widget):
    """What is to be shown.

    It is a plain widget, because an AnyWidget loses every update if its script is slow to load.
    """

    frame = Unicode().tag(sync=True)  # a JPEG in base 64, which loads sooner than a Blob does
    caption = Unicode().tag(sync=True)
    error = Unicode().tag(sync=True)
    handles: List = List().tag(sync=True, echo_update=False)  # [x, y] in data units
    # alt text, width, the handles' name, and where the draggable axes lie in the picture
    setup: Dict = Dict().tag(sync=True)


class View(AnyWidget):
    """The script that shows the `Screen` with this id."""

    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")

    screen_id = Unicode().tag(sync=True)
