"""Guess, build and watch, and the replay of a best score."""

import math
from collections.abc import Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import FRect

from crowd.arcade.attempt import Attempt
from crowd.arcade.challenge import GUESSES, wall_length
from crowd.arcade.evidence import draw_evidence
from crowd.arcade.marking import Mark
from crowd.arcade.on_stage import LINGER, OnStage
from crowd.arcade.result import Result
from crowd.arcade.scores import Score
from crowd.arcade.screen import draw_stars
from crowd.ui.canvas import GAP, PADDING, Canvas, columns, cut, rows
from crowd.ui.controls import Button
from crowd.ui.desk import SPACE, TILE_WIDTH
from crowd.ui.page import Shortcut
from crowd.ui.sliders import Dial, Slider, reading

if TYPE_CHECKING:
    from crowd.arcade.arcade import Arcade

LAST_SECONDS = 5  # of the countdown, which tick
STEADY = 1.0  # s without a change, after which a design's runs begin ahead of time
DOUBLE_TAP = 0.7  # s in which a second tap on Go must not skip the run
LONGEST_WATCH = 25.0  # s, however slow the machine
LONGEST_WAIT = 120.0  # s for the verdict


class Answer(Button):
    def look(self) -> Hashable:
        return self.label(), self.selected()

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        lit = 0.22 if self.pointers else 0.1 * self.hovered
        canvas.panel(rect, canvas.theme.mix("button", "text", lit), self.corner)
        badge, words = cut(rect.inflate(-40, -12), "left", 60, 20)
        canvas.dot(badge.center, 30, "green" if self.selected() else "amber")
        canvas.text(
            str(GUESSES.index(self.name[-1]) + 1), badge.center, 32, "ink", bold=True, anchor="center"
        )
        canvas.paragraph(self.label(), words, 32, bold=True, centred=True)


class Guess(OnStage):
    step = "guess"

    def build(self) -> None:
        self.answers = [
            Answer(self, f"guess.{name}", partial(self.choose, name), selected=partial(self._is_chosen, name))
            for name in GUESSES
        ]

    def choose(self, name: str) -> None:
        self.attempt.guess = name

    def _is_chosen(self, name: str) -> bool:
        return self.attempt.guess == name

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.attempt.guess and self.attempt.view:  # a quick guess waits for the scene to load
            self.speaker.play("go")
            self.arcade.show(Build(self.arcade, self.attempt))

    def arrange(self, rect: FRect) -> None:
        super().arrange(rect)
        for answer, area in zip(self.answers, columns(self.bar, len(GUESSES)), strict=True):
            answer.area = area

    def draw(self) -> None:
        canvas = self.canvas
        self.draw_scene(self.say("story"))
        canvas.panel(self.side)
        x, top, width = self.side.centerx, self.side.top, self.side.width - 2 * PADDING
        canvas.dot((x, top + 130), 84, "background")
        canvas.icon(self.rules.icon, (x, top + 130), 104, "amber")
        canvas.text(
            self.say("guess_first"), (x, top + 264), 30, "amber", bold=True, anchor="center", width=width
        )
        box = FRect(x - width / 2, top + 300, width, self.side.height - 400)
        canvas.paragraph(self.say("question"), box, 40, bold=True, centred=True)
        spot = x, self.side.bottom - 56
        canvas.text(self.say("pick_below"), spot, 26, "muted", anchor="center", width=width)

    def shortcuts(self) -> Sequence[Shortcut]:
        keys = (
            Shortcut("guess", str(k + 1), (pygame.K_1 + k,), partial(self.choose, name))
            for k, name in enumerate(GUESSES)
        )
        return (*super().shortcuts(), *keys)


