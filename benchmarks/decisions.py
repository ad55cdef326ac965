"""Decisions per CPU second of each model, neighbour search included, beside pyrvo's on the same crowd.

pip install pyrvo && python -m benchmarks.decisions
"""

import math
import time

import pyrvo

from crowd.models import AVOIDING, orca
from scenes.crossing import SCENE

DENSITY = 1.75  # /m²
TARGETS = {"orca": 4, "power_law": 3, "force": 3, "vision": 0.5}  # times pyrvo's rate
DECISIONS = 200_000  # in each measurement, at least


def rates(people: int) -> dict[str, float]:
    """All decide for the same moments of two crossing streams, so none meets an easier crowd."""
    run = SCENE.start(people=people, size=math.sqrt(people / DENSITY), model="orca").play(2)
    world, crowd = run.world, run.world.crowd
    models = {name: model(run.setup.settings) for name, model in AVOIDING.items()}
    peer = pyrvo.RVOSimulator(0.05, orca.RANGE, orca.NEIGHBOURS, orca.HORIZON, orca.WALL_HORIZON, 0.3, 1.4)
    for i in range(people):
        peer.add_agent((0, 0))
        peer.set_agent_radius(i, crowd.radius[i])
        peer.set_agent_pref_velocity(i, (crowd.speed[i] * crowd.heading[i]).tolist())
    for model in models.values():
        model.decide(world)
    spent = dict.fromkeys([*models, "pyrvo"], 0.0)
    moments = max(DECISIONS // people, 1)
    for _ in range(moments):
        velocity = run.play(0.05).world.crowd.velocity.copy()
        for name, model in models.items():
            began = time.process_time()
            model.decide(world)
            spent[name] += time.process_time() - began
            crowd.velocity[:], crowd.steer[:] = velocity, 0
        for i, (at, moving) in enumerate(zip(crowd.position.tolist(), velocity.tolist(), strict=True)):
            peer.set_agent_position(i, at)
            peer.set_agent_velocity(i, moving)
        began = time.process_time()
        peer.do_step()
        spent["pyrvo"] += time.process_time() - began
    return {name: moments * people / seconds for name, seconds in spent.items()}


def main() -> None:
    for people in (200, 10_000):
        measured = rates(people)
        print(f"{people:,} people")
        for name, rate in measured.items():
            target = f" (target {TARGETS[name]}×)" if name in TARGETS else ""
            print(f"  {name:10} {rate / 1e6:5.2f} M/s  {rate / measured['pyrvo']:4.1f}× pyrvo{target}")


if __name__ == "__main__":
    main()
