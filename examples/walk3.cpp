// A walk through a glTF level, up its stairs and its lift, steered by a script instead of a keyboard. It prints what
// happens, and fails unless the hero reaches the goal.
#include <algorithm>
#include <carom/carom.hpp>
#include <carom/io.hpp>
#include <cstdio>

namespace {

// In metres and seconds.
constexpr float kFrame = 1.0f / 60, kWalkSpeed = 4, kJumpSpeed = 5, kGravity = 15;
constexpr float kLiftSpeed = 2, kLiftTravel = 4;

struct Keys {
  int frames = 1;
  /// Each from -1 to 1.
  float east = 0, south = 0;
  bool jump = false;
};

constexpr Keys kScript[] = {
    {.frames = 135, .east = 1},               // up the stairs
    {.frames = 20, .east = 1, .jump = true},  // a leap across the terrace
    {.frames = 62, .east = 1},                // onto the lift
    {.frames = 100},                          // ride it
    {.frames = 80, .east = 1},                // along the tower
};

class Game {
 public:
  Game(const carom::io::Model& level, const carom::io::Model& lift, const carom::io::Model& goal, carom::Vec3 start)
      : tags_(level.tags) {
    level_ = world_.add({.shape = level.shape, .is_static = true}).value();
    lift_ = world_.add({.shape = lift.shape}).value();
    goal_ = world_.add({.shape = goal.shape, .sensor = true}).value();
    // Its origin is at its feet.
    hero_ = world_.add({.shape = carom::Capsule3{{0, 0.35f, 0}, {0, 1.45f, 0}, 0.35f}, .position = start}).value();
  }

  carom::Status play_frame(const Keys& keys) {
    ++frame_;
    if (last_.on_floor && last_.floor.body == lift_) {
      lift_height_ = std::min(lift_height_ + kLiftSpeed * kFrame, kLiftTravel);
      if (carom::Status moved = world_.set_position(lift_, {0, lift_height_, 0}); !moved) return moved;
    }

    if (last_.on_floor || last_.on_ceiling) rise_ = 0;
    if (last_.on_floor && keys.jump) rise_ = kJumpSpeed;
    rise_ -= kGravity * kFrame;
    const carom::Vec3 velocity{keys.east * kWalkSpeed, rise_, keys.south * kWalkSpeed};

    carom::Overlap3 entered[1];
    const carom::Result<carom::Move3> move =
        carom::move_and_slide(world_, hero_, velocity * kFrame, {.footing = last_.footing, .entered = entered});
    if (!move) return move.status();
    last_ = move.value();
    if (const std::string place = place_of_hero(); place != place_) say(place_ = place);
    if (last_.entered_count > 0 && entered[0].body == goal_) {
      is_won_ = true;
      say("the goal");
    }
    return world_.set_position(hero_, last_.position);
  }

  bool is_won() const { return is_won_; }

 private:
  std::string place_of_hero() const {
    if (!last_.on_floor) return "the air";
    return last_.floor.body == level_ ? tags_[last_.floor.tag].object : "lift";
  }

  void say(const std::string& what) const {
    const auto [x, y, z] = last_.position;
    std::printf("frame %3d, at %5.2f, %4.2f, %4.2f: %s\n", frame_, x, y, z, what.c_str());
  }

  std::vector<carom::io::MeshTag> tags_;
  carom::World3 world_;
  carom::BodyId level_, lift_, goal_, hero_;
  carom::Move3 last_;
  float rise_ = 0, lift_height_ = 0;
  std::string place_;
  int frame_ = 0;
  bool is_won_ = false;
};

int fail(const std::string& message) {
  std::fprintf(stderr, "walk3: %s\n", message.c_str());
  return 2;
}

}  // namespace

int main() {
  const auto level = carom::io::load_mesh(LEVEL_FILE, {.skip_nodes = {"lift", "goal"}});
  const auto lift = carom::io::load_mesh(LEVEL_FILE, {.nodes = {"lift"}});
  const auto goal = carom::io::load_mesh(LEVEL_FILE, {.nodes = {"goal"}});
  if (!level) return fail(level.message());
  if (!lift) return fail(lift.message());
  if (!goal) return fail(goal.message());
  const carom::io::ModelNode* start = level.value().find_node("start");
  if (start == nullptr) return fail("the level has no node named start");

  Game game(level.value(), lift.value(), goal.value(), start->position);
  for (const Keys& keys : kScript) {
    for (int i = 0; i < keys.frames; ++i) {
      if (const carom::Status played = game.play_frame(keys); !played) return fail(played.message());
    }
  }
  std::puts(game.is_won() ? "won" : "lost");
  return game.is_won() ? 0 : 1;
}
