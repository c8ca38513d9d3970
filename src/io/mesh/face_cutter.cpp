#include "io/mesh/face_cutter.hpp"

#include <algorithm>

namespace carom::io {

// Looks along the axis that the face most nearly faces, from the side where it runs anticlockwise.
void FaceCutter::flatten(std::span<const Vec3> face) {
  const Point3 origin = widen(face[0]);
  Point3 normal = kZero3;
  for (std::size_t i = 2; i < face.size(); ++i)
    normal = normal + cross(widen(face[i - 1]) - origin, widen(face[i]) - origin);
  int axis = 0;
  while (std::abs(normal[axis]) < largest(magnitudes(normal))) ++axis;
  const double side = normal[axis] < 0 ? -1 : 1;
  const auto count = static_cast<std::uint32_t>(face.size());
  ring_.clear();
  for (std::uint32_t i = 0; i < count; ++i) {
    const Point3 p = widen(face[i]);
    ring_.push_back({{p[(axis + 1) % 3], side * p[(axis + 2) % 3]}, (i + count - 1) % count, (i + 1) % count, false});
  }
}

double FaceCutter::turn_at(std::uint32_t corner) const {
  return turn(ring_[ring_[corner].previous].at, ring_[corner].at, ring_[ring_[corner].next].at);
}

bool FaceCutter::is_ear(std::uint32_t corner) {
  const Point a = ring_[ring_[corner].previous].at, b = ring_[corner].at, c = ring_[ring_[corner].next].at;
  steps_.spend(1);
  // A repeated corner or a spike of no width can always go.
  if (a == b || b == c || c == a) return true;
  if (turn(a, b, c) <= 0) return false;
  const auto blocker = std::find_if(dents_.begin(), dents_.end(), [&](std::uint32_t dent) {
    const Point p = ring_[dent].at;
    if (ring_[dent].clipped || p == a || p == b || p == c) return false;
    return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
  });
  steps_.spend(static_cast<std::uint64_t>(blocker - dents_.begin()));
  return blocker == dents_.end();
}

// A face that crosses itself may have no ear. One odd face must not fail a model, so then the flattest corner goes.
std::uint32_t FaceCutter::next_to_clip(std::uint32_t start) {
  std::uint32_t corner = start, flattest = start;
  do {
    if (is_ear(corner)) return corner;
    if (std::abs(turn_at(corner)) < std::abs(turn_at(flattest))) flattest = corner;
    corner = ring_[corner].next;
  } while (corner != start);
  return flattest;
}

// Returns the corner after it.
std::uint32_t FaceCutter::clip(std::uint32_t corner) {
  Corner& ear = ring_[corner];
  triangles_.push_back({ear.previous, corner, ear.next});
  ear.clipped = true;
  ring_[ear.previous].next = ear.next;
  ring_[ear.next].previous = ear.previous;
  return ear.next;
}

std::span<const FaceCutter::Corners> FaceCutter::cut(std::span<const Vec3> face) {
  triangles_.clear();
  dents_.clear();
  flatten(face);
  for (std::uint32_t i = 0; i < ring_.size(); ++i) {
    if (turn_at(i) <= 0) dents_.push_back(i);
  }
  std::uint32_t corner = 1;
  for (std::size_t left = face.size(); left > 2; --left) {
    corner = clip(dents_.empty() || left == 3 ? corner : next_to_clip(corner));
  }
  return triangles_;
}

}  // namespace carom::io
