"""Collision detection for games."""
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from . import io
from ._core import (BallSimulation, Chain, Compound, FrameRelay, Mask, Mesh, Polygon, Snapshot, TileMap, World, World3,
                    WorldBase, __version__, bounce, bounds_of, cast_ray, contact, contact_parts, distance_between,
                    find_contacts, find_overlaps, find_pairs, first_overlap, overlap_area, overlaps, part, quat_about,
                    supported_isas, sweep, time_of_impact, triangle_corners)
from ._errors import (BadFormatError, BusyError, ClosedError, Error, FileError, InvalidArgumentError, InvalidShapeError,
                      LimitExceededError, OutOfMemoryError, StaleIdError, UnsupportedError)
from ._types import (Ball, BallSettings, Body, Body3, Bounce, Bounds, Bounds3, Box, Box3, Boxes, Capsule, Capsule3,
                     Circle, Circles, Contact, Contact3, DrawStyle, Filter, Footing, Frame, Grid, Hit, Hit3, MapObject,
                     Move, Neighbour, Overlap, Overlap3, Part, PartTouch, Parting, Pose, Pose3, Profile, Push,
                     QueryFilter, Roles, Rotation, Segment, Separation, Shape, Shape3, Sphere, Tile, TileLayer, TileRef,
                     Touch, Touch3)

__all__ = [
    "BadFormatError", "Ball", "BallSettings", "BallSimulation", "Body", "Body3", "Bounce", "Bounds", "Bounds3", "Box",
    "Box3", "Boxes", "BusyError", "Capsule", "Capsule3", "Chain", "Circle", "Circles", "ClosedError", "Compound",
    "Contact", "Contact3", "DrawStyle", "Error", "FileError", "Filter", "Footing", "Frame", "FrameRelay", "Grid", "Hit",
    "Hit3", "InvalidArgumentError", "InvalidShapeError", "LimitExceededError", "MapObject", "Mask", "Mesh", "Move",
    "Neighbour", "OutOfMemoryError", "Overlap", "Overlap3", "Part", "PartTouch", "Parting", "Polygon", "Pose", "Pose3",
    "Profile", "Push", "QueryFilter", "Roles", "Rotation", "Segment", "Separation", "Shape", "Shape3", "Snapshot",
    "Sphere", "StaleIdError", "Tile", "TileLayer", "TileMap", "TileRef", "Touch", "Touch3", "UnsupportedError", "World",
    "World3", "WorldBase", "__version__", "bounce", "bounds_of", "cast_ray", "contact", "contact_parts",
    "distance_between", "find_contacts", "find_overlaps", "find_pairs", "first_overlap", "index_of", "io",
    "overlap_area", "overlaps", "part", "quat_about", "supported_isas", "sweep", "time_of_impact", "triangle_corners",
]

_Ids = TypeVar("_Ids", int, NDArray[np.uint64])


def index_of(ids: _Ids) -> _Ids:
    """The slot of an id, or of each: small, dense, and reused after a removal. Good for indexing your own arrays."""
    if isinstance(ids, np.ndarray):
        return ids & np.uint64(0xFFFF_FFFF)
    return int(ids) & 0xFFFF_FFFF
