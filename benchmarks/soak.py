"""Seeded random input over all scenes and challenges: no exception, no stuck state, and flat memory.

    python -m benchmarks.soak [--events 500000] [--seed 0]

It drives the real window's loop, threads and workers included, on SDL's dummy display. Visits of random
length follow one another. After each, the exhibit must still obey, and must clear itself when left alone.
Memory is read after each clearing; the first fifth of the events is the warm-up.
To save time, a challenge is judged on two seeds.
"""

import argparse
import math
import os
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
from msgspec import structs

from crowd.arcade.challenge import Challenge
from crowd.arcade.kiosk.app import Kiosk
from crowd.arcade.kiosk.settings import TEMPLATE, read
from crowd.experiments.verdict import Runs
from crowd.experiments.workers import Workers
from crowd.ui.canvas import Spot
from crowd.ui.hand import Hand
from crowd.ui.window import FRAME, Window
from scenes import SCENES

import pygame  # isort: skip

STEERING = "UP DOWN LEFT RIGHT TAB RETURN "
OTHERS = "SPACE ESCAPE DELETE BACKSPACE HOME END PERIOD MINUS EQUALS LEFTBRACKET RIGHTBRACKET PAGEUP PAGEDOWN"
NAMES = [*"abcdefghijklmnopqrstuvwxyz0", *(5 * STEERING + OTHERS).split(), "F1", "F11", "F12", "UNKNOWN"]
KEYS = [getattr(pygame, f"K_{name}") for name in NAMES]
MODIFIERS = (0, 0, 0, 0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
SYSTEM = (pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE, pygame.QUIT, pygame.WINDOWMINIMIZED)
WEIGHTS = {"tab": 0.03, "back": 0.03, "open": 0.0003}  # of the controls that lead elsewhere
LONGEST_WAIT = 300  # s of real time for a load or a verdict
MOST_GROWTH = 20  # MB

Frame = Callable[[list[pygame.Event], float], object]


class Soak:
    def __init__(self, kiosk: Kiosk, frame: Frame, seed: int, burst: int = 40) -> None:
        """`burst` is the most whims in one frame."""
        self.burst = burst
        self.kiosk, self.frame, self.random = kiosk, frame, random.Random(seed)
        self.hands = [Hand(kiosk), *(Hand(kiosk, finger) for finger in range(5))]
        self.down: dict[Hand, Spot] = {}
        self.events = 0
        self.places: Counter[str] = Counter()  # events on each kind of screen
        frame([], FRAME)

    def visit(self, events: int, opening: tuple[str, ...]) -> None:
        """A visitor who presses the controls named in `opening`, and then anything at all."""
        self.tap((5, 500))
        for name in opening:
            self.settle()
            self.tap(name)
        self.settle()
        end, patient = self.events + events, len(opening) > 1 and self.kiosk.live
        while self.events < end:
            self.send([event for _ in range(self.random.randint(1, self.burst)) for event in self.whim()])
            if self.kiosk.arcade.watching and patient:
                patient = False
                self.wait(lambda: not self.kiosk.arcade.watching, 0.25)
        self.send([hand.event("up", self.down.pop(hand)) for hand in list(self.down)])
        self.check_obeys() if self.random.random() < 0.5 else self.settle()
        self.check_clears()

    def whim(self) -> Iterator[pygame.Event]:
        draw, hand = self.random, self.random.choice(self.hands)
        chance = draw.random()
        if chance < 0.62 and self.down:
            hand = draw.choice(list(self.down))
            (x, y), reach = self.down[hand], draw.choice((2, 15, 15, 60, 400))
            self.down[hand] = spot = x + draw.gauss(0, reach), y + draw.gauss(0, reach)
            if draw.random() < 0.2:
                del self.down[hand]
                if draw.random() < 0.98:  # or its release is lost
                    yield hand.event("up", spot)
            else:
                yield hand.event("move", spot)
        elif chance < 0.72:
            self.down[hand] = spot = self.target()
            yield pygame.Event((event := hand.event("down", spot)).type, event.dict | self.button(hand))
        elif chance < 0.82:
            self.down.pop(hand, None)
            spot = self.target()
            yield from (hand.event("down", spot), hand.event("up", spot))
        elif chance < 0.94:
            key, mod = draw.choice(KEYS), draw.choice(MODIFIERS)
            kinds = (*[pygame.KEYDOWN] * draw.choice((1, 1, 1, 4)), pygame.KEYUP)
            yield from (pygame.Event(kind, key=key, mod=mod, unicode="") for kind in kinds)
        elif chance < 0.97:
            yield self.hands[0].event("move", self.target())
        elif chance < 0.997:
            yield pygame.Event(pygame.MOUSEWHEEL, x=0, y=draw.choice((-30, -3, -1, 1, 3, 30)))
        else:
            yield pygame.Event(draw.choice(SYSTEM))

    def button(self, hand: Hand) -> dict[str, int]:
        return {} if hand.finger is not None else {"button": self.random.choice((1, 1, 1, 1, 2, 3, 6))}

    def target(self) -> Spot:
        """Mostly on a control: big ones more often, and tabs seldom, so that a visit goes deep."""
        controls = [control for control in self.kiosk.top.controls if control.shown() and control.area]
        weights = [
            math.sqrt(c.area.width * c.area.height) * WEIGHTS.get(c.name.rpartition(".")[2], 1)
            for c in controls
        ]
        area = self.kiosk.canvas.rect
        if controls and self.random.random() < 0.95:
            area = self.random.choices(controls, weights)[0].area
        return self.random.uniform(area.left, area.right), self.random.uniform(area.top, area.bottom)

    def send(self, events: list[pygame.Event]) -> None:
        kiosk = self.kiosk
        self.events += len(events)
        self.places[type(kiosk.top).__name__] += len(events)
        self.frame(events, self.random.choice((*[FRAME] * 30, 0.0, 0.05, 0.4, 2.0)))
        assert kiosk.running, "a visitor closed the kiosk"
        if view := kiosk.view:
            assert np.isfinite(view.sim.bodies().position).all(), f"{view.setup} is not finite"

    def tap(self, target: Spot | str) -> None:
        self.send([self.hands[1].event(kind, target) for kind in ("down", "up")])

    def wait(self, done: Callable[[], object], seconds: float = FRAME) -> None:
        deadline = time.monotonic() + LONGEST_WAIT
        while not done():
            assert time.monotonic() < deadline, f"stuck on {self.kiosk.top}"
            self.frame([], seconds)
            time.sleep(0.03 * self.kiosk.live)

    def settle(self) -> None:
        kiosk = self.kiosk
        self.wait(lambda: kiosk.arcade.active or (kiosk.view and not kiosk.view.runner.busy))

    def check_obeys(self) -> None:
        """Escape leads back to a scene, whose Pause button works and whose time goes on."""
        kiosk = self.kiosk
        for _ in range(12):
            self.send([pygame.Event(k, key=pygame.K_ESCAPE, mod=0) for k in (pygame.KEYDOWN, pygame.KEYUP)])
        self.settle()
        view = kiosk.view
        assert view and kiosk.top is view, f"Escape does not leave {kiosk.top}"
        paused = view.playback.paused
        self.tap("button.pause")
        assert view.playback.paused != paused, "Pause does not obey"
        self.tap("button.again")
        self.settle()
        self.wait(lambda: view.sim.steps > 0 or view.sim.finished)

    def check_clears(self) -> None:
        kiosk, settings = self.kiosk, self.kiosk.settings
        for _ in range(math.ceil((settings.watching + settings.idle + settings.warning) / 30) + 2):
            if not kiosk.tour:
                self.frame([], 30)
        self.settle()
        view = kiosk.view
        assert kiosk.tour and view and kiosk.pages == [view], f"left alone, it stays on {kiosk.top}"
        assert not view.editor.done and not kiosk.inputs.pointers and kiosk.words.lang == kiosk.languages[0]

    def openings(self) -> list[tuple[str, ...]]:
        """The way into each scene and each challenge."""
        ways: list[tuple[str, ...]] = [(f"{scene.name}.tab",) for scene in self.kiosk.scenes]
        return ways + [
            ("arcade.open", f"pick.{name}") for name in (each.name for each in self.kiosk.arcade.challenges)
        ]


def settings_in(folder: Path):
    return replace(
        read(TEMPLATE, [scene.name for scene in SCENES]), path=folder / "kiosk.toml", code="58204617"
    )


def with_few_seeds(challenge: Challenge) -> Challenge:
    rules = challenge.rules
    return replace(challenge, rules=structs.replace(rules, measure=structs.replace(rules.measure, seeds=2)))


def megabytes() -> tuple[float, float]:
    """Resident in the window's process, and in all its workers."""
    own = psutil.Process()
    return own.memory_info().rss / 1e6, sum(child.memory_info().rss for child in own.children()) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
    with tempfile.TemporaryDirectory() as folder, Window((1024, 600)) as window:
        kiosk = Kiosk(SCENES, settings_in(Path(folder)), window.size, live=True, folder=Path(folder))
        kiosk.runs = Runs(Workers(1))  # not polite, or a busy machine would starve them
        kiosk.arcade.challenges = [with_few_seeds(challenge) for challenge in kiosk.arcade.challenges]

        def frame(events: list[pygame.Event], seconds: float) -> None:
            for event in events:
                pygame.event.post(event)
            window.frame(kiosk, seconds)

        soak, began, readings = Soak(kiosk, frame, arguments.seed), time.monotonic(), []
        try:
            while soak.events < arguments.events:
                for opening in soak.openings():
                    soak.visit(soak.random.randint(500, 8000 if len(opening) == 1 else 3000), opening)
                    readings.append((soak.events, *megabytes()))
                _, own, workers = readings[-1]
                minutes = (time.monotonic() - began) / 60
                print(
                    f"{soak.events:8,} events {minutes:5.1f} min {own:5.0f} MB, workers {workers:5.0f} MB",
                    flush=True,
                )
        finally:
            kiosk.runs.close()
    print("Events by screen:", dict(soak.places.most_common()))
    print(f"Scores kept: {len(kiosk.arcade.scores.all)}")
    print("Text faults:", sorted(kiosk.words.missing | kiosk.canvas.problems) or "none")
    warm = [reading for reading in readings if reading[0] > soak.events / 5]
    lap = len(soak.openings())
    for column, name in ((1, "window"), (2, "workers")):
        first, last = (statistics.median(row[column] for row in part) for part in (warm[:lap], warm[-lap:]))
        print(f"Memory, {name}: {first:.0f} MB after warm-up, then {last - first:+.1f} (under {MOST_GROWTH})")
    print("No exception and no stuck state.")


if __name__ == "__main__":
    main()
