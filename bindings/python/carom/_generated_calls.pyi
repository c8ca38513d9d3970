# Generated from include/carom/c by ./dev generate. Do not edit.
# What _core has besides that which its own stubs spell out. There is no such module when a program runs.
from typing import overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from . import _generated_records as r
from . import _types as t

@overload
def overlaps(a: r.Shape, pose_a: t.PoseLike, b: r.Shape, pose_b: t.PoseLike) -> bool:
    """Whether the shapes collide. Touching counts, except for masks, which must share area."""
@overload
def overlaps(a: r.Shape3, pose_a: t.Pose3Like, b: r.Shape3, pose_b: t.Pose3Like) -> bool:
    """Whether the shapes collide. Touching counts."""
@overload
def contact(a: r.Shape, pose_a: t.PoseLike, b: r.Shape, pose_b: t.PoseLike) -> r.Touch | None:
    """The contact, which is found exactly when they overlap."""
@overload
def contact(a: r.Shape3, pose_a: t.Pose3Like, b: r.Shape3, pose_b: t.Pose3Like) -> r.Touch3 | None:
    """The contact, which is found exactly when they overlap."""
@overload
def contact_parts(a: r.Shape, pose_a: t.PoseLike, b: r.Shape, pose_b: t.PoseLike) -> list[r.PartTouch]:
    """The touching pairs of parts, ordered by tile, part_a and part_b."""
@overload
def contact_parts(a: r.Shape3, pose_a: t.Pose3Like, b: r.Shape3, pose_b: t.Pose3Like) -> list[r.PartTouch3]:
    """A manifold for each pair of pieces that touch, in order of sub-shape. There is none unless they overlap."""
@overload
def bounds_of(shape: r.Shape, pose: t.PoseLike) -> r.Bounds:
    """The tightest bounds, rounded outward."""
@overload
def bounds_of(shape: r.Shape3, pose: t.Pose3Like) -> r.Bounds3:
    """The tightest bounds, rounded outward."""
@overload
def cast_ray(start: t.Numbers, end: t.Numbers, shape: r.Shape, pose: t.PoseLike) -> r.Hit | None:
    """Where a ray first meets the shape. One that starts inside hits at fraction 0."""
@overload
def cast_ray(start: t.Numbers, end: t.Numbers, shape: r.Shape3, pose: t.Pose3Like) -> r.Hit3 | None:
    """Where a ray first meets the shape. One that starts inside hits at fraction 0, and none slips between triangles
    that share an edge or a vertex."""
@overload
def sweep(a: r.Shape, pose_a: t.PoseLike, by: t.Numbers, b: r.Shape, pose_b: t.PoseLike) -> r.Hit | None:
    """Where `a` first meets `b` as it goes `by`, without turning. Shapes that start touching hit only where they
    would go deeper. The normal faces a."""
@overload
def sweep(a: r.Shape3, pose_a: t.Pose3Like, by: t.Numbers, b: r.Shape3, pose_b: t.Pose3Like) -> r.Hit3 | None:
    """Where `a` first meets `b` as it goes `by`, without turning. It must be convex, or a compound of convex shapes.
    Shapes that start touching hit only where they would go deeper."""
@overload
def sweep_turning(a: r.Shape, pose_a: t.PoseLike, by: t.Numbers, turn: float, b: r.Shape,
                  pose_b: t.PoseLike) -> r.Hit | None:
    """carom_sweep(), while `a` also turns evenly about its own origin by `turn` radians."""
@overload
def sweep_turning(a: r.Shape3, pose_a: t.Pose3Like, by: t.Numbers, turn: t.Numbers, b: r.Shape3,
                  pose_b: t.Pose3Like) -> r.Hit3 | None:
    """carom_sweep3(), while `a` also turns evenly about its own origin. `turn` is an axis whose length is the
    radians."""
@overload
def pose_along(pose: t.PoseLike, by: t.Numbers, turn: float, fraction: float) -> t.Pose:
    """Where such a sweep has taken a shape by a fraction of its way, from 0 to 1."""
@overload
def pose_along(pose: t.Pose3Like, by: t.Numbers, turn: t.Numbers, fraction: float) -> t.Pose3:
    """Where such a sweep has taken a shape by a fraction of its way, from 0 to 1."""
