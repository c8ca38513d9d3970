# Generated from include/carom/c by ./dev generate. Do not edit.
from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, Union

from . import _core
from . import _types as t


@dataclass(frozen=True, slots=True)
class Circle:
    """A disc about the origin. Radius 0 is a point."""
    radius: float


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle, centred on the origin."""
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Capsule:
    """All that lies within `radius` of a segment."""
    start: t.Numbers
    end: t.Numbers
    radius: float


@dataclass(frozen=True, slots=True)
class Segment:
    """A straight line with no width, solid from both sides."""
    start: t.Numbers
    end: t.Numbers


@dataclass(frozen=True, slots=True)
class Sphere:
    """A ball about the origin. Radius 0 is a point."""
    radius: float


@dataclass(frozen=True, slots=True)
class Box3:
    """A box, centred on the origin."""
    width: float
    height: float
    depth: float


@dataclass(frozen=True, slots=True)
class Capsule3:
    """All that lies within `radius` of a segment."""
    start: t.Numbers
    end: t.Numbers
    radius: float


@dataclass(frozen=True, slots=True)
class Cylinder:
    """A cylinder along y, centred on the origin."""
    radius: float
    height: float


Shape: TypeAlias = Union[Circle, Box, Capsule, Segment, "_core.Polygon", "_core.Chain", "_core.Mask", "_core.Compound",
                         "_core.TileMap"]
Shape3: TypeAlias = Union[Sphere, Box3, Capsule3, "_core.Mesh", Cylinder, "_core.Hull", "_core.Compound3",
                          "_core.HeightField", "_core.Voxels"]


class Bounds(NamedTuple):
    """An upright box, edges included."""
    min: t.Vec2
    max: t.Vec2


class SubShape(NamedTuple):
    """What a result met within a shape, in the same way for every kind and in both dimensions. What does not apply
    is 0."""
    part: int
    """The index among a compound's parts; in a tile map, those of the compound that the tile holds."""
    inner_part: int
    """If that part is a compound too, which of its parts."""
    cell: t.Cell3
    """A tile's column, row and layer; a height field's column, 0 and row; or a voxel's x, y and z."""
    piece: int
    """A mesh's triangle, a chain's segment, or a triangle of a height field's cell."""


class Part(NamedTuple):
    """A shape and where it stands."""
    shape: Shape
    position: t.Numbers = (0, 0)
    angle: t.Angle = t.Rotation()


class Tile(NamedTuple):
    """What a cell can hold."""
    shape: Shape | None = None
    """Any but a map, placed from the cell's corner. It may be null, for the whole cell."""
    position: t.Numbers = (0, 0)
    angle: t.Angle = t.Rotation()
    one_way: t.Numbers = (0, 0)
    """As a body's."""
    roles: t.Roles = t.Roles(True, True, True)
    """It plays those of its layer's roles that are also here."""
    user_data: int = 0


class MapObject(NamedTuple):
    """A shape that stands anywhere in a layer, with the roles, one-way direction and user data of tile number
    `tile`."""
    shape: Shape
    position: t.Numbers = (0, 0)
    angle: t.Angle = t.Rotation()
    tile: int = 1


class Touch(NamedTuple):
    """How two shapes meet. Moving b by normal * depth parts them."""
    normal: t.Vec2
    """A unit vector from a to b."""
    depth: float
    point: t.Vec2
    """Lies in both."""
    part_a: int
    """Of a compound, the part that is in deepest."""
    part_b: int
    """Of a compound, the part that is in deepest."""
    tile: t.TileRef
    """Of b if it is a map, else of a."""
    wedged: bool
    """They have no room to part, so this move leaves them touching elsewhere."""
    sub_shape_a: SubShape
    """What is in deepest within a."""
    sub_shape_b: SubShape
    """And within b."""


class PartTouch(NamedTuple):
    """How one part of a meets one part of b. Each tile of a map is a part."""
    part_a: int
    part_b: int
    normal: t.Vec2
    depth: float
    points: list[t.Vec2]
    point_count: int
    """2 where flat sides meet, else 1."""
    tile: t.TileRef
    sub_shape_a: SubShape
    """What touches within a."""
    sub_shape_b: SubShape
    """And within b."""


