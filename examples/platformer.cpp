// A small platformer, played by a script instead of a keyboard. It prints what happens, and fails unless the hero
// reaches the goal.
#include <algorithm>
#include <carom/carom.hpp>
#include <carom/io.hpp>
#include <cstdio>

namespace {

// In pixels and frames.
constexpr float kRunSpeed = 2, kJumpSpeed = 5.8f, kGravity = 0.3f, kFastestFall = 8;

struct Keys {
  int frames = 1;
  /// -1, 0 or 1.
  float run = 0;
  bool jump = false;
  bool down = false;
};

constexpr Keys kScript[] = {
    {.frames = 10},                          // land
    {.frames = 154, .run = 1},               // over the low ledge and the hill
    {.frames = 22, .run = 1, .jump = true},  // up through the planks
    {.frames = 10},                          // stand on them
    {.frames = 24, .down = true},            // drop into the water
    {.frames = 46, .run = 1},                // wade out
    {.frames = 66, .run = 1, .jump = true},  // from plank to plank
    {.frames = 45, .run = 1},                // along the cliff
};

class Game {
 public:
  explicit Game(carom::io::Map level) : level_(std::move(level)) {
    map_ = world_.add({.shape = level_.shape, .is_static = true}).value();
    hero_ = world_.add({.shape = carom::Box{10, 14}, .position = level_.find_object("start")->position}).value();
    goal_ = world_.add({.shape = carom::Circle{8}, .position = level_.find_object("goal")->position, .sensor = true})
                .value();
  }

  carom::Status play_frame(const Keys& keys) {
    ++frame_;
    velocity_.x = keys.run * kRunSpeed;
    if (last_.on_floor || last_.on_ceiling) velocity_.y = 0;
    if (last_.on_floor && keys.jump) velocity_.y = -kJumpSpeed;
    velocity_.y = std::min(velocity_.y + kGravity, kFastestFall);

    carom::Overlap entered[8];
    const carom::Result<carom::Move> move = carom::move_and_slide(
        world_, hero_, velocity_, {.drop_through = keys.down, .footing = last_.footing, .entered = entered});
    if (!move) return move.status();
    last_ = move.value();
    for (std::size_t i = 0; i < std::min(last_.entered_count, std::size(entered)); ++i) enter(entered[i]);
    if (carom::Status moved = world_.set_position(hero_, last_.position); !moved) return moved;

    // Events tell of leaving too, and of a layer as a whole.
    if (carom::Status detected = world_.detect(); !detected) return detected;
    for (const carom::TriggerEvent& event : world_.enter_events()) say_if_water(event, "splashes in");
    for (const carom::TriggerEvent& event : world_.exit_events()) say_if_water(event, "climbs out");
    return {};
  }

  bool is_won() const { return is_won_; }
  double score() const { return score_; }

 private:
  void enter(const carom::Overlap& thing) {
    const carom::io::MapItem* tile = level_.item_at(thing.tile);
    if (thing.body == goal_) {
      is_won_ = true;
      say("reaches the goal");
    } else if (tile != nullptr && tile->type == "coin") {
      score_ += tile->properties.number("worth").value_or(0);
      if (world_.set_tile(map_, thing.tile.layer, thing.tile.cell, 0)) say("takes a coin");
    }
  }

  void say_if_water(const carom::TriggerEvent& event, const char* what) const {
    if (event.body == hero_ && event.whole_layer && level_.layers[event.tile.layer].name == "Water") say(what);
  }

  void say(const char* what) const {
    std::printf("frame %3d, at %5.1f, %5.1f: %s\n", frame_, last_.position.x, last_.position.y, what);
  }

  carom::io::Map level_;
  carom::World world_;
  carom::BodyId map_, hero_, goal_;
  carom::Vec2 velocity_;
  carom::Move last_;
  int frame_ = 0;
  double score_ = 0;
  bool is_won_ = false;
};

int fail(const carom::Status& status) {
  std::fprintf(stderr, "platformer: %s\n", status.message().c_str());
  return 2;
}

}  // namespace

int main() {
  carom::Result<carom::io::Map> level = carom::io::load_map(LEVEL_FILE);
  if (!level) return fail(level.status());
  Game game(std::move(level).value());
  for (const Keys& keys : kScript) {
    for (int i = 0; i < keys.frames; ++i) {
      if (const carom::Status played = game.play_frame(keys); !played) return fail(played);
    }
  }
  std::printf("%s, with a score of %g\n", game.is_won() ? "won" : "lost", game.score());
  return game.is_won() ? 0 : 1;
}
