// Makes every kind of call in the core, on every kind of shape, and hashes the answers.
#pragma once
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "carom/carom.hpp"
#include "support/hash3.hpp"
#include "support/random_shapes.hpp"

namespace carom::test {

/// Half of the places are on a lattice round the origin, so that exact touches, ties and zeros are common.
class EveryCall {
 public:
  /// Runs one named kind of call.
  using Host = std::function<void(const char* name, const std::function<void()>& calls)>;

  /// `unit` scales every length.
  EveryCall(WorldOptions options, float unit, Host host)
      : options_(std::move(options)), unit_(unit), host_(std::move(host)) {}

  /// A hash for each kind of call.
  std::map<std::string, std::uint64_t> make() {
    run("2D shapes", [&] { make_shapes(); });
    run("3D shapes", [&] { make_solids(); });
    test_shapes();
    test_solids();
    play_world();
    play_world3();
    play_balls();
    return hashes_;
  }

 private:
  const std::size_t questions_ = static_cast<std::size_t>(std::max(rounds(200), 50));

  void run(const char* name, const std::function<void()>& calls, std::size_t times = 1) {
    hasher_ = {};
    host_(name, [&] {
      for (std::size_t i = 0; i < times; ++i) calls();
    });
    hashes_[name] ^= hasher_.value;
  }
  void ask(const char* name, const std::function<void()>& calls) { run(name, calls, questions_); }

  template <class T>
  void note(const T& answer) {
    if constexpr (requires { answer.status(); }) {
      EXPECT_TRUE(answer.ok()) << answer.message();
      if (answer.ok()) note(answer.value());
    } else if constexpr (requires { answer.has_value(); }) {
      if (hasher_.add(answer.has_value()); answer) note(*answer);
    } else if constexpr (requires { answer.begin(); }) {
      for (const auto& each : answer) note(each);
    } else if constexpr (std::is_same_v<T, Status>) {
      EXPECT_TRUE(answer.ok()) << answer.message();
    } else if constexpr (std::is_floating_point_v<T>) {
      hasher_.add_float(static_cast<float>(answer));
    } else if constexpr (std::is_same_v<T, Vec2>) {
      note(answer.x), note(answer.y);
    } else {
      if constexpr (requires { hasher_.add(answer); }) hasher_.add(answer);
      if constexpr (requires { answer.normal; }) note(answer.normal);
      if constexpr (requires { answer.point; }) note(answer.point);
      if constexpr (requires { answer.depth; }) note(answer.depth);
      if constexpr (requires { answer.fraction; }) note(answer.fraction);
      if constexpr (requires { answer.distance; }) note(answer.distance);
      if constexpr (requires { answer.position; }) note(answer.position);
      if constexpr (requires { answer.body.index; }) note(answer.body);
      if constexpr (requires { answer.min; }) note(answer.min), note(answer.max);
    }
  }

  std::size_t pick(std::size_t count) { return static_cast<std::size_t>(random_.bits() % count); }
  float length(int reach) {
    const std::size_t steps = on_lattice_ ? 1 : 997, range = static_cast<std::size_t>(reach) * steps;
    return (static_cast<float>(pick(2 * range + 1)) - static_cast<float>(range)) / static_cast<float>(steps) * unit_;
  }
  Vec2 place(int reach = 12) { return on_lattice_ = pick(2) == 0, Vec2{length(reach), length(reach)}; }
  Vec3 place3(int reach = 6) { return on_lattice_ = pick(2) == 0, Vec3{length(reach), length(reach), length(reach)}; }
  float turn() { return on_lattice_ ? 0 : static_cast<float>(pick(600)) / 100; }
  Pose pose(int reach = 12) { return {place(reach), turn()}; }
  Pose3 pose3(int reach = 6) { return {place3(reach), Quat::about({1, 2, 2}, turn())}; }
  Segment ray() { return {place(40), place(40)}; }
  Segment3 ray3() { return {place3(20), place3(20)}; }
  /// The first four may be movers, and the last is a map.
  const Shape& shape(std::size_t first = 0) { return shapes_[pick(first ? first : shapes_.size())]; }
  /// The first two may be swept, and the last is a mesh.
  const Shape3& solid(std::size_t first = 4) { return solids_[pick(first)]; }

