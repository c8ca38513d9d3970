#include "funhouse.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace carom::test {
namespace {

constexpr float kRoomRight = 32, kRoomBottom = 20;

Figure line_figure(Spot from, Spot to) {
  Figure line;
  line.patches.push_back({{from, to},
                          0,
                          {std::min(from.x, to.x), std::min(from.y, to.y)},
                          {std::max(from.x, to.x), std::max(from.y, to.y)}});
  return line;
}

Shape scaled_polygon(std::initializer_list<Vec2> corners, float x, float y) {
  std::vector<Vec2> points;
  for (const Vec2 corner : corners) points.push_back({corner.x * x, corner.y * y});
  return Polygon::from_points(points).value();
}

}  // namespace

Funhouse::Funhouse(std::uint64_t seed) : random(seed), on_grid_(random.one_in(3)) {
  constexpr float kUnits[] = {0.125f, 1, 4, 0.3f};
  unit_ = kUnits[random.between(0, on_grid_ ? 2 : 3)];
  middle_ = random.one_in(4) ? Vec2{1024, -512} * unit_ : Vec2{};
  if (!on_grid_ && random.one_in(2)) {
    turn_ = random.uniform(-3, 3);
  } else {
    turn_ = static_cast<float>(random.between(0, 3)) * 1.57079633f;
  }
  hair_ = unit_ * (middle_ == Vec2{} ? 1e-3 : 5e-3);

  for (const float side : {-1.0f, 1.0f}) {
    add_wall({0, side * kRoomBottom}, 2 * kRoomRight, false);
    add_wall({side * kRoomRight, 0}, 2 * kRoomBottom, true);
  }
  RandomShapes shapes(random.bits(), {.unit = unit_, .on_grid = on_grid_});
  const auto any_pose = [&] { return Pose{spot(number(-kRoomRight, kRoomRight), number(-kRoomBottom, kRoomBottom))}; };
  const auto swing = [&](std::size_t prop, float x, float y) {
    const int period = 4 * random.between(2, 30);
    swings_.push_back({prop, props_[prop].pose.position, way(x, y), period, random.one_in(6) ? 0.01f : 0});
  };
  for (int i = random.between(2, 9); i > 0; --i) {
    const Kind kind = kEveryKind[static_cast<std::size_t>(random.between(0, kEveryKind.size() - 1))];
    const Posed piece = kind == Kind::map ? Posed{shapes.map(4), {}} : shapes.posed(kind);
    const Pose pose{any_pose().position, piece.pose.angle};
    const std::size_t prop = add(piece.shape, pose, random.one_in(8) ? Vec2{0, -1} : Vec2{});
    if (!random.one_in(4)) continue;
    const Vec2 reach{number(-12, 12), number(-12, 12)};
    swing(prop, reach.x, reach.y);
  }
  for (int lifts = random.between(1, 2); lifts > 0; --lifts) {
    const Shape lift = slab(16, 1);
    const Pose pose{any_pose().position, turn_};
    const std::size_t prop = add(lift, pose, random.one_in(3) ? Vec2{0, -1} : Vec2{});
    const Vec2 reach{random.one_in(2) ? 0 : number(-20, 20), number(-30, 30)};
    swing(prop, reach.x, reach.y);
  }
  for (int crushers = random.between(0, 2); crushers > 0; --crushers) {
    const bool falls = random.one_in(2);
    const Shape crusher = slab(falls ? 32 : 8, falls ? 4 : 36);
    swing(add(crusher, {spot(0, 0), turn_}), falls ? 0 : kRoomRight, falls ? kRoomBottom : 0);
  }
  for (int bats = random.between(0, 5); bats > 0; --bats) {
    const Shape bat = Circle{number(1, 3) * unit_};
    swing(add(bat, {spot(0, kRoomBottom - number(1, 6))}), kRoomRight, number(-3, 3));
  }
}

float Funhouse::number(float low, float high) {
  const float value = random.uniform(low, high);
  return on_grid_ ? std::round(value) : value;
}

Vec2 Funhouse::way(float x, float y) const {
  return Vec2{turn_.cos() * x - turn_.sin() * y, turn_.sin() * x + turn_.cos() * y} * unit_;
}