@overload
def time_of_impact(a: r.Shape, pose_a: t.PoseLike, by_a: t.Numbers, b: r.Shape, pose_b: t.PoseLike,
                   by_b: t.Numbers) -> r.Hit | None:
    """A sweep in which both move, at steady speeds. The point is where they are when they meet."""
@overload
def time_of_impact(a: r.Shape3, pose_a: t.Pose3Like, by_a: t.Numbers, b: r.Shape3, pose_b: t.Pose3Like,
                   by_b: t.Numbers) -> r.Hit3 | None:
    """A sweep in which both move, at steady speeds. The point is where they are when they meet."""
@overload
def distance_between(a: r.Shape, pose_a: t.PoseLike, b: r.Shape, pose_b: t.PoseLike) -> r.Separation:
    """The distance between two shapes, and their closest points."""
@overload
def distance_between(a: r.Shape3, pose_a: t.Pose3Like, b: r.Shape3, pose_b: t.Pose3Like) -> r.Separation3:
    """The distance between two shapes, and their closest points."""
@overload
def closest_point(shape: r.Shape, pose: t.PoseLike, point: t.Numbers) -> t.Vec2:
    """The point of the shape that is nearest to `point`, which is that itself if it lies inside. An empty shape has
    none, which is an error."""
@overload
def closest_point(shape: r.Shape3, pose: t.Pose3Like, point: t.Numbers) -> t.Vec3:
    """The point of the shape that is nearest to `point`, which is that itself if it lies inside. An empty shape has
    none, which is an error."""
@overload
def contains(shape: r.Shape, pose: t.PoseLike, point: t.Numbers) -> bool:
    """Whether a point lies in the shape or on it."""
@overload
def contains(shape: r.Shape3, pose: t.Pose3Like, point: t.Numbers) -> bool:
    """Whether a point lies in the shape or on it."""
def triangle_corners(mesh: _core.Mesh, pose: t.Pose3Like, triangle: int) -> list[t.Vec3]:
    """One triangle's corners, after the mesh's matrix and the pose."""

class TileMapCalls:
    def corner_of(self, layer: int, cell: t.Cell) -> t.Vec2:
        """A cell's corner, in the map's own frame."""
    def cell_at(self, layer: int, point: t.Numbers) -> t.Cell:
        """The cell that holds a point of the map's own frame."""

class WorldBaseCalls:
    def set_max_pairs(self, max_pairs: int) -> None:
        """Sets how many pairs may touch before a detect fails."""
    def set_filter(self, id: t.Id, filter: tuple[int, int]) -> None:
        """Sets which bodies this one can pair with."""
    def set_static(self, id: t.Id, is_static: bool) -> None:
        """Makes a body static or not. Two static bodies are never a pair."""
    def set_sensor(self, id: t.Id, sensor: bool) -> None:
        """Makes a body a sensor or not. A sensor forms pairs, but blocks nothing."""
    def set_group(self, id: t.Id, group: int) -> None:
        """Moves a body into a group."""
    def set_user_data(self, id: t.Id, user_data: int) -> None:
        """Sets the number that events and filters give for a body."""
    def set_group_enabled(self, group: int, enabled: bool) -> None:
        """Switches a group on or off. The bodies of one that is off act as if disabled. Every number names a group,
        which starts switched on."""
    def begin_events_between(self, first: int, second: int) -> list[r.Event]:
        """The begin events between two sets of categories, each turned so that a is in the first."""
    def end_events_between(self, first: int, second: int) -> list[r.Event]:
        """The end events between two sets of categories, turned likewise. Each of those begins has its end here,
        even if a body has gone or changed its category."""

