"""Wall time and peak memory of the commands, on small and large inputs, from a warm start.

python -m benchmarks.commands
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import shapely

MAIN = Path(__file__).parents[1] / "main.py"
SWEEP = "sweep evacuation --vary speed=1,2,3,5 --seeds 24"
LINES = (
    "scenes",
    "run evacuation",
    "run evacuation --trajectory out.txt",
    "run evacuation --set people=50000 --set room=240 --set door=20 --seconds 10",
    "run evacuation --set people=10000 --set room=110 --seconds 20 --trajectory out.txt",
    "run counterflow",
    "run counterflow --set people=5000 --set length=200 --set width=30 --set model=orca --seconds 10",
    "run crossing",
    "run ring",
    "run dense",
    "run barrier",
    "run sandbox",
    "run sandbox --layout stadium --seconds 10",
    "run sandbox --layout columns.wkt --set people=5000 --seconds 1",
    "record evacuation out.png --seconds 30",
    "record evacuation out.gif --seconds 20 --size 800x450",
    "record evacuation out.mp4 --seconds 40",
    "record dense out.mp4 --seconds 8 --size 3840x2160",
    f"{SWEEP} --jobs 1 --csv one.csv",
    f"{SWEEP} --jobs 2 --csv two.csv",
)


def hall_of_columns():
    """300 × 200 m with 2,000 square columns and four exits, as JuPedSim would write it."""
    columns = [
        shapely.box(x, y, x + 0.8, y + 0.8) for x in np.linspace(5, 294, 50) for y in np.linspace(5, 194, 40)
    ]
    floor = shapely.Polygon(shapely.box(0, 0, 300, 200).exterior, [each.exterior for each in columns])
    exits = [shapely.box(x, y, x + 2, y + 2) for x in (0, 298) for y in (0, 198)]
    return shapely.GeometryCollection([shapely.GeometryCollection(each) for each in ([floor], exits)]).wkt


def measure(line, folder):
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    command = subprocess.Popen([sys.executable, MAIN, *line.split()], cwd=folder, **quiet)
    _, status, usage = os.wait4(command.pid, 0)
    took = time.perf_counter() - began
    print(f"{took:6.1f} s {usage.ru_maxrss / 1024:5.0f} MB  {line}" + "  FAILED" * bool(status), flush=True)
    return took


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "columns.wkt").write_text(hall_of_columns())
        *_, one, two = (measure(line, folder) for line in LINES)
        same = (folder / "one.csv").read_bytes() == (folder / "two.csv").read_bytes()
        print(f"two cores: {one / two:.2f}× one (target 1.8×), results {'equal' if same else 'DIFFER'}")
        if "validate" in sys.argv:
            measure("validate", folder)


if __name__ == "__main__":
    main()
