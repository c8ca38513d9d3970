#pragma once

namespace carom {

/// A point or a displacement, in any unit of length.
struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
  friend constexpr Vec2 operator*(Vec2 v, float k) { return {v.x * k, v.y * k}; }
  friend constexpr Vec2 operator*(float k, Vec2 v) { return v * k; }
  constexpr Vec2& operator+=(Vec2 v) { return *this = *this + v; }
  constexpr Vec2& operator-=(Vec2 v) { return *this = *this - v; }
};

/// A turn, held as its cosine and sine. Positive angles turn +x toward +y.
class Rotation {
 public:
  constexpr Rotation() = default;
  /// The same bits on every platform. A float within rounding of a multiple of pi/2 is an exact quarter turn.
  /// NaN, infinity and magnitudes past 1e9 give a rotation that every call refuses.
  Rotation(float radians);
  /// Calls refuse a pair whose squares do not sum to 1 within 1e-5.
  static constexpr Rotation from_cos_sin(float cos, float sin) {
    Rotation rotation;
    rotation.cos_ = cos;
    rotation.sin_ = sin;
    return rotation;
  }

  /// The x of the direction that +x is turned to.
  constexpr float cos() const { return cos_; }
  /// The y of that direction.
  constexpr float sin() const { return sin_; }
  friend constexpr bool operator==(Rotation, Rotation) = default;

 private:
  float cos_ = 1;
  float sin_ = 0;
};

/// Where a shape stands: turned about its own origin, then moved.
struct Pose {
  Vec2 position{};
  Rotation angle{};
};

/// An axis-aligned rectangle, edges included.
struct Bounds {
  Vec2 min{};
  Vec2 max{};

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace carom
