"""What files hold. As with _types, the extension builds these by position."""
from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._generated_records import Body, Body3, Bounds, Bounds3, Shape, Shape3
from ._types import Quat, Rotation, TileRef, Vec2, Vec3


class Properties(dict[str, str]):
    """Custom properties, each as text."""

    def number(self, name: str) -> float | None:
        return _core.property_number(self.get(name, ""))

    def flag(self, name: str) -> bool:
        return _core.property_flag(self.get(name, ""))


class MapFrame(NamedTuple):
    tile: int
    milliseconds: int


@dataclass(frozen=True)
class MapItem:
    """A kind of tile, an IntGrid value, an object or an entity."""
    is_object: bool
    id: int
    name: str
    type: str
    tileset: str
    properties: Properties
    position: Vec2
    bounds: Bounds
    frames: list[MapFrame]
    shape: Shape | None
    """Of an object, whatever its roles. It stands at `centre`, turned by `angle`."""
    centre: Vec2
    angle: Rotation


@dataclass(frozen=True)
class MapLevel:
    """One map of a Tiled world, or one level of an LDtk project."""
    name: str
    position: Vec2
    """Where in the world to put its body."""
    bounds: Bounds
    neighbours: list[str]
    depth: int


@dataclass(frozen=True)
class MapLayer:
    name: str
    groups: list[str]
    properties: Properties
    objects: list[MapItem]
    count: int
    solid_count: int
    opaque_count: int
    trigger_count: int
    solid_marks: list[str]
    extra_layers: list[int]
    """Indices of the layers that hold the further parts of its tiles and objects."""
    is_extra: bool


@dataclass(frozen=True)
class Map:
    shape: _core.TileMap
    layers: list[MapLayer]
    tiles: list[MapItem]
    """Tile number n is at index n - 1."""
    properties: Properties
    bounds: Bounds
    levels: list[str]
    neighbours: list[str]

    def item_at(self, tile: TileRef) -> MapItem | None:
        """The tile or the object that a hit or an event names, if it is one of this map's."""
        if not 0 < tile.tile <= len(self.tiles) or not 0 <= tile.layer < len(self.layers):
            return None
        objects = self.layers[tile.layer].objects
        if not objects:
            return self.tiles[tile.tile - 1]
        return objects[tile.cell[0]] if 0 <= tile.cell[0] < len(objects) else None

    def find_object(self, name: str) -> MapItem | None:
        return next((item for layer in self.layers for item in layer.objects if item.name == name), None)


@dataclass(frozen=True, kw_only=True)
class MapChoice:
    """Takes the tiles and objects that pass every field that is set."""
    layers: Sequence[str] = ()
    properties: Sequence[str] = ()
    names: Sequence[str] = ()
    tilesets: Sequence[str] = ()
    ids: Sequence[tuple[int, int]] = ()
    """Ranges, with both ends included."""
    accept: Callable[[MapLayer, MapItem], object] | None = None
    marked: bool = False
    optional: bool = False
    """It may name what the map lacks, and take nothing."""


class MeshTag(NamedTuple):
    object: str
    group: str
    material: str

    @property
    def name(self) -> str:
        return "/".join(dict.fromkeys(filter(None, self)))


class VertexMap(NamedTuple):
    """Where one of a file's lists of vertices went. A glTF has one for each primitive of each instance of a mesh."""
    node: int
    mesh: int
    primitive: int
    welded: NDArray[np.uint32]
    """Each vertex's index in the mesh, or 0xFFFF_FFFF if no triangle uses it."""


class ModelNode(NamedTuple):
    """A node of a glTF, which may be an empty one that only marks a place."""
    name: str
    position: Vec3
    """In the scene's frame."""
    rotation: Quat
    """The same, with scale left out."""


@dataclass(frozen=True)
class Model:
    mesh: _core.Mesh
    tags: list[MeshTag]
    vertex_maps: list[VertexMap]
    """Empty unless `map_vertices` was set."""
    instances: list[int]
    """Of a glTF, the first triangle of each instance of a mesh."""
    shape: Shape3
    """What to collide with: a compound of the file's collision marks, or if it has none, the mesh."""
    part_names: list[str]
    """Of the node of each part of such a compound."""
    nodes: list[ModelNode] = field(default_factory=list)
    """Of a glTF, the nodes that were read, depth first."""

    def find_node(self, name: str) -> ModelNode | None:
        """The first node of that name."""
        return next((node for node in self.nodes if node.name == name), None)


class SceneGroup(NamedTuple):
    name: str
    id: int
    z: int
    enabled: bool


@dataclass
class Scene:
    bodies: list[Body]
    names: list[str]
    ignored: list[tuple[int, int]]
    groups: list[SceneGroup]
    active_region: Bounds | None
    map: Map | None


@dataclass
class Scene3:
    bodies: list[Body3]
    names: list[str]
    ignored: list[tuple[int, int]]
    groups: list[SceneGroup]
    tags: list[list[MeshTag]]
    """For each body, the names behind its mesh's tags."""
    active_region: Bounds3 | None = None
    part_names: list[list[str]] = field(default_factory=list)
    """For each body, those of the model whose collision marks it was made from."""