class Build(OnStage):
    step, wipes = "build", False

    def build(self) -> None:
        assert self.attempt.view
        self.view = view = self.attempt.view
        self.namespaces, editor, allowed = (
            (*self.namespaces[:2], *view.namespaces),
            view.editor,
            self.rules.allowed,
        )
        view.playback.speed = self.attempt.trial_speed
        if self.attempt.is_over:
            view.restart()
        if editor.tools or allowed.placed:
            view.stage.page, view.stage.grab = self, view.grab
            self.controls.append(view.stage)
        self.tiles = [
            Button(
                self, f"tool.{name}", partial(editor.use, name), icon=name, selected=partial(self._uses, name)
            )
            for name in editor.tools
        ]
        if editor.tools:
            self.tiles.append(
                Button(self, "button.undo", editor.undo, icon="undo", enabled=lambda: bool(editor.done))
            )
        self.sliders = [
            (Dial if setting.name in view.dials else Slider)(
                self, setting, partial(self._value, setting.name), partial(view.set, setting.name)
            )
            for setting in self.challenge.sliders
        ]
        self.go = self.pill("go", self.finish, "green", 36)
        self.fit = Button(self, "button.fit", view.reframe, label=str, icon="fit", shown=view.is_steered)
        self._seen, self._changed_at = view.setup, 0.0

    def _uses(self, tool: str) -> bool:
        return self.view.editor.tool == tool

    def _value(self, name: str) -> float:
        return float(self.view.setup.settings[name])

    @property
    def left(self) -> float:
        return max(self.rules.countdown - self.clock, 0.0)

    def finish(self) -> None:
        self.app.inputs.let_go()  # whatever is in the hand counts
        self.view.stage.unfocus()
        self.view.stage.page, self.view.stage.grab = self.view, None
        self.speaker.play("go")
        self.arcade.show(Watch(self.arcade, self.attempt))

    def arrange(self, rect: FRect) -> None:
        super().arrange(rect)
        self.fit.area = self.view.desk.fit.area
        self.go.area, row = cut(self.bar.inflate(-2 * GAP, -2 * GAP), "right", 280, PADDING)
        self.goals, row = cut(row, "right", 660, PADDING)
        for tile in self.tiles:
            tile.area, row = cut(row, "left", TILE_WIDTH, SPACE)
        self.spare = row.inflate(-2 * GAP, 0)
        for slider, area in zip(self.sliders, columns(self.spare, len(self.sliders), PADDING), strict=True):
            slider.area = area.move_to(width=340, center=area.center) if isinstance(slider, Dial) else area

    def update(self, seconds: float) -> None:
        before = math.ceil(self.left)
        super().update(seconds)
        if self.view.setup != self._seen:
            self._seen, self._changed_at = self.view.setup, self.clock
        if self.app.live and self.clock - self._changed_at > STEADY:
            self.attempt.hear()
        if not self.left:
            self.finish()
        elif math.ceil(self.left) < before <= LAST_SECONDS + 1:
            self.speaker.play("tick")

    def draw(self) -> None:
        canvas = self.canvas
        self.draw_scene(self.say("task"), 120)
        self.view.draw_side(self.side)
        self._draw_countdown((self.header.right - 52, self.header.centery - 2))
        canvas.panel(self.bar)
        canvas.panel(self.goals, "background", 14)
        if not self.sliders:
            self._draw_budget(self.spare)
        if self.rules.stars.by in self.rules.allowed.sliders:  # the marks would give the answer away
            stars, words = cut(self.goals.inflate(-32, -8), "left", 130)
            draw_stars(canvas, stars.center, 38, 3)
            canvas.paragraph(self.say("near_the_limit"), words, 25, bold=True, centred=True)
            return
        for k, cell in enumerate(columns(self.goals.inflate(-16, 0), 3, 8)):
            draw_stars(canvas, (cell.centerx, cell.centery - 21), 32, k + 1, k + 1)
            goal = self.say("figure", value=f"{self.rules.stars.at[k]:g}")
            canvas.text(
                goal, (cell.centerx, cell.centery + 20), 25, bold=True, anchor="center", width=cell.width
            )

    def _draw_countdown(self, middle: tuple[float, float]) -> None:
        colour = "red" if self.left <= LAST_SECONDS else "amber"
        angle = np.linspace(0, math.tau * self.left / self.rules.countdown, 60)
        self.canvas.discs(middle, 49, "line", outline=8)
        self.canvas.line(middle + 45 * np.column_stack([np.sin(angle), -np.cos(angle)]), colour, 8)
        self.canvas.text(str(math.ceil(self.left)), middle, 44, colour, bold=True, anchor="center")

    def _draw_budget(self, rect: FRect) -> None:
        canvas, allowed, design = self.canvas, self.rules.allowed, self.attempt.design
        if allowed.wall:
            whole, left = allowed.wall, max(allowed.wall - wall_length(design.layout), 0)
            amount = f"{left:.1f} m"
        else:
            whole = allowed.pillars or len(allowed.placed)
            left = whole - len(design.layout.pillars) - sum(v is not None for v in design.settings.values())
            amount = str(left)
        words, gauge = rows(rect, 2, 0)
        taken = canvas.text(amount, words.midright, 28, bold=True, anchor="midright")
        canvas.text(
            self.say("budget"),
            words.midleft,
            25,
            "muted",
            anchor="midleft",
            width=taken.left - words.left - 12,
        )
        gauge = FRect(gauge.left, gauge.top + 11, gauge.width, 12)
        canvas.panel(gauge, "button", 6)
        canvas.panel(cut(gauge, "left", gauge.width * left / max(whole, 1e-9))[0], "amber", 6)

    def shortcuts(self) -> Sequence[Shortcut]:
        editing = ("zoom", "fit", "tool", "undo", "redo", "resize", "delete", "again")
        return (
            *super().shortcuts(),
            Shortcut("go", "G", (pygame.K_g,), self.finish),
            *(shortcut for shortcut in self.view.desk.shortcuts() if shortcut.name in editing),
        )


