"""The plain values that have a form of their own in Python. The extension builds them by position."""
from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from ._generated_records import Footing, Footing3, Hit, Hit3, MapObject, Overlap, Overlap3, Shape, Shove, Shove3

Vec2: TypeAlias = tuple[float, float]
Vec3: TypeAlias = tuple[float, float, float]
Quat: TypeAlias = tuple[float, float, float, float]
Cell: TypeAlias = tuple[int, int]
Cell3: TypeAlias = tuple[int, int, int]
Numbers: TypeAlias = "Sequence[float] | NDArray[Any]"
Id: TypeAlias = "int | np.integer[Any]"
Records: TypeAlias = "np.recarray[Any, np.dtype[np.record]]"
Angle: TypeAlias = "float | Rotation | Vec2"
PoseLike: TypeAlias = "Pose | Numbers"
Pose3Like: TypeAlias = "Pose3 | Numbers"
Region: TypeAlias = tuple[Numbers, Numbers]
# All the answers, and where those of each question start, and the last one's end.
Lists: TypeAlias = tuple[Records, NDArray[np.int64]]
_Ids = TypeVar("_Ids", int, NDArray[np.uint64])


def index_of(ids: _Ids) -> _Ids:
    """The slot of an id, or of each: small, dense, and reused after a removal. Good for indexing your own arrays."""
    if isinstance(ids, np.ndarray):
        return ids & np.uint64(0xFFFF_FFFF)
    return int(ids) & 0xFFFF_FFFF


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
    skip_tags: Collection[int] = ()
    """In 3D, it passes through the triangles, cells and voxels that have these tags."""
    only_tags: Collection[int] = ()
    """If there are any, it also passes through those that have any other."""


class Profile(NamedTuple):
    bounds_ms: float
    shapes_ms: float
    pixels_ms: float
    contacts_ms: float
    events_ms: float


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
    velocity: Vec2
    """What is left of `by`, once it slides along what it met."""
    wall: Hit | None
    ceiling: Hit | None
    floor_velocity: Vec2
    """How far the floor that it ends on, or has left, moved since the last move."""
    floor_turn: Rotation
    pushed: list[Shove]
    crushers: list[int]


class Move3(NamedTuple):
    position: Vec3
    on_floor: bool
    on_wall: bool
    on_ceiling: bool
    floor: Hit3 | None
    footing: Footing3
    hits: list[Hit3]
    entered: list[Overlap3]
    crushed: bool
    velocity: Vec3
    wall: Hit3 | None
    ceiling: Hit3 | None
    floor_velocity: Vec3
    floor_turn: Quat
    pushed: list[Shove3]
    crushers: list[int]


class Push(NamedTuple):
    position: Vec2
    is_clear: bool


class Push3(NamedTuple):
    position: Vec3
    is_clear: bool


class Parting(NamedTuple):
    move_a: Vec2
    move_b: Vec2


class Bounce(NamedTuple):
    velocity_a: Vec2
    velocity_b: Vec2
    impulse: float


class Difference(NamedTuple):
    """Where two snapshots first differ."""
    body: int
    """0 if they differ only in what is no body's. If `field` begins with "ball.", it is a ball's id."""
    field: str


class Frame(NamedTuple):
    number: int
    bodies: Records
    """Of id, position, angle, z and user_data."""
    shapes: list[Shape]
    """One for each body, if asked for."""
    contacts: Records
    balls: Records
