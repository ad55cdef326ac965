"""Keeps routes up to date with the layout, without stalling the window or making a run depend on timing."""

from concurrent.futures import Future, ThreadPoolExecutor

from crowd.physics.routing import Routes, Terrain, no_routes

QUICK = 70_000  # units of work (about a lattice node each) that the very next step waits for
WORK_PER_SECOND = 4e6  # of simulated time allowed for the rest; a slower machine makes time wait

_SOLVER = ThreadPoolExecutor(2, "routes")  # so that a large plan left behind holds up no small one


class Navigator:
    """Routes are solved in the background and take effect at a step fixed in advance."""

    def __init__(self, dt: float) -> None:
        self.routes = no_routes()
        self.due: int | None = None  # the step at which `adopt` must be called
        self.imminent = False  # quick routes are on their way, and the next step waits for them
        self._dt = dt
        self._solving: Future[Routes] = Future()
        self._next: Terrain | None = None

    @property
    def ready(self) -> bool:
        return self._solving.done()

    def request(self, terrain: Terrain, step: int) -> None:
        work = terrain.nodes + 200 * len(terrain.capsules) if terrain.goals else 0
        if self.due is not None:
            self._next = terrain  # of a drag's many layouts only the latest matters
        else:
            self.imminent = work <= QUICK
            self._solving = _SOLVER.submit(terrain.surveyed() if self.imminent else terrain.solve)
            self.due = step if self.imminent else step + 1 + int(work / WORK_PER_SECOND / self._dt)

    def adopt(self, step: int) -> None:
        self.routes, self.due, self.imminent = self._solving.result(), None, False
        if terrain := self._next:
            self._next = None
            self.request(terrain, step)
