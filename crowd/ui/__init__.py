"""The window: loop, controls, drawing and text. Nothing below this package imports pygame."""

import os

from crowd.errors import InputError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

if not getattr(pygame, "IS_CE", False):
    raise InputError(
        "The package pygame has replaced pygame-ce, which Crowd Lab needs. Mend it with: "
        "pip uninstall -y pygame pygame-ce, then: pip install pygame-ce"
    )