  template <class Make>
  auto many(const Make& make, std::size_t count = 0) {
    std::vector<decltype(make())> made;
    while (made.size() < (count > 0 ? count : questions_)) made.push_back(make());
    return made;
  }

  void make_shapes() {
    const float u = unit_;
    const Vec2 kite[] = {{0, -4 * u}, {3 * u, 0}, {0, 2 * u}, {-3 * u, 0}};
    std::vector<Vec2> comb{{6 * u, 3 * u}, {-6 * u, 3 * u}};
    for (int i = -12; i <= 12; ++i) comb.push_back({static_cast<float>(i) * u / 2, i % 2 == 0 ? -3 * u : u});
    std::vector<std::uint8_t> pixels(70 * 70 * 4);
    for (int i = 0; i < 70 * 70; ++i) pixels[4 * i + 3] = (i % 70 / 9 + i / 70 / 7) % 3 == 0 ? 0 : 255;
    const Mask sheet = Mask::from_rgba(pixels, 70, 70, {.isa = options_.isa}).value();
    Mask ragged = sheet.cropped({3, 2, 12, 10}).value().flipped(Flip::x).value().with_scale(u).value();
    note(ragged.erase(Circle{2 * u}, {}));
    const Polygon toothed = Polygon::from_points(comb).value();
    const Part parts[] = {{Circle{2 * u}, {3 * u, 0}}, {toothed}, {ragged, {0, 4 * u}, 0.5f}};
    const Compound compound = Compound::from_parts(parts).value();
    shapes_ = {Circle{2 * u},
               Box{4 * u, 2 * u},
               Capsule{{0, -u}, {0, u}, u},
               Polygon::from_points(kite).value(),
               Segment{{-3 * u, 0}, {3 * u, 0}},
               toothed,
               Chain::from_points(comb).value(),
               ragged,
               sheet.with_scale(u / 8).value(),
               compound};
    const TileLayer layers[] = {{.grid = Grid::of_cells(8 * u, 8 * u), .roles = {true, true, false}},
                                {.grid = Grid::of_cells(8 * u, 8 * u), .roles = {.trigger = true}}};
    const Tile tiles[] = {{}, {}, {.shape = shapes_[3]}, {.shape = ragged}, {.shape = compound}};
    TileMap map = TileMap::create(layers, tiles).value();
    const auto cells = many([&] { return static_cast<TileId>(pick(3) == 0 ? 1 + pick(5) : 0); }, 64);
    note(map.set_tiles(0, {-4, -4}, 8, cells)), note(map.set_tiles(1, {-4, -2}, 16, cells));
    shapes_.emplace_back(map);
  }

  void make_solids() {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < 41 * 41; ++i) {
      const std::uint32_t column = i % 41, row = i / 41;
      vertices.push_back({(static_cast<float>(column) - 20) * unit_, pick(9) == 0 ? unit_ : 0,
                          (static_cast<float>(row) - 20) * unit_});
      if (column < 40 && row < 40) indices.insert(indices.end(), {i, i + 41, i + 1, i + 1, i + 41, i + 42});
    }
    Mesh ground = Mesh::from_triangles(vertices, indices, {.threads = options_.threads, .jobs = options_.jobs}).value();
    note(ground.set_vertices(vertices)), note(ground.closed());
    solids_ = {Sphere{2 * unit_}, Capsule3{{0, -unit_, 0}, {0, unit_, 0}, unit_}, Box3{4 * unit_, 2 * unit_, 2 * unit_},
               ground};
  }

  template <class Call>
  void ask_of_two_shapes(const char* name, const Call& call) {
    run(
        name,
        [&] {
          for (const Shape& a : shapes_) {
            for (const Shape& b : shapes_) {
              const Pose at_a = pose(5), at_b = pose(5);
              note(call(a, at_a, b, at_b));
            }
          }
        },
        2);
  }

