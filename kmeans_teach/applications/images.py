"""Any picture, as a viewer would show it."""

import warnings
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from ..files import existing

MEGAPIXELS, MEGABYTES = 64, 500
DAMAGED = "The picture is damaged or cut short ({}). Copy it again."


def as_image(source: Any) -> tuple[Image.Image, list[str]]:
    """An image from a path, an image or an array, and notes on what it was."""
    notes = []
    if isinstance(source, str | PathLike):
        path = existing(source, MEGABYTES)
        image = _opened(path)
        notes.append(f"The original {image.format} takes {path.stat().st_size / 1000:,.1f} kB.")
    else:
        image = source if isinstance(source, Image.Image) else _from_array(np.asarray(source))
    _check_size(*image.size)
    try:
        if (frames := getattr(image, "n_frames", 1)) > 1:
            notes.append(f"The original has {frames} frames or pages, and only one is used.")
        image.load()
    except (OSError, EOFError, SyntaxError, ValueError) as error:
        raise ValueError(DAMAGED.format(error)) from None
    return _as_shown(image), notes


def _as_shown(image: Image.Image) -> Image.Image:
    """Upright and in RGB, or RGBA if any of it is see-through."""
    if image.getexif().get(0x0112, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        image = _from_array(np.asarray(image), 65535 if "16" in image.mode else 0)
    profile = image.info.get("icc_profile")
    if image.mode == "CMYK" and profile and profile[16:20] == b"CMYK":  # some carry one for RGB
        image = (
            ImageCms.profileToProfile(
                image, BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
            or image
        )
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if image.getchannel("A").getextrema()[0] != 255:
            return image
    return image if image.mode == "RGB" else image.convert("RGB")


def _check_size(width: int, height: int) -> None:
    if not 0 < width * height <= MEGAPIXELS * 1e6:
        raise ValueError(
            f"The picture is {width:,} × {height:,} pixels. It needs at least one, and at most "
            f"{MEGAPIXELS} million."
        )


def _opened(path: Path) -> Image.Image:
    register_heif_opener()  # what many phones save
    try:
        return Image.open(BytesIO(path.read_bytes()))
    except UnidentifiedImageError:
        raise ValueError(f"{path.name} is not a picture. Use a JPEG, PNG or HEIC file.") from None
    except Image.DecompressionBombError:
        raise ValueError(f"{path.name} has more than {MEGAPIXELS} million pixels.") from None
    except (OSError, EOFError, SyntaxError, ValueError) as error:
        raise ValueError(DAMAGED.format(error)) from None


def _from_array(array: np.ndarray, white: int = 0) -> Image.Image:
    """An 8-bit image. Unless `white` is given, the largest value shows what the scale is."""
    array = array[..., 0] if array.shape[2:] == (1,) else array
    if (
        array.dtype.kind not in "buif"
        or array.ndim < 2
        or array.shape[2:] not in [(), (2,), (3,), (4,)]
    ):
        raise ValueError(
            "A picture is an array of numbers with shape (height, width), or (height, width, 3), "
            f"or (height, width, 4). This is {array.dtype} with shape {array.shape}."
        )
    _check_size(array.shape[1], array.shape[0])
    if array.dtype != np.uint8:
        # Resizing and sharpening overshoot a little, so allow some room beyond white and black.
        top, bright = array.max(), 256 if array.dtype == np.uint16 else 512
        if not white:
            white = 1 if array.dtype.kind in "bf" and top < 2 else 255 if top < bright else 65535
        if not -white / 4 <= array.min() <= top <= 2 * white:
            raise ValueError("Pixel values must run from 0 to 1, to 255 or to 65,535, with no NaN.")
        if white == 65535 and top < 4096:
            warnings.warn(
                f"This 16-bit picture's brightest value is {top:g} of 65,535, so it is nearly "
                "black. To brighten it, pass an array of it divided by that value.",
                stacklevel=5,
            )
        array = np.rint(array * np.float32(255 / white)).clip(0, 255)
    return Image.fromarray(array.astype(np.uint8, copy=False))
