"""Nobody passes through an obstacle, is launched by one, or feels anything through one."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crowd.errors import NoRoom
from crowd.layout import Layout, Pillar, Wall, rectangle
from crowd.physics.state import UNGUIDED, Forces
from tests.floors import assert_clear, empties, inside, room, watch, world_of


def charging(layout, people, speed, **options):
    world = world_of(layout, people, speed, **options)
    world.crowd.goal[:], world.crowd.heading[:] = UNGUIDED, (1, 0)
    return world


@pytest.mark.parametrize(
    "obstacle",
    [
        Layout(walls=(Wall(((16, -1), (16, 15)), 0.05),)),
        Layout(
            walls=(Wall(((16, -1), (16, 15)), 0),), pillars=(Pillar((15.2, 7), 0.1), Pillar((14.8, 3), 0.6))
        ),
        Layout(walls=(Wall(((14, 0), (30, 7), (14, 14)), 0.05),)),
    ],
    ids=["thin wall", "pillars", "sharp corner"],
)
@pytest.mark.parametrize(
    "forces", [Forces(), Forces(repulsion=0.0, wall_repulsion=0.0, stiffness=2e3)], ids=["firm", "limp"]
)
def test_a_charging_crowd_stays_out(obstacle, forces):
    pen = Layout(walls=(Wall(((17, 0), (0, 0), (0, 14), (17, 14)), 0.05),), areas=(rectangle(14, 14),))
    watch(charging(pen + obstacle, 300, 5, forces=forces), 6, every=15)


def jam(seed=0):
    world = world_of(room(), 120, 3, seed=seed)
    world.advance(3000)
    return world


def assert_calm(world):
    """A hard jam's own speeds reach about 2 m/s; a launch would hit the 5.4 m/s limit."""
    packed = (world.crowd.state == 0) & (world.crowd.position[:, 0] < 9.7)
    assert np.hypot(*world.crowd.velocity[packed].T).max() < 4.5


@pytest.mark.parametrize("path", [((9, 1), (9, 9)), ((4, 4), (10.2, 3.5)), ((9.6, 9), (9.6, 1))])
def test_people_slide_aside_for_a_dragged_pillar(path):
    world = jam()
    for centre in np.linspace(*path, 20):
        before = world.crowd.position.astype(float)
        world.edit(room() + Layout(pillars=(Pillar(tuple(centre), 0.6),)))
        assert_clear(world, before)
        watch(world, 0.016, every=8)
        assert_calm(world)
    world.edit(room())
    assert empties(world, 200)


def test_people_step_aside_for_a_wall_drawn_across_them():
    world = jam()
    before = world.crowd.position.copy()
    world.edit(room() + Layout(walls=(Wall(((8.5, 2), (8.5, 8))),)))
    assert_clear(world)
    assert np.hypot(*(world.crowd.position - before).T).max() < 1
    for _ in range(25):
        watch(world, 0.02)
        assert_calm(world)
    assert empties(world, 200)


def test_an_obstacle_that_leaves_nowhere_to_stand_changes_nothing():
    closet = room(side=2, door=0.8)
    world = world_of(closet, [(1, 1)])
    with pytest.raises(NoRoom):
        world.edit(closet + Layout(pillars=(Pillar((1, 1), 1.5),)))
    assert world.layout == closet
    assert world.crowd.position.tolist() == [[1, 1]]
    assert empties(world, 10)


def test_nothing_is_felt_through_a_wall():
    def lone_track(others):
        wall = Layout(walls=(Wall(((0, -9), (0, 9)), 0.02),))
        world = charging(wall, [(0.32, 0.1), *others], 3, forces=Forces(noise=0.0))
        world.crowd.heading[0] = (-1, 0)
        world.advance(1500)
        return world.crowd.position[0]

    crowd = [(-0.35 - 0.62 * column, 0.62 * row) for column in range(5) for row in range(-4, 5)]
    assert lone_track(crowd) == pytest.approx(lone_track([]), abs=1e-4)


@pytest.mark.parametrize(
    "walls",
    [
        (Wall(tuple(map(tuple, np.linspace((3, -4), (6, 4), 101)))),),
        (Wall(((3, -4), (6, 4))), Wall(((3, -4), (6, 4)))),
        (Wall(((6, 4), (3, -4))),),
        (Wall(((3, -4), (5.25, 2))), Wall(((3.75, -2), (6, 4))), Wall(((4.5, 0), (4.5, 0)))),
    ],
    ids=["100 pieces", "twice", "backwards", "overlapping"],
)
def test_a_wall_acts_the_same_however_it_was_drawn(walls):
    def track(walls):
        world = charging(Layout(walls=walls), [(2, -1.5)], 3, forces=Forces(noise=0.0))
        world.advance(1500)
        return world.crowd.position[0]

    assert track(walls) == pytest.approx(track((Wall(((3, -4), (6, 4))),)), abs=0.02)


def test_obstacles_may_touch_overlap_or_have_no_length():
    walls = Wall(((3, 3),)), Wall(((4, 4), (4, 4))), Wall(((0, 7), (3, 7))), Wall(((2, 6), (2, 8)))
    pillars = Pillar((6, 5), 0.5), Pillar((6, 5), 0.5), Pillar((6, 6), 0.5), Pillar((6.2, 4.6), 0.7)
    assert empties(world_of(room() + Layout(walls=walls, pillars=pillars), 40), 90)


def test_a_scribble_of_2000_pieces_holds_people_out():
    turn = np.linspace(0, 150, 2001)
    scribble = np.c_[5 + np.cos(turn) * (1 + np.sin(turn * 0.37)), 5 + 2 * np.sin(turn * 1.13)]
    world = world_of(room() + Layout(walls=(Wall(tuple(map(tuple, scribble)), 0.1),)), 40, 3)
    watch(world, 1, every=25)
    assert empties(world, 90)


def test_two_people_on_one_point_part_gently():
    world = world_of(room(), [(5, 5), (5, 5)])
    watch(world, 1)
    assert 0.6 < np.hypot(*np.subtract(*world.crowd.position)) < 4
    assert empties(world, 20)


spots = st.tuples(st.floats(0, 10), st.floats(0, 10))
walls = st.builds(Wall, st.lists(spots, min_size=1, max_size=3).map(tuple), st.floats(0, 0.4))
pillars = st.builds(Pillar, spots, st.floats(0.05, 1.2))
layouts = st.builds(Layout, st.lists(walls, max_size=3).map(tuple), st.lists(pillars, max_size=4).map(tuple))


@given(layout=layouts, seed=st.integers(0, 999))
def test_whatever_is_drawn_people_stay_clear_and_those_with_a_route_leave(layout, seed):
    world = world_of(room(), 12, 2, seed=seed)
    world.advance(200)
    try:
        world.edit(room() + layout)
    except NoRoom:
        return
    watch(world, 1, every=25)
    while inside(world) > world.crowd.shut_in.sum() and world.steps < 100_000:
        world.advance(500)
    assert_clear(world)
    assert inside(world) == world.crowd.shut_in.sum()