  void test_shapes() {
    ask_of_two_shapes("overlaps", [&](auto&... two) { return overlaps(two...); });
    ask_of_two_shapes("contact", [&](auto&... two) { return contact(two...); });
    std::vector<PartTouch> parts(8);
    ask_of_two_shapes("contact_parts", [&](auto&... two) { return note(parts), contact_parts(two..., parts); });
    ask_of_two_shapes("distance_between", [&](auto&... two) { return distance_between(two...); });
    ask_of_two_shapes("sweep",
                      [&](auto& a, auto& at_a, auto& b, auto& at_b) { return sweep(a, at_a, place(), b, at_b); });
    ask("time_of_impact", [&] { note(time_of_impact(shape(10), pose(), place(), shape(), pose(), place())); });
    ask("cast_ray", [&] { note(cast_ray(ray(), shape(), pose())); });
    ask("bounds_of", [&] { note(bounds_of(shape(), pose())); });
    const Mask& mask = *shapes_[7].as<Mask>();
    run("islands and outlines", [&] {
      Mask pixels = *shapes_[8].as<Mask>();
      TileMap cells = *shapes_.back().as<TileMap>();
      Voxels voxels = Voxels::create({unit_, unit_, unit_}).value();
      Island island;
      Polygon polygon;
      note(trace_outlines(pixels, {&polygon, 1}, 1)), note(polygon.points());
      note(find_islands(pixels, {&island, 1})), note(take_island(pixels, island.cell));
      note(find_islands(cells, {&island, 1})), note(take_island(cells, island.cell));
      note(voxels.fill_voxels({-9, 0, 0}, {9, 2, 2}, 1)), note(find_islands(voxels, {})), note(take_island(voxels, {}));
    });
    ask("overlap_area", [&] { note(overlap_area(mask, pose(), mask, pose())); });
    ask("first_overlap", [&] { note(first_overlap(mask, pose(), shape(), pose())); });
    const auto x = many([&] { return length(40); }), y = many([&] { return length(40); });
    const std::vector<float> size(questions_, 2 * unit_);
    const Batch circles = Batch::circles(x, y, size), boxes = Batch::boxes(y, x, size, size);
    const BatchOptions batch{.isa = options_.isa};
    run("find_overlaps", [&] {
      note(find_overlaps(Circle{9 * unit_}, {}, boxes, {}, batch)), note(find_overlaps(circles, boxes, {}, batch));
    });
    const auto shapes = many([&] { return shape(10); });
    const auto poses = many([&] { return pose(4); });
    const auto index = [&] { return static_cast<std::uint32_t>(pick(questions_)); };
    const auto pairs = many([&] { return IndexPair{index(), index()}; });
    std::vector<std::optional<Touch>> touches(questions_);
    run("find_contacts", [&] { note(find_contacts(shapes, poses, pairs, touches, batch)), note(touches); });
  }

  void test_solids() {
    ask("3D overlaps", [&] { note(overlaps(solid(3), pose3(3), solid(), pose3(3))); });
    ask("3D contact", [&] { note(contact(solid(3), pose3(2), solid(), pose3(2))); });
    ask("3D cast_ray", [&] { note(cast_ray(ray3(), solid(), pose3())); });
    ask("3D sweep", [&] { note(sweep(solid(2), pose3(3), place3(), solid(), pose3(3))); });
    ask("3D bounds_of", [&] { note(bounds_of(solid(), pose3())); });
  }

  /// Frames in which all move and few do, and a rollback.
  template <class AnyWorld, class Place>
  void play_frames(const char* name, AnyWorld& world, std::span<const BodyId> ids, const Place& any_place) {
    run(name, [&] {
      Snapshot snapshot;
      note(world.save(snapshot));
      for (const std::size_t moving : {ids.size(), std::size_t{9}}) {
        note(world.set_positions(ids.first(moving), many(any_place, moving)));
        note(world.detect({.sort_pairs = true, .sensor_contacts = true})), note(world.contacts());
        note(world.begin_events()), note(world.end_events()), note(world.contacts_of(ids[0], {}));
        EXPECT_GT(world.contacts().size(), 100u);
      }
      const auto bytes = snapshot.to_bytes();
      note(world.checksum()), note(snapshot.checksum()),
          hasher_.add(snapshot.first_difference(snapshot).value().has_value());
      snapshot = Snapshot::from_bytes(bytes.value()).value();
      note(world.restore(snapshot)), note(world.remove(ids.last(5))), note(world.detect()), note(world.contacts());
    });
  }

