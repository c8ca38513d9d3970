"""pygame's groupcollide, in time that grows with the number of sprites and not with its square."""
from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pygame

from ._core import find_pairs
from ._types import Boxes

__all__ = ["groupcollide"]

# Left, top, width and height.
_Area = Sequence[float]


def groupcollide(groupa: Any, groupb: Any, dokilla: bool, dokillb: bool,
                 collided: Callable[[Any, Any], object] | None = None) -> dict[Any, list[Any]]:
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
    for i, j in find_pairs(boxes, others, max_pairs=len(first) * len(second)).tolist():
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