class WorldCalls:
    def set_position(self, id: t.Id, position: t.Numbers) -> None: ...
    def set_positions(self, ids: ArrayLike, positions: ArrayLike) -> None:
        """Moves bodies. The last value given for an id stands."""
    def teleport(self, id: t.Id, position: t.Numbers) -> None: ...
    def teleport_many(self, ids: ArrayLike, positions: ArrayLike) -> None:
        """Moves bodies so that a bullet meets nothing on the jump."""
    def set_angles(self, ids: ArrayLike, radians: ArrayLike) -> None:
        """Turns bodies, each to an angle in radians."""
    def set_shape(self, id: t.Id, shape: r.Shape) -> None: ...
    def set_one_way(self, id: t.Id, one_way: t.Numbers) -> None:
        """Sets the side from which a body blocks, in its own frame; zero means all."""
    def set_bullet(self, id: t.Id, bullet: bool) -> None:
        """Makes a body a bullet or not. Its way starts afresh from where it is."""
    def set_stop_at_solid(self, id: t.Id, stop: bool) -> None:
        """Sets whether a detect moves a bullet back to where it first met a body that is no sensor."""
    def set_group_z(self, group: int, z: int) -> None:
        """Sets the order in which groups are drawn: a higher z is on top. Bodies pair whatever their z."""
    def shift_origin(self, origin: t.Numbers) -> None:
        """Makes this point the origin, by taking it off every position. Touches, bullets and footings carry on."""
    def contacts_of(self, id: t.Id) -> list[r.Contact]:
        """One body's contacts from the last detect, turned so that it is a, in order of b."""
    def contacts_between(self, first: int, second: int) -> list[r.Contact]:
        """The contacts between two sets of categories, each turned so that a is in the first."""
    def contact_parts(self, a: t.Id, b: t.Id) -> list[r.PartTouch]:
        """The touching pairs of parts of two bodies as they are now."""
    def find_at(self, point: t.Numbers, filter: t.QueryFilter | None = None) -> list[r.Overlap]: ...
    def find_at_many(self, points: ArrayLike, filter: t.QueryFilter | None = None) -> t.Lists:
        """What each point touches, in id order."""
    def find_in(self, region: t.Region, filter: t.QueryFilter | None = None) -> list[r.Overlap]: ...
    def find_in_many(self, regions: ArrayLike, filter: t.QueryFilter | None = None) -> t.Lists:
        """What each region touches, in id order."""
    def find_touching(self, shape: r.Shape, pose: t.PoseLike,
                      filter: t.QueryFilter | None = None) -> list[r.Overlap]: ...
    def find_topmost(self, point: t.Numbers, filter: t.QueryFilter | None = None) -> r.Overlap | None: ...
    def find_topmost_many(self, points: ArrayLike, filter: t.QueryFilter | None = None) -> t.Records:
        """Of the bodies at each point, the one with the highest z, and then the last in id order."""
    def cast_ray(self, start: t.Numbers, end: t.Numbers, filter: t.QueryFilter | None = None) -> r.Hit | None: ...
    def cast_rays(self, rays: ArrayLike, filter: t.QueryFilter | None = None) -> t.Records:
        """Each ray's nearest hit. A tie goes to the first in id order."""
    def cast_ray_any(self, start: t.Numbers, end: t.Numbers, filter: t.QueryFilter | None = None) -> bool: ...
    def cast_rays_any(self, rays: ArrayLike, filter: t.QueryFilter | None = None) -> NDArray[np.bool_]:
        """Whether each ray would hit, which is quicker to tell."""
    def cast_ray_all(self, start: t.Numbers, end: t.Numbers, filter: t.QueryFilter | None = None) -> list[r.Hit]: ...
    def cast_rays_all(self, rays: ArrayLike, filter: t.QueryFilter | None = None) -> t.Lists:
        """Each ray's first hit on each body, nearest first."""
    def line_of_sight(self, start: t.Numbers, end: t.Numbers, filter: t.QueryFilter | None = None) -> bool: ...
    def lines_of_sight(self, lines: ArrayLike, filter: t.QueryFilter | None = None) -> NDArray[np.bool_]:
        """Whether no opaque tile and no body lies on each line. Bodies that hold either end do not count."""
    def sweep(self, shape: r.Shape, pose: t.PoseLike, by: t.Numbers,
              filter: t.QueryFilter | None = None) -> r.Hit | None: ...
    def sweep_body(self, id: t.Id, by: t.Numbers, filter: t.QueryFilter | None = None) -> r.Hit | None:
        """The first hit of a body that goes `by`, though it stays where it is. Its own filter and ignored pairs
        count too."""
    def sweep_turning(self, shape: r.Shape, pose: t.PoseLike, by: t.Numbers, turn: float,
                      filter: t.QueryFilter | None = None) -> r.Hit | None:
        """The first hit of a shape that goes `by`, and turns evenly about its own origin by `turn` radians."""
    def sweep_body_turning(self, id: t.Id, by: t.Numbers, turn: float,
                           filter: t.QueryFilter | None = None) -> r.Hit | None:
        """The same for a body, which stays as it is."""
    def distance_between(self, a: t.Id, b: t.Id) -> r.Separation: ...
    def distances_between(self, pairs: ArrayLike) -> t.Records:
        """The distance between the bodies of each pair, and their closest points."""

