"""The contact engine beside JuPedSim's social force and LAMMPS, in person-steps per CPU second on one core.

    python -m benchmarks.contact

Peers are optional: `pip install ".[peers]"`, and `lmp` (conda-forge's lammps) on the PATH.
"""

import copy
import importlib.util
import math
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from crowd.layout import Layout
from crowd.physics.state import GONE, INSIDE, UNGUIDED, Forces, new_crowd
from crowd.physics.world import World
from crowd.scene import STEP
from scenes.evacuation import SCENE

ROUNDS = 5  # ours and the peer take turns, and the best of each counts
JUPEDSIM_TARGET, LAMMPS_TARGET = 100, 5


def rate(advance, people, steps):
    start = time.process_time()
    advance(steps)
    return people * steps / (time.process_time() - start)


def room(people, jammed):
    """The default room's density, with its walls, routing, noise and history."""
    side = 15 * math.sqrt(people / 200)
    simulation = SCENE.start(people=people, room=side, speed=5.0 if jammed else 1.5)
    return simulation.play(side / 3 + 5 if jammed else 0.2)


def our_room(start):
    simulation = SCENE.simulation(start.setup)
    for fresh, saved in zip(simulation.world.crowd, start.world.crowd, strict=True):
        fresh[:] = saved
    simulation.steps = simulation.world.steps = start.steps
    simulation.world.relist()
    return rate(simulation.advance, np.count_nonzero(start.world.crowd.state != GONE), 1000)


def jupedsim_room(start):
    """The same people in the same places. Its wall friction aborts a jam, so it runs without friction."""
    import jupedsim as jps
    import shapely

    crowd, side = start.world.crowd, start.setup.settings["room"]
    passage = shapely.box(side - 1, side / 2 - 0.5, side + 3, side / 2 + 0.5)
    peer = jps.Simulation(
        model=jps.SocialForceModel(friction=0), geometry=shapely.box(0, 0, side, side) | passage, dt=STEP
    )
    stage = peer.add_exit_stage(shapely.box(side + 2.5, side / 2 - 0.5, side + 3, side / 2 + 0.5))
    journey = peer.add_journey(jps.JourneyDescription([stage]))
    for i in np.flatnonzero((crowd.state == INSIDE) & (crowd.position[:, 0] < side)):
        person = jps.SocialForceModelAgentParameters(
            position=tuple(crowd.position[i].tolist()),
            velocity=tuple(crowd.velocity[i].tolist()),
            desired_speed=float(crowd.speed[i]),
            radius=0.01,  # it refuses to add bodies that touch; the true radius is set below
            journey_id=journey,
            stage_id=stage,
        )
        peer.add_agent(person)
    inside = crowd.radius[(crowd.state == INSIDE) & (crowd.position[:, 0] < side)]
    for agent, radius in zip(peer.agents(), inside.tolist(), strict=True):
        agent.model.radius = radius
    return rate(peer.iterate, peer.agent_count(), max(40_000 // len(inside), 8))


def packed_torus(people):
    """3.1 people per m², in two streams that push through each other."""
    random = np.random.default_rng(0)
    across = round(math.sqrt(people))
    side = across / math.sqrt(3.1)
    position = (np.indices((across, across)).reshape(2, -1).T + 0.5) * side / across
    crowd = new_crowd(position, random.uniform(0.25, 0.35, across**2), 1.5)
    crowd.goal[:] = UNGUIDED
    crowd.heading[:, 0] = random.choice([-1, 1], across**2)
    world = World(crowd, Layout(), Forces(), dt=STEP, period=(side, side))
    world.advance(1000)
    return world


def our_torus(world):
    twin = World(copy.deepcopy(world.crowd), Layout(), Forces(), dt=STEP, period=world.period)
    return rate(twin.advance, len(world.crowd.radius), 1000)


LAMMPS_INPUT = """
dimension 2
units si
atom_style sphere
comm_modify vel yes
read_data people.data
pair_style hybrid/overlay gran/hooke 1.2e5 NULL 0 100 1 1 born 1.4
pair_coeff * * gran/hooke
pair_coeff * * born 160 0.08 0.6 0 0
neighbor 0.3 bin
neigh_modify delay 0 every 1 check yes
group right type 1
group left type 2
fix move all nve
fix drag all viscous 160
fix onwards right addforce 240 0 0
fix back left addforce -240 0 0
fix flat all enforce2d
timestep 0.002
run {steps}
"""


def lammps_torus(world):
    crowd, side = world.crowd, world.period[0]
    people = len(crowd.radius)
    steps = 2_000_000 // people
    rows = [
        f"{i + 1} {1 + (crowd.heading[i, 0] < 0)} {2 * r} {60 / (math.pi * r**3)} {x % side} {y % side} 0"
        for i, ((x, y), r) in enumerate(zip(crowd.position.tolist(), crowd.radius.tolist(), strict=True))
    ]
    box = f"0 {side} xlo xhi\n0 {side} ylo yhi\n-0.5 0.5 zlo zhi"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "people.data").write_text(
            f"people\n\n{people} atoms\n2 atom types\n{box}\n\nAtoms\n\n" + "\n".join(rows) + "\n"
        )
        Path(folder, "in").write_text(LAMMPS_INPUT.format(steps=steps))
        log = subprocess.run(
            ["lmp", "-in", "in"], cwd=folder, capture_output=True, text=True, check=True
        ).stdout
    seconds = (
        float(re.search(r"Loop time of (\S+)", log)[1]) * float(re.search(r"(\S+)% CPU use", log)[1]) / 100
    )
    return people * steps / seconds


def compare(case, state, ours, theirs, target):
    rounds = [(ours(state), theirs(state) if theirs else math.nan) for _ in range(ROUNDS)]
    best, peer = np.max(rounds, axis=0)
    verdict = (
        f"{peer / 1e6:7.3f} M {best / peer:6.1f}×  {'ok' if best >= target * peer else 'MISSED'}"
        if theirs
        else ""
    )
    print(f"{case:34}{best / 1e6:6.1f} M {verdict}", flush=True)


def main():
    jupedsim = jupedsim_room if importlib.util.find_spec("jupedsim") else None
    print(f"{'':34}{'ours':>8} {'JuPedSim':>9}  (target {JUPEDSIM_TARGET}×)")
    for people in (200, 2_000, 10_000):
        for jammed in (False, True):
            case = f"{people:,} people, {'jammed' if jammed else 'walking'}"
            compare(case, room(people, jammed), our_room, jupedsim, JUPEDSIM_TARGET)
    lammps = lammps_torus if shutil.which("lmp") else None
    print(f"{'':34}{'ours':>8} {'LAMMPS':>9}  (target {LAMMPS_TARGET}×)")
    for people in (200, 2_000, 10_000):
        compare(
            f"{people:,} people, periodic, 3.1 /m²", packed_torus(people), our_torus, lammps, LAMMPS_TARGET
        )


if __name__ == "__main__":
    main()
