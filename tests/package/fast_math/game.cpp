#include <carom/carom.h>

#include <carom/carom.hpp>
#include <carom/io.hpp>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>

namespace {

int failures = 0;

void expect(bool holds, const std::string& what) {
  if (!holds) ++failures, std::printf("failed: %s\n", what.c_str());
}

// The compiler takes it that there is no NaN here, so it is made from its bits.
float from_bits(std::uint32_t bits) {
  float value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

// This covers the GPU's code too, which need not run here.
void expect_every_command_undoes_the_flag(const std::filesystem::path& build) {
  std::ifstream commands(build / "compile_commands.json");
  int count = 0;
  for (std::string line; std::getline(commands, line);) {
    if (line.find("-ffast-math") == std::string::npos || line.find("game.dir") != std::string::npos) continue;
    const std::size_t undone = line.rfind("-fno-fast-math");
    expect(undone != std::string::npos && undone > line.rfind("-ffast-math"), line);
    ++count;
  }
  expect(count > 10, "Carom's commands are listed");
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const float nan = from_bits(0x7FC00000);
  expect(!carom::World().add({.position = {nan, 0}}), "the core refuses NaN");

  carom::World world;
  for (int i = 0; i < 1000; ++i) world.add({.shape = carom::Circle{2}, .position = {3 * static_cast<float>(i), 0}});
  expect(world.detect() && world.contacts().size() == 999 && world.contacts()[0].depth == 1, "a row of circles meets");

  carom_shape* shape = nullptr;
  expect(carom_circle_create(nan, &shape) == CAROM_INVALID_ARGUMENT, "C refuses NaN");

  for (const std::string number : {"nan", "inf", "1"}) {
    const std::string obj = "v 0 0 0\nv 1 0 0\nv 0 " + number + " 0\nf 1 2 3\n";
    expect(carom::io::decode_mesh(std::as_bytes(std::span(obj))).ok() == (number == "1"), "a vertex at " + number);
    expect(carom::io::Properties{{{"x", number}}}.number("x").has_value() == (number == "1"),
           "a property of " + number);
  }

  volatile float least = from_bits(0x00800000);
  least = least / 2;
  expect(least != 0, "loading the shared library leaves denormals alone");

  expect_every_command_undoes_the_flag(std::filesystem::path(arguments[0]).parent_path());
  return failures;
}
