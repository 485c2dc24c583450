"""The look that every figure shares, and how one reaches the notebook."""

from colorsys import hls_to_rgb
from html import escape
from io import BytesIO
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from PIL import Image

# Okabe and Ito's colour-blind-safe palette, with a darker yellow.
COLORS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8C7B00"]
MARKERS = "o^sDvPp*"
GREY, INK = "#8A8F98", "#22262B"

DPI = 144  # half as sharp again as the page's 96 pixels to the inch
UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)"
# In JupyterLab's dark theme, turn over the lightness of the chart above this, and keep its hues.
DARK = (
    '<style class="kt-above">[data-jp-theme-light="false"] .jp-OutputArea-child:has(+ * .kt-above) '
    "img{filter:invert(.93) hue-rotate(180deg)}</style>"
)


def color(j: int) -> str:
    """The colour of cluster j. Past the palette, hues step round the wheel, and never repeat."""
    if j < len(COLORS):
        return COLORS[j]
    more = j - len(COLORS)
    return to_hex(hls_to_rgb((0.76 + 0.382 * more) % 1, (0.35, 0.22, 0.62)[more % 3], 0.65))


def marker(j: int) -> str:
    """The shape of cluster j."""
    return MARKERS[j % len(MARKERS)]


def as_png(pixels: np.ndarray) -> bytes:
    """A small PNG. Charts have few colours, so a palette shrinks them with no visible loss."""
    file = BytesIO()
    image = Image.fromarray(pixels[..., :3])
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "png")
    return file.getvalue()


def as_jpeg(pixels: np.ndarray) -> bytes:
    """A JPEG, which is several times quicker to write than a PNG."""
    file = BytesIO()
    image = Image.frombuffer(
        "RGBX", (pixels.shape[1], pixels.shape[0]), pixels, "raw", "RGBX", 0, 1
    )
    image.save(file, "jpeg", quality=88, subsampling=0)
    return file.getvalue()


class Picture(Figure):
    """A Matplotlib figure that shows itself in a notebook together with its alt text."""

    alt = ""

    def pixels(self) -> np.ndarray:
        """Draw the figure, and return it as an RGBA array."""
        canvas = FigureCanvasAgg(self)
        if self.get_layout_engine() and any(ax.get_aspect() == 1 for ax in self.axes):
            self.draw_without_rendering()  # with an equal scale, the layout takes two goes
        canvas.draw()
        return np.asarray(canvas.buffer_rgba())

    @property
    def page_width(self) -> int:
        """The width at which to show it, in CSS pixels."""
        return round(96 * self.get_figwidth())

    @property
    def is_chart(self) -> bool:
        """Whether it has no image, whose own lights and darks must stay as they are."""
        return not any(ax.images for ax in self.axes)

    def _ipython_display_(self) -> None:
        # A photograph would be spoiled by a palette, and large as a PNG without one.
        photo = any(len(image.get_shape()) == 3 for ax in self.axes for image in ax.images)
        kind, encode = ("image/jpeg", as_jpeg) if photo else ("image/png", as_png)
        display(
            {kind: encode(self.pixels()), "text/plain": "<figure>"},
            metadata={kind: {"width": self.page_width, "alt": self.alt}},
            raw=True,
        )
        # JupyterLab drops an image's alt text, so screen readers get it as unseen text as well.
        unseen = f'<span style="{UNSEEN}">Figure: {escape(self.alt)}</span>'
        unseen += DARK if self.is_chart else ""
        display({"text/html": unseen, "text/plain": f"Figure: {self.alt}"}, raw=True)


def axes(
    xlabel: str = "",
    ylabel: str = "",
    *,
    panels: int = 1,
    size: tuple[float, float] | None = None,
    **layout: Any,
) -> Any:
    """A new figure's Axes, or an array of them for several `panels`. `size` is in inches."""
    size = size or ((6.8, 3.7) if panels == 1 else (8.4, 3.0))
    figure = Picture(figsize=size, dpi=DPI, layout="constrained", facecolor="white")
    made = figure.subplots(1, panels, **layout)
    for ax in figure.axes:
        ax.set_xlabel(xlabel, parse_math=False)
        ax.set_ylabel(ylabel, parse_math=False, rotation=0 if len(ylabel) == 1 else 90, labelpad=7)
        ax.set_prop_cycle(color=COLORS)
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[["left", "bottom"]].set_color(GREY)
        ax.tick_params(color=GREY, labelsize=9)
    return made


def legend(ax: Any, **look: Any) -> None:
    """Name the labelled lines and points in a key beside the axes, where it can hide nothing."""
    key = ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9, **look)
    for text in key.get_texts():
        text.set_parse_math(False)


def show(ax: Any, alt: str) -> None:
    """Show the figure that `ax` is on. `alt` describes it for a reader who cannot see it."""
    ax.figure.alt = alt
    display(ax.figure)
