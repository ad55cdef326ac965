"""Small places for the sandbox's tests, and a check that nobody leaves the floor."""

import numpy as np
import shapely

from crowd.layout import Exit, Layout, Wall
from crowd.physics.state import INSIDE
from scenes.sandbox import SCENE


def box(left, bottom, right, top):
    return (left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)


ROOM = Wall(box(0.0, 0.0, 12.0, 8.0))
WAY_OUT = Exit(((12.0, 3.0), (12.0, 5.0)))
HALL = Layout((ROOM,), exits=(WAY_OUT,))


def start(layout, people=20, seed=0, **settings):
    return SCENE.start(seed, layout, people=people, **settings)


def positions(run):
    """Of those still inside."""
    crowd = run.world.crowd
    return crowd.position[crowd.state == INSIDE] + np.array(run.origin)


def play_within(run, floor, seconds):
    """Until it is empty or stalls. Judged by shapely: nobody who is inside ever steps off `floor`."""
    shapely.prepare(floor)
    while run.time < seconds and not (run.finished or run.stalled):
        run.advance(50)
        assert shapely.contains_xy(floor, positions(run)).all()
    return run