class Hit(NamedTuple):
    """Where a ray or a moving shape first meets something."""
    body: int
    """Names nothing where there is no world."""
    fraction: float
    """Of the way, from 0 to 1."""
    point: t.Vec2
    normal: t.Vec2
    """A unit vector that faces the caster."""
    part: int
    """Of the compound that was hit, and of the one that moved."""
    moving_part: int
    """Of the compound that was hit, and of the one that moved."""
    tile: t.TileRef
    started_inside: bool
    sub_shape: SubShape
    """What was hit within the body."""
    moving_sub_shape: SubShape
    """What hit it within the moving shape."""


class Separation(NamedTuple):
    """How far apart two shapes are."""
    distance: float
    """0 if they touch; infinite if one is an empty mask or map."""
    point_a: t.Vec2
    """The closest points."""
    point_b: t.Vec2
    """The closest points."""
    part_a: int
    part_b: int
    tile: t.TileRef
    sub_shape_a: SubShape
    """Where the closest point lies within a."""
    sub_shape_b: SubShape
    """And within b."""


class Bounds3(NamedTuple):
    """An axis-aligned box, faces included."""
    min: t.Vec3
    max: t.Vec3


class Part3(NamedTuple):
    """A shape and where it stands."""
    shape: Shape3
    position: t.Numbers = (0, 0, 0)
    rotation: t.Numbers = (0, 0, 0, 1)


class Triangle(NamedTuple):
    """Three indices into a mesh's vertices, anticlockwise from the front, and the triangle's tag."""
    corners: list[int]
    tag: int


class Touch3(NamedTuple):
    """How two shapes meet. Moving b by normal * depth parts them."""
    normal: t.Vec3
    depth: float
    point: t.Vec3
    triangle: int
    """If either is a mesh, of the triangle that is in deepest."""
    tag: int
    """If either is a mesh, of the triangle that is in deepest."""
    wedged: bool
    """They have no room to part, so this move leaves them touching elsewhere."""
    sub_shape_a: SubShape
    """What is in deepest within a."""
    sub_shape_b: SubShape
    """And within b."""


class PartTouch3(NamedTuple):
    """A manifold: how one convex piece of a meets one of b. A piece is a triangle, a voxel, a part or a whole."""
    normal: t.Vec3
    """A unit vector from a to b, which never shows an edge or a face that a neighbour hides."""
    depth: float
    """That of the first point, which is the deepest."""
    points: list[t.Vec3]
    """Half way between the two surfaces."""
    depths: list[float]
    """The overlap at each point, along the normal."""
    point_count: int
    tag: int
    """That of b's piece, or if that is 0, of a's."""
    sub_shape_a: SubShape
    """The piece of a."""
    sub_shape_b: SubShape
    """The piece of b."""


class Hit3(NamedTuple):
    """Where a ray or a moving shape first meets something."""
    body: int
    fraction: float
    point: t.Vec3
    normal: t.Vec3
    triangle: int
    """These and the next two are for meshes."""
    tag: int
    """These and the next two are for meshes."""
    barycentrics: list[float]
    """The weights of the triangle's corners at the point."""
    back_face: bool
    started_inside: bool
    sub_shape: SubShape
    """What was hit within the body."""
    moving_sub_shape: SubShape
    """What hit it within the moving shape."""


class Separation3(NamedTuple):
    """How far apart two shapes are."""
    distance: float
    """0 if they touch; infinite if one is empty."""
    point_a: t.Vec3
    """The closest points."""
    point_b: t.Vec3
    """The closest points."""
    sub_shape_a: SubShape
    """Where the closest point lies within a."""
    sub_shape_b: SubShape
    """And within b."""


class Origin(NamedTuple):
    """Where a world's origin lies, in the coordinates that the world began with. In 2D, z is 0."""
    x: float
    y: float
    z: float


class Filter(NamedTuple):
    """Two bodies can pair when each one's `category` has a bit in the other's `collides_with`."""
    category: int = 1
    collides_with: int = 0xffffffff