class World3Calls:
    def set_position(self, id: t.Id, position: t.Numbers) -> None: ...
    def set_positions(self, ids: ArrayLike, positions: ArrayLike) -> None:
        """Moves bodies. The last value given for an id stands."""
    def teleport(self, id: t.Id, position: t.Numbers) -> None: ...
    def teleport_many(self, ids: ArrayLike, positions: ArrayLike) -> None:
        """Moves bodies so that a bullet meets nothing on the jump."""
    def set_rotation(self, id: t.Id, rotation: t.Numbers) -> None: ...
    def set_rotations(self, ids: ArrayLike, rotations: ArrayLike) -> None:
        """Turns bodies, each to a quaternion."""
    def set_shape(self, id: t.Id, shape: r.Shape3) -> None: ...
    def set_one_way(self, id: t.Id, one_way: t.Numbers) -> None:
        """Sets the side from which a body blocks, in its own frame; zero means all."""
    def set_bullet(self, id: t.Id, bullet: bool) -> None:
        """Makes a body a bullet or not. Its way starts afresh from where it is, and its shape must be one that can
        be swept."""
    def set_stop_at_solid(self, id: t.Id, stop: bool) -> None:
        """Sets whether a detect moves a bullet back to where it first met a body that is no sensor."""
    def shift_origin(self, origin: t.Numbers) -> None:
        """Makes this point the origin, by taking it off every position. Touches, bullets and footings carry on."""
    def set_transforms(self, ids: ArrayLike, transforms: ArrayLike) -> None:
        """Gives each mesh a matrix and a position, and clears its rotation. A transform is where x, y and z go, and
        then the position."""
    def set_vertices(self, id: t.Id, vertices: ArrayLike) -> None:
        """Moves every vertex of a body's mesh. Other bodies that share the mesh keep theirs as it was."""
    def contacts_of(self, id: t.Id) -> list[r.Contact3]:
        """One body's contacts from the last detect, turned so that it is a, in order of b."""
    def contacts_between(self, first: int, second: int) -> list[r.Contact3]:
        """The contacts between two sets of categories, each turned so that a is in the first."""
    def contact_parts(self, a: t.Id, b: t.Id) -> list[r.PartTouch3]:
        """A manifold for each pair of pieces that touch, of two bodies as they are now."""
    def find_at(self, point: t.Numbers, filter: t.QueryFilter | None = None) -> list[r.Overlap3]: ...
    def find_at_many(self, points: ArrayLike, filter: t.QueryFilter | None = None) -> t.Lists:
        """What each point touches, in id order. A mesh with no inside is found only on a triangle."""
    def find_in(self, region: t.Region, filter: t.QueryFilter | None = None) -> list[r.Overlap3]: ...
    def find_in_many(self, regions: ArrayLike, filter: t.QueryFilter | None = None) -> t.Lists:
        """What each region touches, in id order."""
    def find_touching(self, shape: r.Shape3, pose: t.Pose3Like,
                      filter: t.QueryFilter | None = None) -> list[r.Overlap3]: ...
    def cast_ray(self, start: t.Numbers, end: t.Numbers, filter: t.QueryFilter | None = None) -> r.Hit3 | None: ...
    def cast_rays(self, rays: ArrayLike, filter: t.QueryFilter | None = None) -> t.Records:
        """Each ray's nearest hit. Rays are much quicker in one batch than one at a time."""
    def cast_ray_any(self, start: t.Numbers, end: t.Numbers, filter: t.QueryFilter | None = None) -> bool: ...
    def cast_rays_any(self, rays: ArrayLike, filter: t.QueryFilter | None = None) -> NDArray[np.bool_]:
        """Whether each ray would hit, which is quicker to tell."""
    def cast_ray_all(self, start: t.Numbers, end: t.Numbers, filter: t.QueryFilter | None = None) -> list[r.Hit3]: ...
    def cast_rays_all(self, rays: ArrayLike, filter: t.QueryFilter | None = None) -> t.Lists:
        """Each ray's first hit on each solid and its every crossing of a mesh, nearest first."""
    def line_of_sight(self, start: t.Numbers, end: t.Numbers, filter: t.QueryFilter | None = None) -> bool: ...
    def lines_of_sight(self, lines: ArrayLike, filter: t.QueryFilter | None = None) -> NDArray[np.bool_]:
        """Whether no body lies on each line. Bodies that hold either end do not count."""
    def triangle_corners(self, id: t.Id, triangle: int) -> list[t.Vec3]:
        """One triangle's corners, where a body's mesh is now."""
    def sweep(self, shape: r.Shape3, pose: t.Pose3Like, by: t.Numbers,
              filter: t.QueryFilter | None = None) -> r.Hit3 | None: ...
    def sweep_body(self, id: t.Id, by: t.Numbers, filter: t.QueryFilter | None = None) -> r.Hit3 | None:
        """The first hit of a body that goes `by`, though it stays where it is. Its own filter and ignored pairs
        count too."""
    def sweep_turning(self, shape: r.Shape3, pose: t.Pose3Like, by: t.Numbers, turn: t.Numbers,
                      filter: t.QueryFilter | None = None) -> r.Hit3 | None:
        """The first hit of a shape that goes `by`, and turns evenly about its own origin. `turn` is an axis whose
        length is the radians."""
    def sweep_body_turning(self, id: t.Id, by: t.Numbers, turn: t.Numbers,
                           filter: t.QueryFilter | None = None) -> r.Hit3 | None:
        """The same for a body, which stays as it is."""
    def distance_between(self, a: t.Id, b: t.Id) -> r.Separation3: ...
    def distances_between(self, pairs: ArrayLike) -> t.Records:
        """The distance between the bodies of each pair, and their closest points."""
    def set_voxel(self, id: t.Id, cell: t.Cell3, voxel: int) -> None:
        """Fills one cell of a body's voxels, or with 0, empties it."""
    def fill_voxels(self, id: t.Id, first: t.Cell3, last: t.Cell3, voxel: int) -> None:
        """Sets every cell of a body's voxels from `first` to `last`, both included."""

