"""Checks and converts the arrays that the extension is given."""
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import InvalidArgumentError


class Records(np.recarray):  # type: ignore[type-arg]
    """A record array whose single items are quick to read, and give Python's numbers."""

    def __iter__(self) -> Any:
        rows = _as_rows(self)
        return super().__iter__() if rows is None else iter(rows)

    def __getitem__(self, index: Any) -> Any:
        rows = _as_rows(self) if type(index) is int else None
        return super().__getitem__(index) if rows is None else rows[index]


def _as_rows(records: Records) -> NDArray[Any] | None:
    # A recarray's own way to an attribute is slow.
    plain = np.asarray(records)
    return plain.view(_core._row_dtype(plain.dtype)) if plain.ndim == 1 and plain.dtype.names else None


def items_of(source: Any, item: np.dtype[Any]) -> NDArray[Any]:
    """A row of items that C++ can read: `source` itself if it is one already."""
    number, shape = item.base, item.shape
    array = source if isinstance(source, np.ndarray) else _from_sequence(source, number)
    if array.shape[1:] != shape or array.ndim == 0:
        if array.shape != (0,):
            wanted = ", ".join(["n", *map(str, shape)]) if shape else "n,"
            raise InvalidArgumentError(f"expected an array of shape ({wanted}), and got {array.shape}")
        array = array.reshape(0, *shape)
    if array.dtype != number:
        _check_convertible(array, number)
    elif array.flags.c_contiguous and array.flags.aligned:
        return array
    return np.array(array, number, order="C")


def _from_sequence(source: Any, number: np.dtype[Any]) -> NDArray[Any]:
    if isinstance(source, (set, frozenset)):
        source = list(source)
    array = np.asarray(source)
    # NumPy takes a mix of small and huge integers for floats.
    if number.kind == "u" and array.dtype.kind == "f" and array.ndim > 0:
        exact = np.asarray(source, object)
        if all(isinstance(value, (int, np.integer)) and value >= 0 for value in exact.flat):
            return exact.astype(np.uint64)
    return array


def _check_convertible(array: NDArray[Any], number: np.dtype[Any]) -> None:
    if array.size == 0:
        return
    if array.dtype.kind not in ("fiu" if number.kind == "f" else "iu"):
        raise TypeError(f"expected an array of {number}, and got one of {array.dtype}")
    if number.kind != "f":
        limits = np.iinfo(number)
        for value in (int(array.min()), int(array.max())):
            if not limits.min <= value <= limits.max:
                raise InvalidArgumentError(f"{value} does not fit in {number}")


def flat_block(source: Any, axes: int) -> tuple[NDArray[Any], int, int]:
    """The items of a block, and its lengths along the last axis and the one before."""
    array = np.asarray(source)
    if array.ndim != axes:
        wanted = ", ".join(("layers", "rows", "columns")[-axes:])
        raise InvalidArgumentError(f"expected an array of shape ({wanted}), and got {array.shape}")
    items = array.reshape(-1)
    return items.view(np.uint8) if items.dtype == bool else items, max(array.shape[-1], 1), max(array.shape[-2], 1)


def rgba_of(source: Any) -> NDArray[np.uint8]:
    """The pixels of anything that Mask takes, by row, as red, green, blue and alpha."""
    libraries = {kind.__module__.partition(".")[0] for kind in type(source).__mro__}
    if "pygame" in libraries:
        return _pygame_pixels(source)
    array = np.asarray(source.convert("RGBA") if "PIL" in libraries else source)
    if array.dtype == bool and array.ndim == 2:
        array = array * np.uint8(255)
    if array.dtype != np.uint8:
        raise TypeError(f"expected a Surface, an Image, or an array of uint8 or bool, and got {array.dtype}")
    if array.ndim == 3 and array.shape[2] == 4:
        return array
    rgba = np.full((*array.shape[:2], 4), 255, np.uint8)
    if array.ndim == 2:
        rgba[..., 3] = array
    elif array.ndim == 3 and array.shape[2] == 3:
        rgba[..., :3] = array
    else:
        raise InvalidArgumentError(f"expected (rows, columns) or (rows, columns, 3 or 4), and got {array.shape}")
    return rgba


def _pygame_pixels(source: Any) -> NDArray[np.uint8]:
    import pygame

    def rgba(surface: pygame.surface.Surface) -> NDArray[np.uint8]:
        width, height = surface.get_size()
        pixels: Any = pygame.image.tostring(surface, "RGBA")
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)

    def solid(mask: pygame.mask.Mask) -> NDArray[np.uint8]:
        return rgba(mask.to_surface(unsetcolor=(0, 0, 0, 0)))

    if isinstance(source, pygame.mask.Mask):
        return solid(source)
    if source.get_colorkey() is None:
        return rgba(source)
    # With a colour key, pygame ignores alpha.
    return np.dstack([rgba(source)[..., :3], solid(pygame.mask.from_surface(source))[..., 3]])
