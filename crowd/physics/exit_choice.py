"""Which exit each person heads for."""

import numpy as np

from crowd.physics.jit import kernel
from crowd.physics.routing import Routes
from crowd.physics.state import INSIDE, UNGUIDED, Crowd
from crowd.physics.steering import nearest_node

CHOICE_INTERVAL = 1.0  # s


@kernel
def choose_exits(crowd: Crowd, routes: Routes) -> None:
    """The nearest that they can reach."""
    for i in range(len(crowd.radius)):
        if crowd.state[i] != INSIDE or crowd.goal[i] == UNGUIDED:
            continue
        row, column, _, _ = nearest_node(routes, crowd.position[i, 0], crowd.position[i, 1])
        crowd.goal[i], least = 0, np.inf
        for goal in range(len(routes.cost)):
            if (
                routes.width[goal, row, column] >= 2000 * crowd.radius[i]
                and routes.cost[goal, row, column] < least
            ):
                crowd.goal[i], least = goal, routes.cost[goal, row, column]