  void play_world() {
    World world(options_);
    std::vector<BodyId> ids;
    const BodyId map = world.add({.shape = shapes_.back(), .is_static = true}).value();
    run(
        "World::add",
        [&] {
          const Pose at = pose(250);
          const std::size_t i = ids.size();
          ids.push_back(world
                            .add({.shape = shape(i % 4 == 1 ? 10 : 2),
                                  .position = at.position,
                                  .angle = at.angle,
                                  .sensor = i % 11 == 3,
                                  .bullet = i % 201 == 1})
                            .value());
        },
        std::max(rounds(2500), 1600));
    play_frames("World::detect", world, ids, [&] { return place(250); });
    run("World edits", [&] {
      note(world.set_tile(map, 0, {0, 0}, 1)), note(world.set_shape(ids[2], shapes_[7]));
      note(world.draw_pixels(ids[2], shapes_[9], {world.body(ids[2]).value().position}));
      DebugDraw nothing;
      note(world.debug_draw(nothing)), note(FrameRelay().publish(world));
    });
    std::vector<Overlap> found(questions_);
    std::vector<Neighbour> near(questions_);
    std::vector<Hit> all(questions_);
    ask("World::find_at", [&] { note(world.find_at(place(40), found)), note(world.find_topmost(place(40))); });
    ask("World::find_in", [&] { note(world.find_in({{-41 * unit_, -41 * unit_}, place(40)}, found)); });
    ask("World::find_touching", [&] { note(world.find_touching(shape(10), pose(40), found)), note(found[0]); });
    ask("World::find_nearest", [&] { note(world.find_nearest(place(40), {near.data(), 3})), note(near[2]); });
    ask("World::cast_ray", [&] { note(world.cast_ray(ray())), note(world.cast_ray_any(ray())); });
    ask("World::cast_ray_all", [&] { note(world.cast_ray_all(ray(), all)), note(all[1]); });
    ask("World::line_of_sight", [&] { note(world.line_of_sight(ray())); });
    run(
        "World::field_of_view", [&] { note(world.field_of_view(map, 0, place(40), 300 * unit_, {})); }, rounds(8));
    run(
        "visibility_polygon",
        [&] {
          Vec2 corner;
          note(visibility_polygon(world, place(40), {&corner, 1}, {300 * unit_}, {.skip_started_inside = true}));
          note(corner);
        },
        rounds(8));
    ask("World::sweep", [&] { note(world.sweep(shape(10), pose(40), place())); });
    ask("World::sweep_turning", [&] { note(world.sweep_turning(shape(4), pose(40), place(), 1)); });
    ask("World::distance_between", [&] { note(world.distance_between(map, ids[pick(questions_)])); });
    ask("move_and_slide",
        [&] { note(move_and_slide(world, shape(4), pose(40), place(), {.hits = all, .entered = found})); });
    run("push_out", [&] { note(push_out(world, shape(10), pose(40))); });
    run(
        "move_crowd and part_crowd", [&] { jostle<2>(world, shape(10), [&] { return place(4); }); }, rounds(8));
    ask("move_and_slide, pushed and pushing",
        [&] { push_about<2>(world, shape(4), pose(40), [&] { return place(3); }); });
    run("World::shift_origin", [&] { note(world.shift_origin(place())), note(world.contacts_between(1, 1)); });
    const auto points = many([&] { return place(40); });
    const auto rays = many([&] { return ray(); });
    const auto sweeps = many([&] { return Sweep{shape(10), pose(40), place()}; });
    const auto probes = many([&] { return Part{shape(10), place(40)}; });
    std::vector<std::size_t> counts(questions_);
    std::vector<std::uint8_t> answers(questions_);
    std::vector<std::optional<Hit>> hits(questions_);
    run("World's batches", [&] {
      note(world.find_at(points, found, counts)), note(counts), note(world.find_touching(probes, found, counts));
      note(counts), note(world.find_nearest(points, near, counts)), note(near);
      note(world.cast_rays(rays, hits)), note(hits), note(world.cast_rays_all(rays, all, counts)), note(counts);
      note(world.lines_of_sight(rays, answers)), note(answers), note(world.sweep(sweeps, hits)), note(hits);
    });
  }

  template <int N, class AnyWorld, class Place>
  void jostle(const AnyWorld& world, const ShapeIn<N>& form, const Place& anywhere) {
    VecIn<N> positions[] = {anywhere(), anywhere()};
    const VecIn<N> by[] = {anywhere(), anywhere()};
    const CrowdViewIn<N> crowd{.positions = positions, .by = by, .shapes = {&form, 1}};
    if (move_crowd(world, crowd).code() == ErrorCode::unsupported) return;
    note(part_crowd(world, crowd)), note(positions[0]), note(positions[1]);
  }

