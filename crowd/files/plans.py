"""Floor plans in well-known text (WKT), by JuPedSim's convention."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from crowd.errors import InputError
from crowd.files.limits import MAX_POINTS, check_count, check_extent, not_finite
from crowd.layout import Area, Exit, Layout, Wall
from crowd.physics.obstacles import MAX_SEGMENTS
from crowd.physics.placing import corners

EDGE = 0.02  # m, the thickness of the wall along a plan's edge
DENSITY = 0.5  # people per m² that a plan opens with
MOST_PEOPLE = 2000


class Plan(NamedTuple):
    layout: Layout
    people: int  # a number that suits it
    unused: int  # shapes: waypoints, journeys, and lines and points where areas belong


def read_plan(text: str) -> Plan:
    walkable, exits, starts, *others = _members(_parsed(text))
    unused = sum(map(len, others)) + sum(part.geom_type != "Polygon" for part in (*walkable, *starts))
    check_count(sum(shapely.get_num_coordinates(walkable)), 2 * MAX_SEGMENTS, "points on its edges")
    floor = _polygons(shapely.union_all([_mended(part) for part in walkable if part.geom_type == "Polygon"]))
    if not floor:
        raise InputError(
            "It has no walkable area. Give a POLYGON or MULTIPOLYGON, in metres.", reason="no_walkable"
        )
    walls = [Wall(corners(polygon.exterior), EDGE) for polygon in floor]
    walls += [Wall(corners(hole), EDGE, solid=True) for polygon in floor for hole in polygon.interiors]
    areas = [polygon for part in starts for polygon in _polygons(_mended(part))]
    layout = Layout(
        walls=tuple(walls),
        exits=tuple(map(_exit, exits)),
        areas=tuple(Area(corners(area.exterior), tuple(map(corners, area.interiors))) for area in areas),
    )
    room = shapely.MultiPolygon(floor) & shapely.union_all(areas) if areas else shapely.MultiPolygon(floor)
    return Plan(layout, min(max(round(DENSITY * room.area), 1), MOST_PEOPLE), unused)


def _parsed(text: str) -> BaseGeometry:
    check_count(text.count(","), MAX_POINTS, "points")
    if re.search(r"\b(nan|inf|infinity)\b", text, re.IGNORECASE):
        raise not_finite()
    try:
        with np.errstate(all="ignore"):
            plan = shapely.from_wkt(re.sub(r"(?i)^SRID=\d+;", "", text))
    except (shapely.errors.ShapelyError, NotImplementedError) as error:
        cause = str(error).removeprefix("ParseException: ").strip()[:120]
        raise InputError(
            f"It is neither a layout nor a WKT floor plan ({cause}). Use straight-edged polygons.",
            reason="bad_plan" if re.match(r"(?i)SRID|\w*(POLYGON|COLLECTION)", text) else "other_kind",
        ) from None
    points = shapely.get_coordinates(plan)
    if not np.isfinite(points).all():
        raise not_finite()
    if len(points):
        check_extent(points)
    return shapely.force_2d(plan)


def _members(plan: BaseGeometry) -> list[list[BaseGeometry]]:
    """The walkable area, exits and start areas, and whatever follows them."""
    members = list(shapely.get_parts(plan))
    nested = any(member.geom_type == "GeometryCollection" for member in members)
    groups = [list(_parts(member)) for member in (members if nested else [plan])]
    return [*groups, [], []]


def _parts(geometry: BaseGeometry) -> Iterator[BaseGeometry]:
    if hasattr(geometry, "geoms"):
        for part in geometry.geoms:
            yield from _parts(part)
    elif not geometry.is_empty:
        yield geometry


def _mended(geometry: BaseGeometry) -> BaseGeometry:
    """Holes may touch, overlap or reach over the edge, and rings may cross themselves."""
    return geometry if geometry.is_valid else shapely.make_valid(geometry, method="structure")


def _polygons(geometry: BaseGeometry) -> list[shapely.Polygon]:
    return [part for part in _parts(geometry) if isinstance(part, shapely.Polygon)]


def _exit(shape: BaseGeometry) -> Exit:
    if shape.length == 0:
        raise InputError(
            "One of its exits is a point. Give each exit as a POLYGON or a LINESTRING.", reason="bad_shape"
        )
    return Exit(corners(shape.exterior if isinstance(shape, shapely.Polygon) else shape))
