# Generated from include/carom/c by ./dev generate. Do not edit.
"""Collision detection for games."""
from . import io
from ._core import (BallSimulation, Chain, Compound, Compound3, FrameRelay, HeightField, Hull, Mask, Mesh, Polygon,
                    Snapshot, TileMap, Voxels, World, World3, WorldBase, __version__, bounce, bounds_of, cast_ray,
                    closest_point, contact, contact_parts, contains, content_hash, cross, distance_between, dot,
                    find_contacts, find_islands, find_overlaps, find_pairs, first_overlap, length, normalise,
                    overlap_area, overlaps, part, pose_along, quat_about, supported_isas, sweep, sweep_turning,
                    take_island, time_of_impact, trace_outlines, triangle_corners)
from ._errors import (BadFormatError, BusyError, ClosedError, Error, FileError, InvalidArgumentError, InvalidShapeError,
                      LimitExceededError, OutOfMemoryError, StaleIdError, UnsupportedError)
from ._generated_records import (Ball, BallHit, BallSettings, Body, Body3, Bounds, Bounds3, Box, Box3, Capsule,
                                 Capsule3, Circle, Contact, Contact3, Cylinder, DrawStyle, DrawStyle3, Event, Filter,
                                 Footing, Footing3, FrameBall, Hit, Hit3, Island, Island3, MapObject, Neighbour,
                                 Neighbour3, Origin, Overlap, Overlap3, Part, Part3, PartTouch, PartTouch3, Segment,
                                 Separation, Separation3, Shape, Shape3, Shove, Shove3, Sighting, Sighting3, Sphere,
                                 SubShape, Tile, Touch, Touch3, Triangle, TriggerEvent)
from ._types import (Bounce, Boxes, Circles, Difference, Frame, Grid, Move, Move3, Parting, Pose, Pose3, Profile, Push,
                     Push3, QueryFilter, Roles, Rotation, TileLayer, TileRef, index_of)

__all__ = ["BadFormatError", "Ball", "BallHit", "BallSettings", "BallSimulation", "Body", "Body3", "Bounce", "Bounds",
           "Bounds3", "Box", "Box3", "Boxes", "BusyError", "Capsule", "Capsule3", "Chain", "Circle", "Circles",
           "ClosedError", "Compound", "Compound3", "Contact", "Contact3", "Cylinder", "Difference", "DrawStyle",
           "DrawStyle3", "Error", "Event", "FileError", "Filter", "Footing", "Footing3", "Frame", "FrameBall",
           "FrameRelay", "Grid", "HeightField", "Hit", "Hit3", "Hull", "InvalidArgumentError", "InvalidShapeError",
           "Island", "Island3", "LimitExceededError", "MapObject", "Mask", "Mesh", "Move", "Move3", "Neighbour",
           "Neighbour3", "Origin", "OutOfMemoryError", "Overlap", "Overlap3", "Part", "Part3", "PartTouch",
           "PartTouch3", "Parting", "Polygon", "Pose", "Pose3", "Profile", "Push", "Push3", "QueryFilter", "Roles",
           "Rotation", "Segment", "Separation", "Separation3", "Shape", "Shape3", "Shove", "Shove3", "Sighting",
           "Sighting3", "Snapshot", "Sphere", "StaleIdError", "SubShape", "Tile", "TileLayer", "TileMap", "TileRef",
           "Touch", "Touch3", "Triangle", "TriggerEvent", "UnsupportedError", "Voxels", "World", "World3", "WorldBase",
           "__version__", "bounce", "bounds_of", "cast_ray", "closest_point", "contact", "contact_parts", "contains",
           "content_hash", "cross", "distance_between", "dot", "find_contacts", "find_islands", "find_overlaps",
           "find_pairs", "first_overlap", "index_of", "io", "length", "normalise", "overlap_area", "overlaps", "part",
           "pose_along", "quat_about", "supported_isas", "sweep", "sweep_turning", "take_island", "time_of_impact",
           "trace_outlines", "triangle_corners"]