  // The footing says that all round the character have just moved. Some of those cannot be crates.
  template <int N, class AnyWorld, class Way>
  void push_about(const AnyWorld& world, const ShapeIn<N>& form, const PoseIn<N>& at, const Way& way) {
    // Off the stack, which is being measured.
    const auto options = std::make_unique<MoveOptionsIn<N>>();
    std::vector<ShoveIn<N>> pushed(8);
    std::vector<BodyId> crushers(4);
    note(fits(world, form, at));
    for (const VecIn<N>& by : {VecIn<N>{}, way()}) {
      const auto move = move_and_slide(world, form, at, by, *options);
      if (move.code() == ErrorCode::unsupported) return;
      note(move);
      options->corner_correction = unit_, options->pushable = 1, options->pushed = pushed, options->crushers = crushers;
      options->footing = move.value().footing;
      options->footing.pose.position += way();
      for (SightingIn<N>& seen : options->footing.nearby) seen.pose.position += way();
    }
  }

  void play_world3() {
    World3 world(options_);
    std::vector<BodyId> ids;
    note(world.add({.shape = solids_.back(), .is_static = true}));
    run(
        "World3::add",
        [&] {
          const Pose3 at = pose3(50);
          ids.push_back(world.add({solid(3), at.position, at.rotation}).value());
        },
        std::max(rounds(2500), 1600));
    play_frames("World3::detect", world, ids, [&] { return place3(50); });
    std::vector<Overlap3> found(questions_);
    std::vector<Hit3> all(questions_);
    ask("World3::find_at", [&] { note(world.find_at(place3(), found)); });
    ask("World3::find_touching", [&] { note(world.find_touching(solid(3), pose3(), found)), note(found[0]); });
    ask("World3::cast_ray", [&] { note(world.cast_ray(ray3())), note(world.cast_ray_any(ray3())); });
    ask("World3::cast_ray_all", [&] { note(world.cast_ray_all(ray3(), all)), note(all[1]); });
    ask("World3::sweep", [&] { note(world.sweep(solid(2), pose3(), place3())); });
    ask("World3::sweep_turning", [&] { note(world.sweep_turning(solid(2), pose3(), place3(), {0, 1, 1})); });
    ask("move_and_slide in 3D, pushed and pushing",
        [&] { push_about<3>(world, solid(2), pose3(50), [&] { return place3(2); }); });
    run(
        "move_crowd and part_crowd in 3D", [&] { jostle<3>(world, solid(2), [&] { return place3(2); }); }, rounds(8));
    const auto rays = many([&] { return ray3(); });
    const auto sweeps = many([&] { return Sweep3{solid(2), pose3(), place3()}; });
    std::vector<std::size_t> counts(questions_);
    std::vector<std::uint8_t> answers(questions_);
    std::vector<std::optional<Hit3>> hits(questions_);
    run("World3's batches", [&] {
      note(world.cast_rays(rays, hits)), note(hits), note(world.cast_rays_any(rays, answers)), note(answers);
      note(world.cast_rays_all(rays, all, counts)), note(counts), note(world.sweep(sweeps, hits)), note(hits);
    });
  }

  // They fall on the map, lose their speed and come to rest.
  void play_balls() {
    const float u = unit_;
    BallSimulation simulation({.bounds = Bounds{{-40 * u, -60 * u}, {40 * u, 40 * u}}, .gravity = {0, 50 * u}},
                              options_);
    note(simulation.scenery().add({.shape = shapes_.back(), .is_static = true}));
    std::vector<Ball> balls(60);
    for (Ball& ball : balls) ball = {.position = place(30), .velocity = place(), .radius = u, .restitution = 0.3f};
    std::vector<BallId> ids(balls.size());
    note(simulation.add(balls, ids));
    run(
        "BallSimulation::step",
        [&] { note(simulation.step(1.f / 30)), note(simulation.hits()), note(simulation.balls(balls)), note(balls); },
        120);
  }

  WorldOptions options_;
  float unit_;
  Host host_;
  Random random_{1};
  bool on_lattice_ = false;
  Hasher hasher_;
  std::map<std::string, std::uint64_t> hashes_;
  std::vector<Shape> shapes_;
  std::vector<Shape3> solids_;
};

}  // namespace carom::test
