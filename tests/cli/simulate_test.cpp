// `carom simulate`, and what the tool makes of saved scenes.
#include <cmath>
#include <cstdio>
#include <sstream>

#include "carom/io/scene.hpp"
#include "tool.hpp"

namespace carom::test {
namespace {

std::vector<Ball> balls_in(const Outcome& outcome) {
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  std::vector<Ball> balls;
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) {
    Ball ball;
    const int read = std::sscanf(line.c_str(), R"( {"name": "%*[^"]", "at": [%f, %f], "velocity": [%f, %f]})",
                                 &ball.position.x, &ball.position.y, &ball.velocity.x, &ball.velocity.y);
    if (read == 4) balls.push_back(ball);
  }
  return balls;
}

testing::AssertionResult is_near(Vec2 found, Vec2 wanted, float tolerance = 1e-4f) {
  if (std::abs(found.x - wanted.x) <= tolerance && std::abs(found.y - wanted.y) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "found " << found.x << ", " << found.y;
}

std::string circle(const std::string& keys, const std::string& radius = "1") {
  return R"({"shape": "circle", "radius": )" + radius + ", " + keys + "}";
}

class Simulate : public Tool {
 protected:
  void write_scene(const std::string& bodies, const std::string& keys = "") const {
    folder_.write("scene.json", R"({"bounds": [-100, -100, 100, 100], )" + keys + R"("bodies": [)" + bodies + "]}");
  }
  std::vector<Ball> simulate(const std::string& bodies, const std::string& time, const std::string& keys = "") const {
    write_scene(bodies, keys);
    return balls_in(run("simulate scene.json --json " + time));
  }
};

TEST_F(Simulate, AGlancingHit) {
  const auto balls =
      simulate(circle(R"("velocity": [5, 0])", "2.5") + "," + circle(R"("at": [3, 4], "velocity": [0, -5])", "2.5"),
               "--steps 10 --dt 0.01");
  EXPECT_TRUE(is_near(balls.at(0).velocity, {0.8f, -5.6f}));
  EXPECT_TRUE(is_near(balls.at(1).velocity, {4.2f, 0.6f}));
}

TEST_F(Simulate, UnequalMasses) {
  const auto balls = simulate(circle(R"("velocity": [4, 0], "mass": 3)") + "," + circle(R"("at": [5, 0], "mass": 1)"),
                              "--steps 100 --dt 0.02");
  EXPECT_TRUE(is_near(balls.at(0).velocity, {2, 0}));
  EXPECT_TRUE(is_near(balls.at(1).velocity, {6, 0}));
}

TEST_F(Simulate, FastBallsDoNotCross) {
  const auto balls =
      simulate(circle(R"("velocity": [100, 0])") + "," + circle(R"("at": [10, 0], "velocity": [-100, 0])"),
               "--steps 1 --dt 0.1");
  EXPECT_TRUE(is_near(balls.at(0).position, {-2, 0}));
  EXPECT_TRUE(is_near(balls.at(0).velocity, {-100, 0}));
  EXPECT_TRUE(is_near(balls.at(1).position, {12, 0}));
  EXPECT_TRUE(is_near(balls.at(1).velocity, {100, 0}));
}

TEST_F(Simulate, OverlappingBallsThatArePartingKeepTheirSpeed) {
  const auto balls = simulate(circle(R"("velocity": [-1, 0])") + "," + circle(R"("at": [1, 0], "velocity": [1, 0])"),
                              "--steps 100 --dt 0.02");
  EXPECT_TRUE(is_near(balls.at(0).velocity, {-1, 0}));
  EXPECT_TRUE(is_near(balls.at(1).velocity, {1, 0}));
}

TEST_F(Simulate, TheSlowestBounceIsStillABounce) {
  const auto balls = simulate(circle(R"("at": [0, 98.995], "velocity": [10, 0.01])"), "--steps 100 --dt 0.02");
  EXPECT_TRUE(is_near(balls.at(0).velocity, {10, -0.01f}));
}

TEST_F(Simulate, ABulletStaysThisSideOfAThinWall) {
  const auto balls = simulate(circle(R"("velocity": [6000, 0])", "0.5") +
                                  R"(, {"shape": "box", "size": [0.25, 1000], "at": [50.125, 0], "static": true})",
                              "--steps 1 --dt 0.01");
  ASSERT_EQ(balls.size(), 1U);
  EXPECT_TRUE(is_near(balls[0].position, {39, 0}, 0.01f));
  EXPECT_TRUE(is_near(balls[0].velocity, {-6000, 0}));
}

TEST_F(Simulate, HonoursGravityRestitutionFiltersAndTheMap) {
  const std::string second = "--steps 10 --dt 0.1", ball = circle(R"("at": [0, 5], "velocity": [10, 0])");
  EXPECT_TRUE(is_near(simulate(ball, second, R"("gravity": [0, 8], )").at(0).velocity, {10, 8}));
  const std::string post = R"("at": [5, 5], "static": true, )";
  EXPECT_TRUE(is_near(simulate(ball + "," + circle(post + R"("restitution": 0.5)"), second).at(0).velocity, {-5, 0}));
  for (const char* keys : {R"("collides_with": 2)", R"("sensor": true)", R"("enabled": false)"}) {
    EXPECT_TRUE(is_near(simulate(ball + "," + circle(post + keys), second).at(0).velocity, {10, 0})) << keys;
  }
  const std::string map = R"("map": {"cell": [5, 10], "rows": [".#"]}, )";
  EXPECT_TRUE(is_near(simulate(ball, second, map).at(0).velocity, {-10, 0}));
}

TEST_F(Simulate, PrintsATableAndDrawsTheLastFrame) {
  write_scene(circle(R"("name": "<a&\"b>", "at": [-60, 0], "velocity": [120, 0])", "20"));
  const std::string command = "simulate scene.json --steps 2 --dt 0.5 --size 220 ";
  EXPECT_TRUE(
      mentions(run(command + "-o last.png").out, {"<a&\"b>  [60, 0]  [120, 0]\n1 ball after 2 steps of 0.5 s\n"}));
  const RgbaImage image = read_with_libpng(folder_.path() / "last.png");
  const auto blue_at = [&](int x) { return image.pixel(x, 115)[2]; };
  EXPECT_GT(blue_at(170), blue_at(50) + 20);
  EXPECT_TRUE(mentions(run(command + "--json -o last.svg").out, {R"("name": "<a&\"b>")"}));
  EXPECT_TRUE(mentions(read_file(folder_.path() / "last.svg"), {"<title>&#60;a&#38;&#34;b&#62;</title>"}));
}

TEST_F(Simulate, ShowsProgressOnlyOnALongRun) {
  write_scene(circle(R"("velocity": [1, 2])"));
  EXPECT_EQ(run("simulate scene.json --steps 5 --dt 1").err, "");
  EXPECT_TRUE(mentions(run("simulate scene.json --steps 1000000000 --dt 1 --threads 1", "ulimit -t 2").err,
                       {"step ", " of 1000000000"}));
}

TEST_F(Simulate, RefusesWhatItCannotHonour) {
  const std::string hero = R"("name": "hero", )";
  const std::pair<std::string, std::string> cases[] = {
      {"{" + hero + R"("shape": "box", "size": [1, 1], "velocity": [1, 0]})", R"("velocity": only circles)"},
      {"{" + hero + R"("shape": "box", "size": [1, 1]})", R"("shape": only circles)"},
      {circle(hero + R"("static": true, "velocity": [1, 0])"), R"("velocity")"},
      {circle(hero + R"("static": true, "mass": 1)"), R"("mass")"},
      {circle(hero + R"("mass": 0)"), R"("mass")"},
      {circle(hero + R"("restitution": 1.5)"), R"("restitution")"},
      {circle(hero + R"("sensor": true)"), R"("sensor")"},
      {circle(hero + R"("one_way": [0, 1])"), R"("one_way")"},
      {circle(hero + R"("static": true, "ignore": ["b"])") + "," + circle(R"("name": "b")"), R"("ignore")"},
      {circle(hero + R"("mass": 1)", "0"), R"("radius")"},
      {circle(hero + R"("mass": 1)", "101"), R"("radius": the ball does not fit)"},
  };
  for (const auto& [bodies, words] : cases) {
    write_scene(bodies);
    EXPECT_TRUE(refused(run("simulate scene.json --steps 1 --dt 1"), {R"(scene.json: body "hero": )" + words}));
  }
  write_scene("", R"("active_region": [0, 0, 1, 1], )");
  EXPECT_TRUE(refused(run("simulate scene.json --steps 1 --dt 1"), {"scene.json", "active_region"}));
  write_scene("");
  for (const std::string dt : {"0", "-1", "nan", "inf", "1e30", "fast"}) {
    EXPECT_TRUE(refused(run("simulate scene.json --steps 1 --dt=" + dt), {"--dt"})) << dt;
  }
  for (const std::string steps : {"", "--steps=-1", "--steps=1.5", "--steps=1000000001"}) {
    EXPECT_TRUE(refused(run("simulate scene.json --dt 1 " + steps), {"--steps"})) << steps;
  }
  EXPECT_TRUE(refused(run("simulate scene.json --steps 1000000000 --dt 1 -o last.gif"), {"last.gif", ".png"}));
}

TEST_F(Simulate, TheExampleStaysInItsBounds) {
  const auto balls =
      balls_in(run("simulate '" CAROM_SOURCE_DIR "/examples/scenes/balls.json' --steps 180 --dt 0.0166667 --json"));
  EXPECT_EQ(balls.size(), 5U);
  for (const Ball& ball : balls) EXPECT_TRUE(is_near(ball.position, {160, 120}, 160) && ball.position.y < 240);
}

TEST_F(Simulate, ASavedSimulationRunsAsTheOriginalDoes) {
  BallSimulation simulation({.bounds = Bounds{{0, 0}, {60, 50}}, .gravity = {0.3f, 9.8f}, .collision_budget = 5});
  const BodyId post = simulation.scenery().add({.shape = Circle{6}, .position = {30, 40}}).value();
  ASSERT_TRUE(simulation.set_restitution(post, 0.3f));
  std::vector<Ball> balls;
  for (const float n : {0.0f, 1.0f, 2.0f, 3.0f, 4.0f, 5.0f, 6.0f}) {
    balls.push_back({{5 + 7.1f * n, 9}, {20 - 6.3f * n, n}, 2 + n / 7, 1 + n, 1 - n / 9, {1, n == 3 ? 2U : 1U}});
    ASSERT_TRUE(simulation.add(balls.back()));
  }
  ASSERT_EQ(io::save_scene(simulation, folder_.path() / "saved.json").message(), "");
  for (int step = 0; step < 200; ++step) ASSERT_TRUE(simulation.step(0.03125f));
  simulation.balls(balls);
  const std::vector<Ball> replayed = balls_in(run("simulate saved.json --steps 200 --dt 0.03125 --json"));
  ASSERT_EQ(replayed.size(), balls.size());
  for (std::size_t i = 0; i < balls.size(); ++i) {
    EXPECT_TRUE(is_near(replayed[i].position, balls[i].position, 0));
    EXPECT_TRUE(is_near(replayed[i].velocity, balls[i].velocity, 0));
  }
}

TEST_F(Tool, NumbersTheTilesOfAMapThatHasNoNames) {
  folder_.write("scene.json", R"({"map": {"cell": [1, 1], "rows": ["#"]}, "bodies": [
    {"name": "ship", "shape": "tilemap", "at": [20, 0], "tiles": [{}], "layers": [
      {"cells": [[3, 0, 1]]},
      {"objects": [{"shape": "circle", "radius": 1, "at": [9, 0]}]},
      {"solid": false, "trigger": true, "cells": [[3, -3, 1]]}]},
    {"name": "hero", "shape": "circle", "radius": 0.5, "at": [23.5, -0.25]}],
    "queries": [{"ray": {"from": [29, -5], "to": [29, 5]}}, {"distance": ["ship", "hero"]},
                {"move": {"body": "hero", "by": [0, -2]}}]})");
  EXPECT_TRUE(mentions(run("check scene.json --json").out,
                       {R"("tile": {"layer": 0, "cell": [3, 0], "id": 1})",
                        R"("tile": {"layer": 1, "object": 0, "id": 1})", R"("entered": ["ship"])"}));
}

}  // namespace
}  // namespace carom::test
