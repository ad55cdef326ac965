"""The step that every walking model shares: steer, add up the forces, move by semi-implicit Euler."""

from typing import NamedTuple

import numpy as np

from crowd.physics.contact import Block, Law, add_pair_forces, new_block
from crowd.physics.geometry import length
from crowd.physics.jit import Array, f32, inline, kernel
from crowd.physics.neighbours import Grid, Pairs, find_pairs, new_grid, new_pairs
from crowd.physics.noise import NOISE_INTERVAL, redraw_noise
from crowd.physics.obstacles import Obstacles
from crowd.physics.packing import Packed, force, packed, put, vector
from crowd.physics.routing import Routes
from crowd.physics.state import MASS, Crowd
from crowd.physics.steering import STEER_INTERVAL, Exits, steer
from crowd.physics.walls import Near, drop_hidden, find_near, keep_out, new_near, set_wall_forces

SKIN = 0.3  # m; lists reach this much further than forces, and last until somebody has moved half of it

PAIRS, NEAR_WALLS = 0, 1  # places in `Lists.counts`


class Lists(NamedTuple):
    """Who and what is near each person."""

    grid: Grid
    pairs: Pairs
    near: Near
    counts: Array  # of pairs and of people near walls; negative when the lists must be made again


class Motion(NamedTuple):
    """The crowd's vectors, packed, and the room in which their forces are summed."""

    position: Packed
    velocity: Packed
    target: Packed
    steer: Packed
    noise: Packed
    listed_at: Packed  # positions when the lists were made
    force: Packed
    block: Block


def new_lists(people: int, period: tuple[float, float], capsules: int, roominess: int) -> Lists:
    pairs = new_pairs(roominess * (16 * people + 256))
    near = new_near(people, roominess * (4 * people + capsules), capsules)
    return Lists(new_grid(people, period), pairs, near, np.full(2, -1))


def motion_of(crowd: Crowd) -> Motion:
    position, velocity, target, own, noise = (
        packed(vectors)
        for vectors in (crowd.position, crowd.velocity, crowd.target, crowd.steer, crowd.noise)
    )
    listed_at, total = packed(crowd.position.copy()), packed(np.zeros(crowd.position.shape, np.int32))
    return Motion(position, velocity, target, own, noise, listed_at, total, new_block())


@inline
def _relist(law: Law, crowd: Crowd, motion: Motion, lists: Lists, obstacles: Obstacles) -> bool:
    """False if the lists are too short."""
    period = lists.grid.period
    for axis in range(2):
        for i in range(len(crowd.radius) if period[axis] > 0 else 0):
            crowd.position[i, axis] -= period[axis] * np.floor(crowd.position[i, axis] / period[axis])
    for i in range(len(crowd.radius)):
        motion.listed_at.word[i] = motion.position.word[i]
    pairs = find_pairs(
        lists.grid, lists.pairs, crowd.position, crowd.radius, crowd.state, law.pair_gap + f32(SKIN)
    )
    people = find_near(lists.near, crowd, obstacles, max(law.wall_gap, law.pair_gap / f32(2)) + f32(SKIN))
    if pairs < 0 or people < 0:
        return False
    lists.counts[PAIRS] = drop_hidden(
        lists.pairs, pairs, lists.near, obstacles.capsules, crowd.position, period
    )
    lists.counts[NEAR_WALLS] = people
    return True


@inline
def _move(law: Law, motion: Motion, limit: Array) -> bool:
    """True once somebody has outrun the lists."""
    people = np.uint64(len(limit))
    for i in range(people):
        fx, fy = force(motion.force, i)
        vx, vy = vector(motion.velocity, i)
        target_x, target_y = vector(motion.target, i)
        steer_x, steer_y = vector(motion.steer, i)
        noise_x, noise_y = vector(motion.noise, i)
        vx += law.dt * ((target_x - vx) * law.rate + steer_x + (fx + noise_x) * f32(1 / MASS))
        vy += law.dt * ((target_y - vy) * law.rate + steer_y + (fy + noise_y) * f32(1 / MASS))
        brake = min(limit[i] / max(length(vx, vy), f32(1e-9)), f32(1))
        put(motion.velocity, i, vx * brake, vy * brake)
    outrun = False
    for i in range(people):
        (x, y), (vx, vy) = vector(motion.position, i), vector(motion.velocity, i)
        x, y = x + law.dt * vx, y + law.dt * vy
        put(motion.position, i, x, y)
        was_x, was_y = vector(motion.listed_at, i)
        outrun |= (x - was_x) * (x - was_x) + (y - was_y) * (y - was_y) > f32((SKIN / 2) ** 2)
    for i in range(people):
        motion.force.word[i] = 0
    return outrun


@kernel
def advance(
    law: Law,
    crowd: Crowd,
    motion: Motion,
    lists: Lists,
    obstacles: Obstacles,
    routes: Routes,
    exits: Exits,
    seed: int,
    step: int,
    last: int,
) -> int:
    """Go from `step` to `last` and leave the lists fresh. Gives the step reached: an earlier one, or
    stale lists, mean that the lists need more room."""
    steer_every, noise_every = int(STEER_INTERVAL / law.dt + 0.5), int(NOISE_INTERVAL / law.dt + 0.5)
    capsules, period = obstacles.capsules, lists.grid.period
    while (lists.counts[PAIRS] >= 0 or _relist(law, crowd, motion, lists, obstacles)) and step < last:
        if step % noise_every == 0:
            redraw_noise(crowd, period, law.noise, seed, step)
        gone = step % steer_every == 0 and steer(law, crowd, routes, exits, lists.near, capsules, step)
        pairs, near_walls = lists.counts[PAIRS], lists.counts[NEAR_WALLS]
        tight = set_wall_forces(law, crowd, lists.near, near_walls, capsules, motion.force)
        add_pair_forces(
            law, period, motion.position, motion.velocity, lists.pairs, pairs, motion.block, motion.force
        )
        if _move(law, motion, crowd.limit) or gone:
            lists.counts[PAIRS] = -1
        keep_out(crowd, lists.near, tight, obstacles)
        step += 1
    return step
