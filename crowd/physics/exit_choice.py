"""Which exit each person heads for: the one that they expect to be out of soonest.

    expected time = max(walk, queue) + TIRING × walk,    queue = people ahead / the exit's flow

People decide one after another, each seeing the choices made so far, so they do not swing over in a herd.
"""

import math
from typing import NamedTuple

import numpy as np

from crowd.physics.jit import Array, Index, Real, inline, kernel
from crowd.physics.routing import Routes
from crowd.physics.state import INSIDE, UNGUIDED, Crowd, slowed
from crowd.physics.steering import nearest_node

CHOICE_INTERVAL = 1.0  # s
TURNS = 4  # each person thinks again at every fourth interval
TIRING = 0.5
WORTHWHILE = 0.8  # another exit must take this share of the time at most; less after each change of mind
TRIFLE = 2.0  # s that it must save besides
SPECIFIC_FLOW = 1.5  # people/(m s) expected of an exit, until its queue shows otherwise
WATCHED = 15.0  # s over which a queue's flow is seen
QUEUE = 12  # people held up, who make a queue
_BANDS = 256  # of distance from an exit, wider further out


class Prospects(NamedTuple):
    flow: Array  # (exits,) people/s
    ahead: Array  # (exits, bands) people bound for an exit who are in this band or a nearer one
    changes: Array  # of mind, by person


class ExitChoice:
    def __init__(self, dt: float) -> None:
        self._dt = dt
        self._changes = np.zeros(0, np.int32)
        self._exits = 0

    def begin(self, crowd: Crowd, routes: Routes, step: int) -> None:
        """With new routes or new people: those whose choice no longer stands choose afresh."""
        known = len(self._changes) if self._exits == len(routes.cost) else 0
        self._changes, self._exits = np.zeros(len(crowd.radius), np.int32), len(routes.cost)
        _nearest(crowd, routes, known)
        for _ in range(3 if self._exits > 1 and not known else 0):
            _reconsider(crowd, routes, self._prospects(crowd, routes, step), 0, 1)
            self._changes[:] = 0

    def review(self, crowd: Crowd, routes: Routes, step: int) -> None:
        if len(routes.cost) > 1:
            turn = round(step * self._dt / CHOICE_INTERVAL) % TURNS
            _reconsider(crowd, routes, self._prospects(crowd, routes, step), turn, TURNS)

    def _prospects(self, crowd: Crowd, routes: Routes, step: int) -> Prospects:
        """An exit with a standing queue is taken at its real flow: a door on the way may be the narrows."""
        exits, since = len(routes.cost), step - WATCHED / self._dt

        def count(who: Array) -> Array:
            return np.bincount(crowd.goal[who & (crowd.goal >= 0)], minlength=exits)[:exits]

        held_up = count((crowd.state == INSIDE) & ~crowd.shut_in & (slowed(crowd) > 0.7))
        out = crowd.out_step >= 0
        earlier, lately = count(out & (crowd.out_step < since)), count(out & (crowd.out_step >= since))
        expected = SPECIFIC_FLOW * np.maximum(routes.mouth, 0.5)
        seen = np.maximum(lately / WATCHED, 0.5)
        flow = np.where((held_up >= QUEUE) & (earlier > 0), seen, expected)
        return Prospects(flow, np.zeros((exits, _BANDS), np.int32), self._changes)


@inline
def _chooses(crowd: Crowd, i: Index) -> bool:
    return bool(crowd.state[i] == INSIDE and crowd.goal[i] != UNGUIDED)


@inline
def _distance(crowd: Crowd, routes: Routes, i: Index, goal: Index) -> Real:
    """Negative where the way is too narrow."""
    row, column, _, _ = nearest_node(routes, crowd.position[i, 0], crowd.position[i, 1])
    if goal >= len(routes.cost) or routes.width[goal, row, column] < 2000 * crowd.radius[i]:
        return -1.0
    return float(routes.cost[goal, row, column])


@inline
def _band(distance: Real) -> Index:
    return min(int(4 * math.sqrt(distance)), _BANDS - 1)


@inline
def _expected(prospects: Prospects, goal: Index, distance: Real, speed: Real) -> Real:
    walk = distance / max(speed, 0.1)
    return max(walk, prospects.ahead[goal, _band(distance)] / prospects.flow[goal]) + TIRING * walk


@inline
def _join(prospects: Prospects, goal: Index, distance: Real, people: Index) -> None:
    for band in range(_band(distance), _BANDS):
        prospects.ahead[goal, band] += people


@kernel
def _nearest(crowd: Crowd, routes: Routes, known: int) -> None:
    """The nearest exit within reach, for all but the first `known` who can still reach their own."""
    for i in range(len(crowd.radius)):
        if not _chooses(crowd, i):
            continue
        if i < known and _distance(crowd, routes, i, crowd.goal[i]) >= 0:
            crowd.shut_in[i] = False
            continue
        crowd.goal[i], crowd.shut_in[i], least = 0, True, np.inf
        for goal in range(len(routes.cost)):
            distance = _distance(crowd, routes, i, goal)
            if 0 <= distance < least:
                crowd.goal[i], crowd.shut_in[i], least = goal, False, distance


@kernel
def _reconsider(crowd: Crowd, routes: Routes, prospects: Prospects, turn: int, turns: int) -> None:
    for i in range(len(crowd.radius)):
        distance = _distance(crowd, routes, i, crowd.goal[i]) if _chooses(crowd, i) else -1.0
        if distance >= 0:
            prospects.ahead[crowd.goal[i], _band(distance)] += 1
    for goal in range(len(routes.cost)):
        for band in range(1, _BANDS):
            prospects.ahead[goal, band] += prospects.ahead[goal, band - 1]
    for i in range(len(crowd.radius)):
        if not _chooses(crowd, i) or (i % turns != turn and not crowd.shut_in[i]):
            continue
        own: Index = np.int64(crowd.goal[i])
        best = own
        here = there = _distance(crowd, routes, i, own)
        least = np.inf
        if here >= 0:
            reluctance = WORTHWHILE ** (1 + 3 * prospects.changes[i])
            least = reluctance * _expected(prospects, own, here, crowd.speed[i]) - TRIFLE
        for goal in range(len(routes.cost)):
            distance = _distance(crowd, routes, i, goal)
            time = _expected(prospects, goal, max(distance, 0.0), crowd.speed[i])
            if distance >= 0 and time < least:
                best, there, least = goal, distance, time
        if best != own:
            if here >= 0:
                _join(prospects, own, here, -1)
                prospects.changes[i] += 1
            _join(prospects, best, there, 1)
            crowd.goal[i] = best
