"""People per second through the exits."""

import math

from crowd.physics.jit import Array


def steady_flow(out_times: Array, people: int, now: float) -> float | None:
    """From 10% to 90% out, or to `now` if fewer are out. None until there is an interval to measure."""
    first, last = max(math.ceil(0.1 * people), 1), math.ceil(0.9 * people)
    if len(out_times) < first:
        return None
    end = out_times[last - 1] if len(out_times) >= last else now
    span = end - out_times[first - 1]
    return float((min(len(out_times), last) - first) / span) if span > 0 else None
