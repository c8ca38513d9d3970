#pragma once
#include <optional>
#include <span>

#include "carom/world3.hpp"
#include "commands.hpp"
#include "draw/canvas.hpp"
#include "draw/vectors.hpp"

namespace carom::cli {

/// A view in perspective. The picture's y runs down.
struct Camera {
  /// How far ahead of the eye a point is.
  double depth_of(Point3 point) const { return dot(point - eye, forward); }
  /// For a point ahead of the eye.
  Point to_picture(Point3 point) const {
    const double scale = focal / depth_of(point);
    return {axis.x + dot(point - eye, right) * scale, axis.y - dot(point - eye, up) * scale};
  }
  /// The way from the eye through a place in the picture, to a depth of 1.
  Point3 through(Point place) const {
    return forward + right * ((place.x - axis.x) / focal) + up * ((axis.y - place.y) / focal);
  }

  int width = 0;
  int height = 0;
  Point3 eye{};
  Point3 forward{}, right{}, up{};
  /// The world's upward axis.
  Point3 sky{};
  /// Pixels to a unit, at a depth of 1.
  double focal = 1;
  /// Where `forward` meets the picture.
  Point axis{};
  /// A sphere that holds every body.
  Point3 centre{};
  double radius = 1;
};

/// Unless the viewpoint has an eye, the picture fits the bodies, and those of `also_shown` that are near them. Its
/// longer side has `size` pixels.
Camera choose_camera(std::span<const Body3> bodies, std::span<const Vec3> also_shown, const Viewpoint& viewpoint,
                     int size);

}  // namespace carom::cli
