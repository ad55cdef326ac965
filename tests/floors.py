"""Small worlds for the physics tests, and a watch on what must never happen in them."""

import numpy as np
import shapely

from crowd.layout import Exit, Layout, Wall, rectangle
from crowd.physics.obstacles import binned, solid_capsules
from crowd.physics.placing import floor_of, scatter
from crowd.physics.state import GONE, INSIDE, Forces, new_crowd
from crowd.physics.world import World

DT = 0.002


def room(side=10.0, door=1.0, thickness=0.1):
    """With a door in the middle of the right-hand wall."""
    jambs = (side, (side - door - thickness) / 2), (side, (side + door + thickness) / 2)
    wall = Wall((jambs[0], (side, 0), (0, 0), (0, side), (side, side), jambs[1]), thickness)
    return Layout(walls=(wall,), exits=(Exit(jambs),), areas=(rectangle(side, side),))


def world_of(layout, people, speed=1.5, radius=0.3, seed=0, forces=None, **options):
    """`people` is a list of positions, or a number to scatter over the layout's areas."""
    if isinstance(people, int):
        random = np.random.default_rng(seed)
        radius = random.uniform(0.25, 0.35, people)
        obstacles = binned(solid_capsules(layout, (0, 0)))
        people = scatter(floor_of(layout.areas, (0, 0)), obstacles, radius, 0.7, random)
    crowd = new_crowd(np.array(people), np.broadcast_to(radius, len(people)), speed)
    crowd.top_speed[:] = 1.3 * speed + 1.5
    return World(crowd, layout, forces or Forces(), dt=DT, seed=seed, **options)


def inside(world):
    return int((world.crowd.state == INSIDE).sum())


def empties(world, seconds):
    while inside(world) and world.steps * DT < seconds:
        world.advance(100)
    return inside(world) == 0


def assert_clear(world, before=None):
    """Nobody is in an obstacle, or crossed a wall since `before`; judged by shapely, not by the kernels."""
    present = world.crowd.state != GONE
    now = world.crowd.position[present].astype(float)
    assert np.isfinite(now).all()
    assert np.isfinite(world.crowd.velocity).all()
    for wall in world.layout.walls:
        axis = shapely.LineString(wall.points * 2 if len(wall.points) == 1 else wall.points)
        assert (shapely.distance(axis, shapely.points(now)) > wall.thickness / 2).all()
        if before is not None and len(now):
            assert not shapely.crosses(
                axis, shapely.linestrings(np.stack([before[present], now], axis=1))
            ).any()
    for pillar in world.layout.pillars:
        assert (np.hypot(*(now - pillar.centre).T) > pillar.radius).all()


def watch(world, seconds, every=10):
    for _ in range(round(seconds / DT / every)):
        before = world.crowd.position.astype(float)
        world.advance(every)
        assert_clear(world, before)
