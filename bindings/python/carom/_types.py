"""The plain values that pass in and out. The extension builds them by position: see src/records.hpp."""
from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

Vec2: TypeAlias = tuple[float, float]
Vec3: TypeAlias = tuple[float, float, float]
Quat: TypeAlias = tuple[float, float, float, float]
Cell: TypeAlias = tuple[int, int]
Numbers: TypeAlias = "Sequence[float] | NDArray[Any]"
Id: TypeAlias = "int | np.integer[Any]"
Records: TypeAlias = "np.recarray[Any, np.dtype[np.record]]"
Angle: TypeAlias = "float | Rotation | Vec2"
Shape: TypeAlias = ("Circle | Box | Capsule | Segment | _core.Polygon | _core.Chain | _core.Mask | _core.Compound"
                    " | _core.TileMap")
Shape3: TypeAlias = "Sphere | Box3 | Capsule3 | _core.Mesh"


class Rotation(NamedTuple):
    cos: float = 1
    sin: float = 0

    @property
    def radians(self) -> float:
        return math.atan2(self.sin, self.cos)


class Pose(NamedTuple):
    """A bare position will do wherever a pose is wanted."""
    position: Numbers = (0, 0)
    angle: Angle = 0


class Pose3(NamedTuple):
    position: Numbers = (0, 0, 0)
    rotation: Numbers = (0, 0, 0, 1)


class Bounds(NamedTuple):
    min: Vec2
    max: Vec2


class Bounds3(NamedTuple):
    min: Vec3
    max: Vec3


# Shapes are not tuples, so that a Circle never equals a Sphere.
@dataclass(frozen=True, slots=True)
class Circle:
    radius: float


@dataclass(frozen=True, slots=True)
class Box:
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Capsule:
    start: Numbers
    end: Numbers
    radius: float


@dataclass(frozen=True, slots=True)
class Segment:
    start: Numbers
    end: Numbers


@dataclass(frozen=True, slots=True)
class Sphere:
    radius: float


@dataclass(frozen=True, slots=True)
class Box3:
    width: float
    height: float
    depth: float


@dataclass(frozen=True, slots=True)
class Capsule3:
    start: Numbers
    end: Numbers
    radius: float


class Part(NamedTuple):
    shape: Shape
    position: Numbers = (0, 0)
    angle: Angle = 0


class Circles(NamedTuple):
    """Arrays of one length."""
    x: ArrayLike
    y: ArrayLike
    radius: ArrayLike


class Boxes(NamedTuple):
    """Arrays of one length. `x` and `y` are the centres."""
    x: ArrayLike
    y: ArrayLike
    width: ArrayLike
    height: ArrayLike


class Roles(NamedTuple):
    solid: bool = False
    opaque: bool = False
    trigger: bool = False


class Grid(NamedTuple):
    column_step: Numbers = (1, 0)
    row_step: Numbers = (0, 1)
    origin: Numbers = (0, 0)
    odd_column_shift: Numbers = (0, 0)
    odd_row_shift: Numbers = (0, 0)

    @staticmethod
    def of_cells(width: float, height: float) -> Grid:
        return Grid((width, 0), (0, height))


class Tile(NamedTuple):
    """With no shape, it is the whole cell."""
    shape: Shape | None = None
    position: Numbers = (0, 0)
    angle: Angle = 0
    one_way: Numbers = (0, 0)
    roles: Roles = Roles(True, True, True)
    user_data: int = 0


class MapObject(NamedTuple):
    shape: Shape
    position: Numbers = (0, 0)
    angle: Angle = 0
    tile: int = 1


class TileLayer(NamedTuple):
    grid: Grid = Grid()
    roles: Roles = Roles(solid=True)
    objects: Sequence[MapObject] = ()


class TileRef(NamedTuple):
    """False if it was no map that was met."""
    cell: Cell
    layer: int
    tile: int

    def __bool__(self) -> bool:
        return self.tile != 0


class Filter(NamedTuple):
    category: int = 1
    collides_with: int = 0xFFFF_FFFF