// Of any kind of shape, about its origin. The sides are whole numbers.
Shape Funhouse::slab(float length, float thickness) {
  const float x = length * unit_ / 2, y = thickness * unit_ / 2;
  switch (random.between(0, 5)) {
    case 0:
      return Box{2 * x, 2 * y};
    case 1:
      return scaled_polygon({{-1, -1}, {1, -1}, {1, 1}, {0, 0}, {-1, 1}}, x, y);
    case 2: {
      const Vec2 points[] = {{-x, y}, {-x, -y}, {0, -y}, {x, -y}, {x, y}};
      return Chain::from_points(points).value();
    }
    case 3: {
      const Mask pixels = Mask::filled(static_cast<int>(length) / 2, static_cast<int>(thickness), true).value();
      return pixels.with_scale(Vec2{2 * unit_, unit_}).value();
    }
    case 4: {
      const Part parts[] = {{Box{x, 2 * y}, {-x / 2, 0}}, {Box{x, 2 * y}, {x / 2, 0}}};
      return Compound::from_parts(parts).value();
    }
    default: {
      const TileLayer layers[] = {{{{x / 4, 0}, {0, y}, {-x, -y}}}};
      const Tile tiles[] = {{}};
      TileMap map = TileMap::create(layers, tiles).value();
      EXPECT_TRUE(map.set_tiles(0, {0, 0}, 8, std::vector<TileId>(16, 1)).ok());
      return map;
    }
  }
}

// One body, or several that are flush.
void Funhouse::add_wall(Vec2 middle, float length, bool upright) {
  const int count = random.one_in(3) ? 4 : 1;
  const float each = length / static_cast<float>(count), thickness = random.one_in(2) ? 2 : 4;
  for (int i = 0; i < count; ++i) {
    const float along = (static_cast<float>(i) + 0.5f) * each - length / 2;
    const Shape shape = upright ? slab(thickness, each) : slab(each, thickness);
    add(shape, {upright ? spot(middle.x, along) : spot(along, middle.y), turn_});
  }
}

std::size_t Funhouse::add(const Shape& shape, Pose pose, Vec2 one_way) {
  const Body body{.shape = shape,
                  .position = pose.position,
                  .angle = pose.angle,
                  .is_static = random.one_in(2),
                  .one_way = one_way};
  props_.push_back({world.add(body).value(), shape, pose, one_way != Vec2{}, {}, {}, {}});
  trace(props_.back());
  return props_.size() - 1;
}

BodyId Funhouse::add_character(const Centred& character, Vec2 at) {
  const BodyId id = world.add({.shape = character.shape, .position = at, .angle = character.angle}).value();
  props_.push_back({id, character.shape, {at, character.angle}, false, {}, {}, {}});
  trace(props_.back());
  return id;
}

void Funhouse::trace(Prop& prop) {
  const Pose turned{{}, prop.pose.angle};
  prop.figure = {};
  if (const TileMap* map = prop.shape.as<TileMap>()) {
    for (const auto& [tile, figure] : tiles_of(*map, turned, Role::solid)) {
      if (!prop.one_way && map->tiles()[tile.tile - 1u].one_way == Vec2{}) prop.figure.add(figure);
    }
  } else if (!prop.one_way) {
    prop.figure = Figure(prop.shape, turned);
  }
  prop.min = {-prop.figure.reach({-1, 0}), -prop.figure.reach({0, -1})};
  prop.max = {prop.figure.reach({1, 0}), prop.figure.reach({0, 1})};
}

void Funhouse::place(BodyId body, Vec2 at) {
  std::find_if(props_.begin(), props_.end(), [&](const Prop& prop) { return prop.id == body; })->pose.position = at;
  EXPECT_TRUE(world.set_position(body, at).ok());
}

void Funhouse::step() {
  ++frame_;
  for (const Swing& swing : swings_) {
    // From 0 to 1, down to -1, and back.
    const int quarter = swing.period / 4, phase = (frame_ + quarter) % swing.period;
    const float share = static_cast<float>(quarter - std::abs(phase - 2 * quarter)) / static_cast<float>(quarter);
    Prop& prop = props_[swing.prop];
    place(prop.id, swing.home + swing.reach * share);
    if (swing.turn == 0 || prop.figure.patches.size() > 20) continue;
    const Rotation was = prop.pose.angle;
    prop.pose.angle = std::atan2(was.sin(), was.cos()) + swing.turn;
    EXPECT_TRUE(world.set_angle(prop.id, prop.pose.angle).ok());
    trace(prop);
  }
}