class Contact(NamedTuple):
    """How two bodies meet. Moving b by normal * depth parts them."""
    a: int
    b: int
    normal: t.Vec2
    """A unit vector from a to b."""
    depth: float
    point: t.Vec2
    part_a: int
    part_b: int
    sensor: bool
    """Whether either is one; without `sensor_contacts`, the geometry and tile are then zero."""
    tile: t.TileRef
    fraction: float
    """How far along its way a bullet met the other; else 1."""
    wedged: bool
    """They have no room to part, so this move leaves them touching elsewhere."""
    piece_a: int
    """If a is a chain, the segment that is in deepest."""
    piece_b: int
    """Likewise for b."""


class Event(NamedTuple):
    """Two bodies began or ceased to touch. In an end event either may have been removed since."""
    a: int
    b: int
    user_data_a: int
    user_data_b: int
    tile: t.TileRef
    fraction: float
    """In a begin event, how far along its way a bullet met the other; else 1."""
    category_a: int
    """That of a when the touch began, in the end event too."""
    category_b: int
    """Likewise for b."""


class TriggerEvent(NamedTuple):
    """A body began or ceased to touch one trigger tile of a map."""
    body: int
    map: int
    user_data: int
    tile: t.TileRef
    whole_layer: bool
    """The body entered or left the layer as a whole."""


class Body(NamedTuple):
    """A shape in a 2D world, with its settings."""
    shape: Shape
    """Must be set."""
    position: t.Vec2 = (0, 0)
    angle: t.Rotation = t.Rotation()
    filter: Filter = Filter()
    is_static: bool = False
    """Two static bodies are never a pair."""
    sensor: bool = False
    """Forms pairs, but blocks nothing."""
    enabled: bool = True
    group: int = 0
    user_data: int = 0
    one_way: t.Vec2 = (0, 0)
    """If not zero, the side from which it blocks, in its own frame."""
    bullet: bool = False
    """Also pairs with all that it met on the way from where the last detect found it."""
    stop_at_solid: bool = False
    """A detect moves such a bullet back to where it first met a body that is no sensor."""


class Overlap(NamedTuple):
    """A body that a point, a region or a shape touches, with the first part or tile that it does."""
    body: int
    part: int
    tile: t.TileRef
    sub_shape: SubShape
    """The first piece that is touched."""


class Neighbour(NamedTuple):
    """A body near a point."""
    body: int
    distance: float
    """0 if it holds the point."""
    point: t.Vec2
    """Its closest."""
    part: int
    tile: t.TileRef
    sub_shape: SubShape
    """Where the closest point lies."""


class Body3(NamedTuple):
    """A shape in a 3D world, with its settings."""
    shape: Shape3
    """Must be set."""
    position: t.Vec3 = (0, 0, 0)
    rotation: t.Quat = (0, 0, 0, 1)
    filter: Filter = Filter()
    is_static: bool = False
    """Two static bodies are never a pair."""
    sensor: bool = False
    """Forms pairs, but blocks nothing."""
    enabled: bool = True
    group: int = 0
    user_data: int = 0
    one_way: t.Vec3 = (0, 0, 0)
    """If not zero, the side from which it blocks, in its own frame."""
    bullet: bool = False
    """Also pairs with all that it met on the way from where the last detect found it."""
    stop_at_solid: bool = False
    """A detect moves such a bullet back to where it first met a body that is no sensor."""


class Contact3(NamedTuple):
    """How two bodies meet. Moving b by normal * depth parts them."""
    a: int
    b: int
    normal: t.Vec3
    depth: float
    point: t.Vec3
    triangle: int
    tag: int
    sensor: bool
    wedged: bool
    fraction: float
    """How far along its way a bullet met the other; else 1."""
    sub_shape_a: SubShape
    """What is in deepest within a."""
    sub_shape_b: SubShape
    """And within b."""


class Neighbour3(NamedTuple):
    """A body near a point."""
    body: int
    distance: float
    """0 if it holds the point."""
    point: t.Vec3
    """Its closest."""
    tag: int
    """Of the piece on which that lies."""
    sub_shape: SubShape
    """Where the closest point lies."""