@dataclass(frozen=True, slots=True, kw_only=True)
class QueryFilter:
    category: int = 0xFFFF_FFFF
    collides_with: int = 0xFFFF_FFFF
    ignore: Collection[Id] = ()
    accept: Callable[[int, int], object] | None = None
    """Takes a body's id and user data. It may be asked twice about one body."""
    hit_sensors: bool = False
    skip_started_inside: bool = False
    skip_back_faces: bool = False
    role: Literal["solid", "opaque", "trigger"] = "solid"
    tolerance: float | None = None


class Body(NamedTuple):
    shape: Shape
    position: Vec2
    angle: Rotation
    filter: Filter
    is_static: bool
    sensor: bool
    enabled: bool
    group: int
    user_data: int
    one_way: Vec2
    bullet: bool
    stop_at_solid: bool = False


class Body3(NamedTuple):
    shape: Shape3
    position: Vec3
    rotation: Quat
    filter: Filter
    is_static: bool
    sensor: bool
    enabled: bool
    group: int
    user_data: int


class Ball(NamedTuple):
    position: Vec2
    velocity: Vec2 = (0, 0)
    radius: float = 1
    mass: float | None = None
    restitution: float = 1
    filter: Filter = Filter()
    user_data: int = 0


class BallSettings(NamedTuple):
    bounds: Bounds | None = None
    gravity: Vec2 = (0, 0)
    collision_budget: int = 64


class Touch(NamedTuple):
    normal: Vec2
    depth: float
    point: Vec2
    part_a: int
    part_b: int
    tile: TileRef
    wedged: bool


class PartTouch(NamedTuple):
    part_a: int
    part_b: int
    normal: Vec2
    depth: float
    points: list[Vec2]
    point_count: int
    tile: TileRef


class Hit(NamedTuple):
    body: int
    fraction: float
    point: Vec2
    normal: Vec2
    part: int
    moving_part: int
    tile: TileRef
    started_inside: bool


class Separation(NamedTuple):
    distance: float
    point_a: Vec2
    point_b: Vec2
    part_a: int
    part_b: int
    tile: TileRef


class Contact(NamedTuple):
    a: int
    b: int
    normal: Vec2
    depth: float
    point: Vec2
    part_a: int
    part_b: int
    sensor: bool
    tile: TileRef
    fraction: float
    wedged: bool


class Overlap(NamedTuple):
    body: int
    part: int
    tile: TileRef


class Neighbour(NamedTuple):
    body: int
    distance: float
    point: Vec2
    part: int
    tile: TileRef


class Touch3(NamedTuple):
    normal: Vec3
    depth: float
    point: Vec3
    triangle: int
    tag: int
    wedged: bool


class Hit3(NamedTuple):
    body: int
    fraction: float
    point: Vec3
    normal: Vec3
    triangle: int
    tag: int
    barycentrics: list[float]
    back_face: bool
    started_inside: bool


class Contact3(NamedTuple):
    a: int
    b: int
    normal: Vec3
    depth: float
    point: Vec3
    triangle: int
    tag: int
    sensor: bool
    wedged: bool


class Overlap3(NamedTuple):
    body: int
    triangle: int
    tag: int


class Profile(NamedTuple):
    bounds_ms: float
    shapes_ms: float
    pixels_ms: float
    contacts_ms: float
    events_ms: float


class Footing(NamedTuple):
    body: int
    pose: Pose
    airborne: bool


class Move(NamedTuple):
    position: Vec2
    on_floor: bool
    on_wall: bool
    on_ceiling: bool
    floor: Hit | None
    footing: Footing
    hits: list[Hit]
    entered: list[Overlap]
    crushed: bool


class Push(NamedTuple):
    position: Vec2
    is_clear: bool


class Parting(NamedTuple):
    move_a: Vec2
    move_b: Vec2


class Bounce(NamedTuple):
    velocity_a: Vec2
    velocity_b: Vec2
    impulse: float


class DrawStyle(NamedTuple):
    body: int
    part: int
    is_static: bool
    sensor: bool
    touching: bool
    tile: TileRef
    roles: Roles
    one_way: Vec2


class Frame(NamedTuple):
    number: int
    bodies: Records
    """Of id, position, angle, z and user_data."""
    shapes: list[Shape]
    """One for each body, if asked for."""
    contacts: Records
    balls: Records