Centred Funhouse::character(bool any_kind) {
  const float x = number(1, 3) * unit_, y = number(1, 4) * unit_;
  switch (random.between(0, any_kind ? 10 : 5)) {
    case 0:
    case 1:
      return {Box{2 * x, 2 * y}, turn_, {}};
    case 2:
      return {Circle{x}, {}, {}};
    case 3:
      return {Capsule{{0, -y}, {0, y}, x}, turn_, {}};
    case 4:
      return {scaled_polygon({{-1, -0.5f}, {0, -1}, {1, -0.5f}, {0.75f, 1}, {-0.75f, 1}}, x, y), turn_, {}};
    case 5: {
      // Its origin is at its feet.
      const double middle = x + y / 2.0;
      return {Capsule{{0, -x - y}, {0, -x}, x}, turn_, {turn_.sin() * middle, -turn_.cos() * middle}};
    }
    case 6:
      return {scaled_polygon({{-1, -1}, {1, -1}, {1, 1}, {0, 0.5f}, {-1, 1}}, x, y), turn_, {}};
    case 7:
      return {Mask::filled(4, 6, true).value().with_scale(Vec2{x / 2, y / 2}).value(), turn_, {}};
    case 8: {
      // A head, two arms and two legs.
      Mask figure = Mask::filled(6, 6, true).value();
      for (const Vec2 gap : {Vec2{-2.5f, -3}, {2.5f, -3}, {-3, 2}, {3, 2}, {0, 3}})
        EXPECT_TRUE(figure.erase(Box{2, 2}, {gap}).ok());
      return {figure.with_scale(Vec2{x / 2, y / 2}).value(), turn_, {}};
    }
    case 9: {
      const Part parts[] = {{Box{2 * x, y}}, {Circle{x / 2}, {-x, y / 2}}, {Circle{x / 2}, {x, y / 2}}};
      return {Compound::from_parts(parts).value(), turn_, {}};
    }
    default: {
      const Part parts[] = {{Circle{x}}, {Box{x, 4 * y}}};
      return {Compound::from_parts(parts).value(), turn_, {}};
    }
  }
}

Vec2 Funhouse::anywhere() {
  const Vec2 at{number(-kRoomRight, kRoomRight), number(-kRoomBottom, kRoomBottom)};
  if (!random.one_in(3)) return spot(at.x, at.y);
  const Swing& swing = swings_[static_cast<std::size_t>(random.bits() % swings_.size())];
  return props_[swing.prop].pose.position + way(at.x / 8, -2 - std::abs(at.y) / 2);
}

bool Funhouse::holds(Vec2 at) const {
  return std::hypot(at.x - middle_.x, at.y - middle_.y) < 1.5 * kRoomRight * unit_;
}

bool Funhouse::crosses(Spot from, Spot to, const Prop& prop) const {
  const auto [x, y] = prop.pose.position;
  from = {from.x - x, from.y - y}, to = {to.x - x, to.y - y};
  if (std::max(from.x, to.x) < prop.min.x || std::min(from.x, to.x) > prop.max.x ||
      std::max(from.y, to.y) < prop.min.y || std::min(from.y, to.y) > prop.max.y) {
    return false;
  }
  const auto touches_after = [&](Spot at) {
    return verdict(line_figure(at, to), prop.figure, 1e-6 * hair_) != Verdict::apart;
  };
  if (!touches_after(from)) return false;
  constexpr int kSamples = 16;
  for (int i = 0; i < kSamples; ++i) {
    const Spot at{from.x + (to.x - from.x) * i / kSamples, from.y + (to.y - from.y) * i / kSamples};
    if (verdict(line_figure(at, at), prop.figure, hair_) == Verdict::apart) return touches_after(at);
  }
  return false;
}

bool Funhouse::crosses(Spot from, Spot to, BodyId body) const {
  return std::any_of(props_.begin(), props_.end(),
                     [&](const Prop& prop) { return prop.id == body && crosses(from, to, prop); });
}

std::optional<BodyId> Funhouse::crossed(Spot from, Spot to, BodyId self, BodyId spared) const {
  for (const Prop& prop : props_) {
    if (prop.id != self && prop.id != spared && crosses(from, to, prop)) return prop.id;
  }
  return std::nullopt;
}

bool Funhouse::overlaps(const Figure& figure, double depth, BodyId self) const {
  const double margin = std::abs(depth);
  const Spot min{-figure.reach({-1, 0}) - margin, -figure.reach({0, -1}) - margin};
  const Spot max{figure.reach({1, 0}) + margin, figure.reach({0, 1}) + margin};
  return std::any_of(props_.begin(), props_.end(), [&](const Prop& prop) {
    const auto [x, y] = prop.pose.position;
    if (prop.id == self || max.x < prop.min.x + x || min.x > prop.max.x + x || max.y < prop.min.y + y ||
        min.y > prop.max.y + y) {
      return false;
    }
    const Verdict found = verdict(figure.moved(-x, -y), prop.figure, margin);
    return depth > 0 ? found == Verdict::touching : found != Verdict::apart;
  });
}

}  // namespace carom::test
