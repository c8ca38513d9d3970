"""pygame's sprite tests, and a world that takes and gives Rects and top-left corners."""
from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pygame
from numpy.typing import ArrayLike

from . import _core
from ._errors import InvalidArgumentError
from ._generated_records import Box, Overlap, Shape
from ._types import Boxes, Id, Move, Numbers, Pose, QueryFilter, Vec2

__all__ = ["World", "groupcollide", "placed", "spritecollide", "spritecollideany"]

# Left, top, width and height. A Rect is one, though its own types do not say so.
_Area = Any
_Test = Callable[[Any, Any], object]


def placed(rect: _Area, pixels: Any = None) -> tuple[Shape, Vec2]:
    """A Rect as a shape and its position: a box, or a mask of `pixels`, which must be of the Rect's size.

    The position is the true centre. `rect.center` is rounded, and so half a pixel off where a side is odd.
    """
    x, y, width, height = rect
    centre = (x + width / 2, y + height / 2)
    if pixels is None:
        return Box(abs(width), abs(height)), centre
    mask = pixels if isinstance(pixels, _core.Mask) else _core.Mask(pixels)
    if _size_of(mask) != (width, height):
        raise InvalidArgumentError(f"the pixels have the size {_size_of(mask)}, and the rect {width, height}")
    return mask, centre


def _size_of(mask: _core.Mask) -> Vec2:
    return mask.width * mask.scale[0], mask.height * mask.scale[1]


class World(_core.World):
    """A 2D world with calls for Rects. A body's rect is its bounds, or if it is an upright mask, its whole image."""

    def add_rect(self, rect: _Area, pixels: Any = None, **settings: Any) -> int:
        """Adds what `placed` makes of the two. The settings are those of `add`."""
        return self.add(*placed(rect, pixels), **settings)

    def set_rects(self, ids: ArrayLike, rects: Iterable[_Area]) -> None:
        """Puts each body's origin at the centre of its rect. Shapes stay as they are."""
        areas = np.fromiter((number for rect in rects for number in rect), np.float64).reshape(-1, 4)
        self.set_positions(ids, areas[:, :2] + areas[:, 2:] / 2)

    def set_rect(self, id: Id, rect: _Area) -> None:
        x, y, width, height = rect
        self.set_position(id, (x + width / 2, y + height / 2))

    def rect(self, id: Id) -> pygame.rect.Rect:
        """To the nearest pixel. The body keeps its fractions."""
        (x, y), (left, top, width, height) = self._frame(id)
        return pygame.Rect([math.floor(number + 0.5) for number in (x + left, y + top, width, height)])

    def topleft(self, id: Id) -> Vec2:
        (x, y), (left, top, _, _) = self._frame(id)
        return x + left, y + top

    def set_topleft(self, id: Id, topleft: Numbers) -> None:
        _, (left, top, _, _) = self._frame(id)
        self.set_position(id, (topleft[0] - left, topleft[1] - top))

    def move_rect(self, id: Id, by: Numbers, **options: Any) -> tuple[pygame.rect.Rect, Move]:
        """Moves a body as `move_and_slide` says, with its options, and gives its new rect and that call's answer."""
        move = self.move_and_slide(id, by, **options)
        self.set_position(id, move.position)
        return self.rect(id), move

    def find_in_rect(self, rect: _Area, filter: QueryFilter | None = None) -> list[Overlap]:
        return self.find_touching(*placed(rect), filter)

    def _frame(self, id: Id) -> tuple[Vec2, _Area]:
        """A body's position, and its rect from there."""
        body = self.body(id)
        if isinstance(body.shape, _core.Mask) and tuple(body.angle) == (1, 0):
            width, height = _size_of(body.shape)
            return body.position, (-width / 2, -height / 2, width, height)
        (left, top), (right, bottom) = _core.bounds_of(body.shape, Pose((0, 0), body.angle))
        return body.position, (left, top, right - left, bottom - top)


def spritecollide(sprite: Any, group: Any, dokill: bool, collided: _Test | None = None) -> list[Any]:
    """Gives the answers of `pygame.sprite.spritecollide`, in the same order, and kills the same sprites."""
    crashed = []
    for other in _colliding(sprite, group, collided):
        if dokill:
            other.kill()
        crashed.append(other)
    return crashed


def spritecollideany(sprite: Any, group: Any, collided: _Test | None = None) -> Any:
    """Gives the answer of `pygame.sprite.spritecollideany`: the first sprite that collides, or None."""
    return next(_colliding(sprite, group, collided), None)


