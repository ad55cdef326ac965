"""pygame's mouse, finger and key events, sent to the top page as pointers and keys."""

from typing import TYPE_CHECKING

import pygame

from crowd.ui.canvas import Spot
from crowd.ui.controls import ARROWS, ENTER, Pointer
from crowd.ui.page import use_shortcut

if TYPE_CHECKING:
    from crowd.ui.app import App

MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
REPEATING = (
    *ARROWS,
    pygame.K_TAB,
    pygame.K_PERIOD,
    pygame.K_i,
    pygame.K_o,
    pygame.K_LEFTBRACKET,
    pygame.K_RIGHTBRACKET,
)
MOUSE = "mouse"


class Inputs:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.pointers: dict[object, Pointer] = {}
        self.mouse: Spot | None = None
        self.held: set[int] = set()  # keys
        self.density = 1.0  # pixels for each of the system's mouse units
        self.last_use = 0.0  # the app's time

    def take(self, event: pygame.Event) -> None:
        if event.type in MOUSE_EVENTS:
            if getattr(event, "touch", False):  # SDL's echo of a finger
                return
            self._mouse(event)
        elif event.type in FINGER_EVENTS:
            self._finger(event)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._key(event)
        else:
            if event.type == pygame.WINDOWLEAVE:
                self.mouse = None
            elif event.type == pygame.WINDOWFOCUSLOST:
                self.let_go()
            self.app.top.event(event)
            return
        self.last_use = self.app.time

    def let_go(self) -> None:
        """End every press and drag on the top page."""
        self.pointers.clear()
        for control in self.app.top.controls:
            control.let_go()

    def _mouse(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            if self.mouse and (control := self.app.top.control_at(self.mouse)):
                control.scroll(self.mouse, event.y)
            return
        per_pixel = self.density / self.app.canvas.scale
        self.mouse = spot = event.pos[0] * per_pixel, event.pos[1] * per_pixel
        held = self.pointers.get(MOUSE)
        if event.type == pygame.MOUSEMOTION:
            self._move(MOUSE, spot)
        elif event.type == pygame.MOUSEBUTTONUP:
            if held and held.button == event.button:
                self._release(MOUSE, spot)
        elif event.button <= pygame.BUTTON_RIGHT and (held is None or held.button == event.button):
            self._press(MOUSE, Pointer(spot, event.button))

    def _finger(self, event: pygame.Event) -> None:
        screen, finger = self.app.canvas.rect, (event.touch_id, event.finger_id)
        spot = event.x * screen.width, event.y * screen.height
        self.mouse = None
        if event.type == pygame.FINGERDOWN:
            self._press(finger, Pointer(spot))
        elif event.type == pygame.FINGERMOTION:
            self._move(finger, spot)
        else:
            self._release(finger, spot)

    def _press(self, name: object, pointer: Pointer) -> None:
        if name in self.pointers:  # its release was lost
            self._release(name, self.pointers[name].spot)
        self.app.by_keyboard = False
        self.pointers[name] = pointer
        self.app.top.press(pointer)

    def _move(self, name: object, spot: Spot) -> None:
        if (pointer := self.pointers.get(name)) and pointer.holder:
            pointer.spot = spot
            pointer.holder.drag(pointer)

    def _release(self, name: object, spot: Spot) -> None:
        if (pointer := self.pointers.pop(name, None)) and (control := pointer.holder):
            pointer.spot = spot
            control.pointers.remove(pointer)
            control.release(pointer)

    def _key(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYUP:
            self.held.discard(event.key)
            return
        if event.key in self.held and event.key not in REPEATING:
            return
        self.held.add(event.key)
        if event.key in (pygame.K_TAB, *ARROWS, *ENTER):
            self.app.by_keyboard = True
        if not self.app.top.key(event):
            use_shortcut(self.app.shortcuts(), event)