class BallSimulationCalls:
    def set_restitution(self, body: t.Id, restitution: float) -> None:
        """Sets how well a body of the scenery bounces balls, from 0 to 1."""
    def shift_origin(self, origin: t.Numbers) -> None:
        """Makes this point the origin of the balls, the bounds, the last hits and the scenery."""
    def step(self, duration: float) -> None:
        """Moves time on. Under gravity, `duration` may be up to 1024 * sqrt(mean radius / gravity)."""
    def checksum(self) -> int:
        """The same for a simulation, with its scenery."""

class HeightFieldCalls:
    def height_at(self, x: float, z: float) -> float:
        """The ground's height over a place in the field's own frame; minus infinity where there is no ground."""

class VoxelsCalls:
    def voxel_at(self, cell: t.Cell3) -> int:
        """What a cell holds; 0 if it is empty."""
    def set_voxel(self, cell: t.Cell3, voxel: int) -> None:
        """Fills one cell, or with 0, empties it."""
    def fill_voxels(self, first: t.Cell3, last: t.Cell3, voxel: int) -> None:
        """Sets every cell from `first` to `last`, both included."""
    def corner_of(self, cell: t.Cell3) -> t.Vec3:
        """A cell's least corner, in the shape's own frame."""
    def cell_at(self, point: t.Numbers) -> t.Cell3:
        """The cell that holds a point of the shape's own frame. A point on a face belongs to the greater cell."""
