"""Frames into files. Each frame is a function that draws it, so that a still draws only the last."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

import pygame

RATE = 25  # frames for each second of playback
GIF_PIXELS = 600_000_000  # over all frames: they wait in memory, a byte each, until the last is drawn

Shots = Iterator[Callable[[], pygame.Surface]]


def png(shots: Shots, file: BinaryIO) -> None:
    *_, draw = shots
    pygame.image.save(draw(), file, "png")


def gif(shots: Shots, file: BinaryIO) -> None:
    from PIL import Image

    def indexed(surface: pygame.Surface) -> Image.Image:
        picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        return picture.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)

    pictures = (indexed(draw()) for draw in shots)
    next(pictures).save(file, "gif", save_all=True, append_images=pictures, duration=1000 // RATE, loop=0)


def mp4(shots: Shots, file: BinaryIO) -> None:
    import av

    with av.open(file, "w", "mp4") as container:
        stream = container.add_stream("libx264", RATE, {"crf": "20", "preset": "veryfast"})
        assert isinstance(stream, av.VideoStream)
        for number, draw in enumerate(shots):
            surface = draw()
            size = surface.width // 2 * 2, surface.height // 2 * 2  # H.264 stores colour by pairs of pixels
            if number == 0:
                stream.codec_context.width, stream.codec_context.height = size
            pixels = pygame.image.tobytes(surface.subsurface((0, 0), size), "RGBA")
            container.mux(stream.encode(av.VideoFrame.from_bytes(pixels, *size, "rgba")))
        container.mux(stream.encode())


FORMATS = {".png": png, ".gif": gif, ".mp4": mp4}