class Watch(OnStage):
    """Shows the first of the verdict's runs, while the others are made behind it."""

    step, waits = "watch", True

    def build(self) -> None:
        assert self.attempt.view
        self.view = view = self.attempt.view
        view.editor.select(None)
        view.reframe()
        view.playback.speed = self.rules.playback
        view.restart(self.attempt.setup)
        self.mark: Mark | None = None
        self.skip = self.pill(
            "next", self.finish, "green", 30, lambda: bool(self.mark) and self.clock > DOUBLE_TAP
        )
        self.skip.label = partial(self.say, "to_result")

    def finish(self) -> None:
        verdict = self.attempt.verdict
        self.attempt.dismiss()
        self.arcade.show(Result(self.arcade, self.attempt, verdict, self.mark or Mark("unjudged")))

    def arrange(self, rect: FRect) -> None:
        super().arrange(rect)
        self.skip.area, self.progress = cut(self.bar.inflate(-2 * GAP, -2 * GAP), "right", 280, 2 * PADDING)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.attempt.hear()
        self.mark = self.attempt.mark
        if self.clock > LONGEST_WAIT or (self.mark and (self.ended > LINGER or self.clock > LONGEST_WATCH)):
            self.finish()

    def draw(self) -> None:
        canvas, measure, verdict = self.canvas, self.rules.measure, self.attempt.verdict
        self.draw_scene(self.say("watching"), 220)
        self.draw_clock()
        runs = min(len(verdict.design_runs), int(measure.seeds * self.since(0.5, 8)))  # one by one
        evidence, rest = cut(self.side, "top", 250)
        canvas.panel(evidence)
        draw_evidence(self, evidence.inflate(-2 * PADDING, -28), verdict, measure, runs, 22)
        self.view.draw_side(rest)
        canvas.panel(self.bar)
        words, crowds = cut(self.progress.move(GAP, 0), "left", 520)
        canvas.paragraph(self.say("testing", runs=measure.seeds), words.inflate(0, -16), 27, bold=True)
        for k, cell in enumerate(columns(crowds, measure.seeds, 6)):
            radius = min(cell.width / 2, 26)
            canvas.dot(cell.center, radius, "amber" if k < runs else "background")
            if k < runs:
                canvas.icon("check", cell.center, 1.2 * radius, "ink")


class Replay(OnStage):
    waits = True

    def __init__(self, arcade: "Arcade", attempt: Attempt, score: Score) -> None:
        self.score = score
        super().__init__(arcade, attempt)

    def build(self) -> None:
        self.beat = self.pill("next", partial(self.arcade.play, self.challenge), "green", 30)
        self.beat.label = partial(self.say, "beat_it")

    def back(self) -> None:
        self.arcade.show_table(self.challenge)

    def arrange(self, rect: FRect) -> None:
        super().arrange(rect)
        self.beat.area, self.caption = cut(self.bar.inflate(-2 * GAP, -2 * GAP), "right", 280)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.attempt.view:
            self.attempt.view.playback.speed = self.rules.playback
        if self.ended > 2 * LINGER or self.clock > 2 * LONGEST_WATCH:
            self.back()

    def draw(self) -> None:
        canvas, score = self.canvas, self.score
        self.draw_scene(self.say("replaying"), 220)
        self.draw_clock()
        canvas.panel(self.bar)
        who, stars, points, how = columns(self.caption, 4)
        canvas.text(self.arcade.initials(score), who.center, 56, bold=True, anchor="center")
        draw_stars(canvas, stars.center, 56, score.stars)
        canvas.text(f"{score.points:,}", points.center, 56, "amber", bold=True, anchor="center")
        if view := self.attempt.view:
            view.draw_side(self.side)
            self.namespaces = (*self.namespaces[:2], *view.namespaces)
            chosen = (
                f"{self.say(f'setting.{each.name}')} {reading(self, each, view.setup.settings[each.name])}"
                for each in self.challenge.sliders
            )
            canvas.paragraph("\n".join(chosen), how, 28, bold=True, centred=True)
