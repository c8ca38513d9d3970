import random

import pygame
import pytest

import carom
from carom.pygame import World, groupcollide, placed, spritecollide, spritecollideany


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


@pytest.mark.parametrize("collided", [None, pygame.sprite.collide_rect, pygame.sprite.collide_mask,
                                      pygame.sprite.collide_circle, pygame.sprite.collide_rect_ratio(2)])
@pytest.mark.parametrize("kill", [False, True])
def test_one_sprite_gets_pygames_answers(collided, kill):
    def outcome(collide, collide_any, seed):
        first, second = groups(seed, shared=seed == 0)
        return [(getattr(collide_any(a, second, collided), "number", None),
                 [b.number for b in collide(a, second, kill, collided)], len(second)) for a in first.sprites()[:25]]

    for seed in range(3):
        expected = outcome(pygame.sprite.spritecollide, pygame.sprite.spritecollideany, seed)
        assert any(hit for _, hit, _ in expected) and outcome(spritecollide, spritecollideany, seed) == expected


def test_masks_of_any_size_meet_where_pygames_do():
    sprites = groups(4, shared=True)[0].sprites()
    world = World()
    for sprite in sprites:
        sprite.mask = pygame.mask.from_surface(sprite.image)
        sprite.rect = sprite.image.get_rect(topleft=(sprite.rect.x % 200 - 100, sprite.rect.y))
    ids = [world.add_rect(sprite.image.get_rect(), sprite.image) for sprite in sprites]
    world.set_rects(ids, [sprite.rect for sprite in sprites])
    world.detect(sort_pairs=True)
    expected = [[ids[i], ids[j]] for i, a in enumerate(sprites) for j, b in enumerate(sprites)
                if i < j and pygame.sprite.collide_mask(a, b)]
    assert expected and world.pairs.tolist() == expected
    assert [world.rect(id) for id in ids] == [sprite.rect for sprite in sprites]


def test_rects_of_odd_sizes_move_by_their_corners():
    world = World()
    floor = world.add_rect(pygame.Rect(-50, 20, 101, 5), is_static=True)
    hero = world.add_rect(pygame.Rect(0, 0, 7, 9))
    rect, move = world.move_rect(hero, (2.25, 30))
    assert rect == (2, 11, 7, 9) and move.on_floor and world.topleft(hero) == (2.25, 11)
    world.set_topleft(hero, (-3, -4))
    assert world.rect(hero) == (-3, -4, 7, 9)
    world.set_rect(hero, rect)
    assert world.topleft(hero) == rect.topleft
    assert [it.body for it in world.find_in_rect(pygame.Rect(40, 19, 3, 3))] == [floor]
    assert carom.contact(*placed((0, 0, 7, 9)), *placed((6, 0, 4, 9))).depth == 1
    with pytest.raises(carom.InvalidArgumentError, match="size"):
        world.add_rect(rect, pygame.Surface((8, 9)))