class Overlap3(NamedTuple):
    """A body that is touched, and if it is a mesh, the first triangle that is."""
    body: int
    triangle: int
    tag: int
    sub_shape: SubShape
    """The first piece that is touched."""


class Sighting(NamedTuple):
    """A body near a character, and where that was."""
    body: int
    pose: t.Pose
    stays: bool
    """It stayed where it was while the character was lifted."""


class Shove(NamedTuple):
    """A crate that a character pushed, and where to put it."""
    body: int
    position: t.Vec2


class Footing(NamedTuple):
    """The body under a character, and where that was. Pass it from each move to the next."""
    body: int = 0
    pose: t.Pose = t.Pose()
    airborne: bool = False
    origin_stamp: int = 0
    """Which of the world's origins the pose is seen from; 0 is the present one."""
    nearby: list[Sighting] = []
    """The nearest others, which push it if they move."""


class Sighting3(NamedTuple):
    """A body near a character in 3D, and where that was."""
    body: int
    pose: t.Pose3
    stays: bool


class Footing3(NamedTuple):
    """The body under a character in 3D and those round it, and where they were. Pass it from each move to the next."""
    body: int = 0
    pose: t.Pose3 = t.Pose3()
    airborne: bool = False
    origin_stamp: int = 0
    nearby: list[Sighting3] = []
    """The nearest others, which push it if they move."""


class Shove3(NamedTuple):
    """A crate that a character pushed in 3D, and where to put it."""
    body: int
    position: t.Vec3


class Island(NamedTuple):
    """Solid pixels, or filled cells of one layer, that are joined by their sides to each other and to no others."""
    cell: t.Cell
    """One of its cells, by which it is taken out."""
    first: t.Cell
    """The least column and row of its cells."""
    last: t.Cell
    """The greatest."""
    size: int
    """How many cells it has."""


class Island3(NamedTuple):
    """Voxels that are joined by their faces to each other and to no others."""
    cell: t.Cell3
    """One of its cells, by which it is taken out."""
    first: t.Cell3
    """The least x, y and z of its cells."""
    last: t.Cell3
    """The greatest."""
    size: int
    """How many cells it has."""


class BallSettings(NamedTuple):
    """What holds for all the balls of a simulation."""
    bounds: Bounds | None = None
    """No ball leaves them."""
    gravity: t.Vec2 = (0, 0)
    collision_budget: int = 64
    """Collisions in a step for each ball of a cluster, from 4 to 65,000."""


class Ball(NamedTuple):
    """A ball, with its settings."""
    position: t.Vec2 = (0, 0)
    velocity: t.Vec2 = (0, 0)
    radius: float = 1
    mass: float | None = None
    """If 0 or unset, its area."""
    restitution: float = 1
    """From 0 to 1; a collision uses the smaller of the two."""
    filter: Filter = Filter()
    user_data: int = 0


class BallHit(NamedTuple):
    """A ball bounced off another, off a body, or, if both those ids name nothing, off the bounds."""
    ball: int
    other: int
    body: int
    tile: t.TileRef
    fraction: float
    """Of the step."""
    point: t.Vec2
    normal: t.Vec2
    """A unit vector that faces `ball`."""
    speed: float
    """At which the two were closing."""


class DrawStyle(NamedTuple):
    """What a renderer needs to choose a colour."""
    body: int
    part: int
    is_static: bool
    sensor: bool
    touching: bool
    """Whether it was in a pair at the last detect."""
    tile: t.TileRef
    roles: t.Roles
    """That the tile plays."""
    one_way: t.Vec2
    """In the world's frame."""


class DrawStyle3(NamedTuple):
    """What a renderer needs to choose a colour, in 3D."""
    body: int
    part: int
    is_static: bool
    sensor: bool
    touching: bool
    """Whether it was in a pair at the last detect."""
    tag: int
    """Of a mesh's triangle."""
    one_way: t.Vec3
    """In the world's frame."""


class FrameBall(NamedTuple):
    """A ball as it was when its frame was published."""
    id: int
    position: t.Vec2
    velocity: t.Vec2
    radius: float
    user_data: int
