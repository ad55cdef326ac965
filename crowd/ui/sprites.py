"""Smooth shapes and icons, drawn from SVG at the size in pixels at which they are shown."""

import io
from functools import lru_cache

import pygame

from crowd.paths import ASSETS
from crowd.ui.theme import RGB


def _tinted(white_svg: bytes, size: tuple[int, int], colour: RGB) -> pygame.Surface:
    sprite = pygame.Surface(size, pygame.SRCALPHA)
    shape = pygame.image.load_sized_svg(io.BytesIO(white_svg), size)
    sprite.blit(shape, (0, 0))
    sprite.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    sprite.fill((*colour, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return sprite


def _shape(element: str, size: tuple[int, int], colour: RGB) -> pygame.Surface:
    return _tinted(f'<svg width="{size[0]}" height="{size[1]}">{element}</svg>'.encode(), size, colour)


@lru_cache(maxsize=256)
def icon(name: str, side: int, colour: RGB) -> pygame.Surface:
    return _tinted((ASSETS / "icons" / f"{name}.svg").read_bytes(), (side, side), colour)


@lru_cache(maxsize=256)
def disc(radius: int, colour: RGB) -> pygame.Surface:
    circle = f'<circle cx="{radius}" cy="{radius}" r="{radius}" fill="#fff"/>'
    return _shape(circle, (2 * radius, 2 * radius), colour)


@lru_cache(maxsize=32)
def hole(radius: int, colour: RGB) -> pygame.Surface:
    """A square with a disc cut out: its quarters round off the corners of what is already drawn."""
    sprite = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    sprite.fill(colour)
    sprite.blit(disc(radius, (0, 0, 0)), (0, 0), special_flags=pygame.BLEND_RGBA_SUB)
    return sprite


@lru_cache(maxsize=32)
def ring(radius: int, width: int, colour: RGB) -> pygame.Surface:
    circle = (
        f'<circle cx="{radius}" cy="{radius}" r="{radius - width / 2}" '
        f'fill="none" stroke="#fff" stroke-width="{width}"/>'
    )
    return _shape(circle, (2 * radius, 2 * radius), colour)


def put_corners(surface: pygame.Surface, box: pygame.Rect, sprite: pygame.Surface) -> None:
    """Each quarter of a round sprite in its corner of the box."""
    half = sprite.width // 2
    for x, left in ((box.left, 0), (box.right - half, half)):
        for y, top in ((box.top, 0), (box.bottom - half, half)):
            surface.blit(sprite, (x, y), (left, top, half, half))


def fill_rounded(surface: pygame.Surface, box: pygame.Rect, radius: int, colour: RGB) -> None:
    radius = min(radius, box.width // 2, box.height // 2)
    if radius > 0:
        put_corners(surface, box, disc(radius, colour))
    middle = box.inflate(0, -2 * radius)
    top = pygame.Rect(box.left + radius, box.top, box.width - 2 * radius, radius)
    for part in (top, middle, top.move(0, box.height - radius)):
        surface.fill(colour, part.clip(surface.get_clip()))


@lru_cache(maxsize=8)
def veil(size: tuple[int, int], radius: int, colour: RGB) -> pygame.Surface:
    """A rounded rectangle to be blended over other things."""
    sprite = pygame.Surface(size, pygame.SRCALPHA)
    fill_rounded(sprite, sprite.get_rect(), radius, colour)
    return sprite
