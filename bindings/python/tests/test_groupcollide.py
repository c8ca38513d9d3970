import random

import pygame
import pytest

from carom.pygame import groupcollide


def groups(seed, shared):
    dice = random.Random(seed)
    origin = dice.choice([0, -200, 2**26])
    first = pygame.sprite.Group()
    second = first if shared else pygame.sprite.Group()
    for number in range(120):
        sprite = pygame.sprite.Sprite()
        sprite.number = number
        sprite.image = pygame.Surface((dice.randint(1, 40), dice.randint(1, 40)), pygame.SRCALPHA)
        pygame.draw.ellipse(sprite.image, "white", sprite.image.get_rect(), dice.randint(0, 3))
        sprite.rect = pygame.Rect(origin + dice.randrange(200), dice.randrange(200), *dice.choices(range(-5, 30), k=2))
        if number % 2:
            sprite.mask = pygame.mask.from_surface(pygame.transform.rotate(sprite.image, 30))
            sprite.radius = dice.uniform(0, 20)
        sprite.add(dice.choice([[first], [second], [first, second]]))
    return first, second


@pytest.mark.parametrize("collided", [None, pygame.sprite.collide_rect, pygame.sprite.collide_mask,
                                      pygame.sprite.collide_circle, pygame.sprite.collide_rect_ratio(2)])
@pytest.mark.parametrize("kill_a", [False, True])
@pytest.mark.parametrize("kill_b", [False, True])
def test_gives_pygames_answers(collided, kill_a, kill_b):
    def outcome(collide, seed):
        first, second = groups(seed, shared=seed % 3 == 0)
        crashed = collide(first, second, kill_a, kill_b, collided)
        return ([(a.number, [b.number for b in hit]) for a, hit in crashed.items()],
                [a.number for a in first], [b.number for b in second])

    for seed in range(6):
        expected = outcome(pygame.sprite.groupcollide, seed)
        assert expected[0] and outcome(groupcollide, seed) == expected


def test_empty_groups():
    assert groupcollide(pygame.sprite.Group(), groups(1, False)[0], True, True) == {}
