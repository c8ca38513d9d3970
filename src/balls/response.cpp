#include "balls/response.hpp"

#include "base/checks.hpp"
#include "carom/response.hpp"

namespace carom {
namespace {

Status check_contact(Vec2 normal, float mass_a, float mass_b) {
  CAROM_TRY(check("normal", normal));
  if (std::abs(length(widen(normal)) - 1) > 1e-3) return {ErrorCode::invalid_argument, "normal is not a unit vector"};
  for (const auto& [name, mass] : {std::pair("mass_a", mass_a), std::pair("mass_b", mass_b)}) {
    if (mass > 0) continue;
    return {ErrorCode::invalid_argument, std::string(name) + " is " + number_text(mass) + ", and must be positive"};
  }
  return std::isinf(mass_a) && std::isinf(mass_b) ? Status(ErrorCode::invalid_argument, "both masses are infinite")
                                                  : Status();
}

}  // namespace

Status check_restitution(float restitution) {
  if (restitution >= 0 && restitution <= 1) return {};
  return {ErrorCode::invalid_argument, "restitution is " + number_text(restitution) + ", and must be from 0 to 1"};
}

Result<Parting> part(Vec2 normal, float depth, float mass_a, float mass_b) {
  CAROM_TRY(check_contact(normal, mass_a, mass_b));
  CAROM_TRY(check_size("depth", depth));
  Point a{0, 0}, b{0, 0};
  drive_apart(a, mass_a, b, mass_b, widen(normal) * depth);
  return Parting{narrow(a), narrow(b)};
}

Result<Bounce> bounce(Vec2 normal, Vec2 velocity_a, float mass_a, Vec2 velocity_b, float mass_b, float restitution) {
  CAROM_TRY(check_contact(normal, mass_a, mass_b));
  CAROM_TRY(check("velocity_a", velocity_a));
  CAROM_TRY(check("velocity_b", velocity_b));
  CAROM_TRY(check_restitution(restitution));
  const Point along = unit(widen(normal));
  Point a = widen(velocity_a), b = widen(velocity_b);
  const double change = (1.0 + restitution) * std::max(0.0, dot(a - b, along));
  drive_apart(a, mass_a, b, mass_b, along * change);
  const double impulse = change / (1.0 / mass_a + 1.0 / mass_b);
  return Bounce{narrow(a), narrow(b), narrow(std::min<double>(impulse, std::numeric_limits<float>::max()))};
}

}  // namespace carom
