"""Each model against something that shares no code with it."""

import math

import numpy as np
import pytest
import shapely

from crowd.layout import Layout, Pillar, Wall
from crowd.models import force


def descent(potential, at, step=1e-6):
    return -np.array([potential(at + nudge) - potential(at - nudge) for nudge in step * np.eye(2)]) / (
        2 * step
    )


def capped(push):
    return push * 25 / max(np.hypot(*push), 25)


def others(position, i, reach):
    return [j for j in range(len(position)) if j != i and np.hypot(*(position[j] - position[i])) < reach]


@pytest.mark.parametrize("isotropy", [0.0, 0.4, 1.0])
def test_force_is_the_weighted_gradient_of_the_elliptic_potential(walk, scattered, isotropy):
    position, velocity, heading = scattered(1)
    run = walk("force", position, velocity, heading, isotropy=isotropy).exact()
    checked = 0
    for i in range(len(position)):
        expected, thinnest = np.zeros(2), 1.0
        for j in others(position, i, 4):
            stride, d = 2 * velocity[j], position[i] - position[j]

            def b(d, stride=stride):
                return np.sqrt((np.hypot(*d) + np.hypot(*(d - stride))) ** 2 - stride @ stride) / 2

            weight = isotropy + (1 - isotropy) * (1 - heading[i] @ d / np.hypot(*d)) / 2
            expected += capped(weight * descent(lambda d, b=b: 2.1 * np.exp(-b(d) / 0.3), d))
            thinnest = min(thinnest, b(d))
        if thinnest > 0.02:  # on somebody's very path, b is held off zero
            checked += 1
            found = (run.model.perceive(run.world, i).choice - 1.4 * heading[i]) / 0.5
            assert found == pytest.approx(expected, abs=0.02)
    assert checked > 25


def test_force_jostles_without_a_preferred_side(walk):
    run = walk("force", 10.0 * np.indices((50, 50)).reshape(2, -1).T, heading=(1, 0))
    run.model.decide(run.world)
    assert run.crowd.steer.mean(axis=0) == pytest.approx(0, abs=0.04)
    assert run.crowd.steer.std(axis=0) == pytest.approx(0.1 / np.sqrt(force.INTERVAL), rel=0.05)


def test_power_law_is_the_gradient_of_its_energy(walk, scattered):
    position, velocity, heading = scattered(2)
    run = walk("power_law", position, velocity, heading).exact()
    run.model.decide(run.world)
    felt = 0
    for i in range(len(position)):
        expected, soonest = np.zeros(2), np.inf
        for j in others(position, i, 4):
            u = velocity[i] - velocity[j]

            def collision(at, u=u, j=j):
                p = position[j] - at
                roots = np.roots([u @ u, -2 * p @ u, p @ p - 0.6**2])
                return roots.min() if np.isrealobj(roots) and roots.min() > 0 else np.inf

            if (time := collision(position[i])) < np.inf:
                soonest = min(soonest, time)
                energy = lambda at, tau=collision: 1.5 * np.exp(-tau(at) / 3) / tau(at) ** 2  # noqa: E731
                expected += capped(descent(energy, position[i]))
        if soonest > 0.1:
            felt += expected.any()
            assert run.crowd.steer[i] == pytest.approx(expected, rel=0.01, abs=0.01)
            shown = [count.seconds for count in run.model.perceive(run.world, i).countdowns]
            assert shown[:1] == pytest.approx([soonest] if soonest < 9 else [], rel=1e-3)
    assert felt > 20


def test_vision_takes_the_best_of_rays_walked_step_by_step(walk, scattered):
    position, velocity, heading = scattered(3, side=4, spacing=1.5)
    wall, pillar = Wall(((-1.0, -2.0), (-0.6, 3.0), (-2.0, 7.0))), Pillar((7.5, 3.0), 0.8)
    run = walk("vision", position, velocity, heading, Layout((wall,), (pillar,))).exact()
    run.model.decide(run.world)
    solid = shapely.LineString(wall.points).buffer(0.4, 64) | shapely.Point(pillar.centre).buffer(1.1, 64)
    turns, walked = np.radians(np.arange(-75, 76, 5)), np.arange(0, 8.001, 0.005)
    for i in range(len(position)):
        angle = np.arctan2(*heading[i][::-1]) + turns
        ways = np.column_stack([np.cos(angle), np.sin(angle)])
        path = position[i] + ways[:, None] * walked[:, None]
        hit = shapely.contains_xy(solid, path[..., 0], path[..., 1])
        for j in others(position, i, 4):
            if (position[j] - position[i]) @ heading[i] > np.cos(turns[0]) * math.dist(
                position[j], position[i]
            ):
                hit |= np.linalg.norm(path - position[j] - walked[:, None] / 1.4 * velocity[j], axis=2) < 0.6
        free = np.where(hit.any(axis=1), walked[hit.argmax(axis=1)], 8)
        ends = np.array([line.points[1] for line in run.model.perceive(run.world, i).lines])
        lengths = np.hypot(*ends[(ends @ (-heading[i][1], heading[i][0]) / np.hypot(*ends.T)).argsort()].T)
        assert np.delete(lengths, 15) == pytest.approx(free, abs=0.02)  # straight on is there twice
        detour = 64 + free**2 - 16 * free * np.cos(turns)
        taken = (ways @ run.crowd.target[i]).argmax()
        assert detour[taken] <= detour.min() + 0.1
        assert np.hypot(*run.crowd.target[i]) == pytest.approx(min(1.4, free[taken] / 0.5), abs=0.02)


@pytest.mark.parametrize("spacing", [0.7, 1.1, 3.0])
def test_orca_gives_the_velocities_of_rvo2(walk, scattered, spacing):
    pyrvo = pytest.importorskip("pyrvo")
    position, velocity, heading = scattered(4, side=12, spacing=spacing)
    run = walk("orca", position, velocity, heading).exact()
    peer = pyrvo.RVOSimulator(0.1, 5, 10, 2, 0.5, 0.3, 1.4)  # its step is the time to part after an overlap
    run.crowd.position[1] = run.crowd.position[0] + (0.1, 0.55)
    for i, at in enumerate(run.crowd.position.tolist()):
        peer.add_agent(at)
        peer.set_agent_velocity(i, velocity[i].tolist())
        peer.set_agent_pref_velocity(i, (1.4 * heading[i]).tolist())
    peer.do_step()
    run.model.decide(run.world)
    expected = [peer.get_agent_velocity(i).to_tuple() for i in range(len(position))]
    assert run.crowd.velocity == pytest.approx(np.array(expected), abs=2e-3)


def test_orca_draws_an_allowed_region_that_holds_its_choice(walk, scattered):
    run = walk("orca", *scattered(5, spacing=2.0))
    percepts = [run.model.perceive(run.world, i) for i in range(36)]
    for percept in percepts:
        if len(allowed := percept.areas[-1].points):
            assert shapely.Polygon(allowed).distance(shapely.Point(percept.choice * percept.seconds)) < 0.02
    assert sum(len(percept.areas[-1].points) > 0 for percept in percepts) > 25