def _colliding(sprite: Any, group: Any, collided: _Test | None) -> Iterator[Any]:
    """One sprite against many needs no index: the saving is in making no call, and no mask, for those far away."""
    others = list(group)
    if not others:
        return iter(())
    if collided is None or collided is pygame.sprite.collide_rect:
        collides = sprite.rect.colliderect
        return (other for other in others if collides(other.rect))
    if collided is not pygame.sprite.collide_mask:
        return (other for other in others if collided(sprite, other))
    masks = _Masks()
    x, y, width, height = masks.area(sprite)
    right, bottom = x + width, y + height
    return (other for other in others if (rect := other.rect)[0] < right and rect[1] < bottom
            and (size := (other.mask if hasattr(other, "mask") else other.image).get_size())[0] + rect[0] > x
            and size[1] + rect[1] > y and masks.collide(sprite, other))


def groupcollide(groupa: Any, groupb: Any, dokilla: bool, dokillb: bool,
                 collided: _Test | None = None) -> dict[Any, list[Any]]:
    """Gives the answers of `pygame.sprite.groupcollide`, in the same order, and kills the same sprites.

    It is quick for the default test, `collide_rect`, `collide_mask` and `collide_circle`. Nothing tells how far any
    other test reaches, so that goes to pygame.
    """
    area_of: Callable[[Any], _Area]
    if collided is None or collided is pygame.sprite.collide_rect:
        area_of, collided = _rect_area, _rects_collide
    elif collided is pygame.sprite.collide_circle:
        area_of = _circle_area
    elif collided is pygame.sprite.collide_mask:
        masks = _Masks()
        area_of, collided = masks.area, masks.collide
    else:
        # pygame's own types for it are wrong.
        slow: Callable[..., Any] = pygame.sprite.groupcollide
        return dict(slow(groupa, groupb, dokilla, dokillb, collided))

    first, second = list(groupa), list(groupb)
    if not first or not second:
        return {}
    boxes = _boxes([area_of(sprite) for sprite in first])
    others = boxes if groupa is groupb else _boxes([area_of(sprite) for sprite in second])
    crashed: dict[Any, list[Any]] = {}
    last: Any = None
    for i, j in _core.find_pairs(boxes, others, max_pairs=len(first) * len(second)).tolist():
        a, b = first[i], second[j]
        if dokilla and a is not last and last in crashed:
            last.kill()
        last = a
        if (dokilla or dokillb) and b not in groupb or not collided(a, b):
            continue
        crashed.setdefault(a, []).append(b)
        if dokillb:
            b.kill()
    if dokilla and last in crashed:
        last.kill()
    return crashed


def _boxes(areas: list[_Area]) -> Boxes:
    x, y, width, height = np.array(areas, np.float64).T
    # Room for what 32-bit floats round away.
    slack = (abs(x) + abs(y) + abs(width) + abs(height)) * 2.0**-20
    return Boxes(x + width / 2, y + height / 2, abs(width) + slack, abs(height) + slack)


def _rect_area(sprite: Any) -> _Area:
    return tuple(sprite.rect)


def _rects_collide(a: Any, b: Any) -> object:
    return a.rect.colliderect(b.rect)


def _circle_area(sprite: Any) -> _Area:
    rect = sprite.rect
    radius = abs(sprite.radius) if hasattr(sprite, "radius") else (rect.width**2 + rect.height**2)**0.5 / 2
    return rect.centerx - radius, rect.centery - radius, 2 * radius, 2 * radius


class _Masks:
    """Within one call, sprites that have no mask share one for each image."""

    def __init__(self) -> None:
        self._made: dict[pygame.surface.Surface, pygame.mask.Mask] = {}

    def area(self, sprite: Any) -> _Area:
        size = (sprite.mask if hasattr(sprite, "mask") else sprite.image).get_size()
        return sprite.rect[0], sprite.rect[1], size[0], size[1]

    def collide(self, a: Any, b: Any) -> object:
        return self._of(a).overlap(self._of(b), (b.rect[0] - a.rect[0], b.rect[1] - a.rect[1]))

    def _of(self, sprite: Any) -> Any:
        if hasattr(sprite, "mask"):
            return sprite.mask
        if sprite.image not in self._made:
            self._made[sprite.image] = pygame.mask.from_surface(sprite.image)
        return self._made[sprite.image]
