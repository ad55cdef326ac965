"""Pictures of floor plans, to trace over."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from crowd.errors import InputError, prefixed
from crowd.files.reading import read_bytes
from crowd.physics.jit import Array

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tif", ".tiff")
MAX_PIXELS = 64_000_000
KEPT_SIDE = 2048  # pixels, so that a picture always fits in a layout file
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "TIFF")


def read_picture(path: Path) -> bytes:
    """As a layout keeps it: a grey PNG, upright."""
    data, file = read_bytes(path), io.BytesIO()
    with prefixed(f"Cannot open {path.name}."):
        grey(data).save(file, "PNG")
    return file.getvalue()


def grey(data: bytes) -> Image.Image:
    too_large = InputError(
        f"The picture has over {MAX_PIXELS // 10**6} million pixels. Scale it down.", reason="picture_size"
    )
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height <= MAX_PIXELS:
            image.thumbnail((KEPT_SIDE, KEPT_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("L")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(
            "The picture is damaged or of an unknown kind. Use a PNG or a JPEG.", reason="picture_damaged"
        ) from None
    raise too_large


def ink(data: bytes) -> Array:
    """From 0 for the paper, light or dark, to 255 for the strongest line. The first row is the top."""
    shades = np.asarray(ImageOps.autocontrast(grey(data)))
    return 255 - shades if shades.mean() > 127 else shades
