#include "draw/ray_shader.hpp"

#include <array>
#include <limits>

#include "draw/marks.hpp"
#include "require.hpp"

namespace carom::cli {
namespace {

constexpr std::uint32_t kTagColours[] = {0xd9cfc0, 0x6fb1f2, 0xf2a65a, 0x7fd1a3, 0xe87f8f,
                                         0xb79cf0, 0xe8d36b, 0x5fcfd6, 0xd98fd0, 0xa8c46c};
constexpr std::uint32_t kHorizon = 0x252d3e;
constexpr std::size_t kRaysInBatch = 1 << 16;
/// Neighbours that differ by more than this, in any channel, are sampled again more finely.
constexpr int kVisibleStep = 12;
/// A rotated grid, which gives a nearly level edge four shades.
constexpr std::array<Point, 4> kFineSamples = {{{0.375, 0.125}, {0.875, 0.375}, {0.625, 0.875}, {0.125, 0.625}}};

/// Red, green and blue from 0 to 1, squared so that light adds up.
Point3 light_of(std::uint64_t rgb) {
  const auto channel = [&](int shift) { return std::pow(static_cast<double>(rgb >> shift & 0xFF) / 255, 2); };
  return {channel(16), channel(8), channel(0)};
}

Point3 mixed(Point3 from, Point3 to, double share) { return from + (to - from) * share; }

/// Gives a point or a line the breadth of a few pixels.
Shape3 made_visible(const Shape3& any, float least_radius) {
  return any.visit([&](auto shape) -> Shape3 {
    if constexpr (requires { shape.radius; }) shape.radius = std::max(shape.radius, least_radius);
    return shape;
  });
}

class RayShader {
 public:
  RayShader(std::span<const Body3> bodies, const Camera& camera, const ShadingOptions& options)
      : camera_(camera),
        options_(options),
        world_(options.world),
        far_(1.1 * (length(camera.centre - camera.eye) + camera.radius)),
        sun_(unit(camera.sky * 0.9 - camera.right * 0.55 - camera.forward * 0.6)) {
    // The bodies go into a world without filters, about its origin, where floats are finest.
    for (const Body3& body : bodies) {
      const double pixel = std::max(camera.depth_of(widen(body.position)), 0.0) / camera.focal;
      const BodyId id = require(world_.add({.shape = made_visible(body.shape, static_cast<float>(1.5 * pixel)),
                                            .position = narrow(widen(body.position) - camera.centre),
                                            .rotation = body.rotation,
                                            .sensor = body.sensor}));
      looks_.resize(std::max<std::size_t>(looks_.size(), id.index + 1));
      looks_[id.index] = {light_of(body.user_data), body.sensor};
      has_sensors_ = has_sensors_ || body.sensor;
    }
    for (const std::uint32_t rgb : kTagColours) tag_lights_.push_back(light_of(rgb));
  }

  Shading shade() {
    const std::size_t count = static_cast<std::size_t>(camera_.width) * camera_.height;
    Shading image{Pixels(3 * count), std::vector<float>(count)};
    constexpr Point kMiddle{0.5, 0.5};
    paint(image, {&kMiddle, 1}, [](std::size_t /*pixel*/) { return true; });
    const std::vector<bool> edges = find_edges(image.pixels);
    paint(image, kFineSamples, [&](std::size_t pixel) { return edges[pixel]; });
    return image;
  }

 private:
  struct Look {
    Point3 light{};
    bool is_sensor = false;
  };

  std::vector<bool> find_edges(const Pixels& pixels) const {
    std::vector<bool> edges(pixels.size() / 3);
    for (const std::size_t step : {std::size_t{1}, static_cast<std::size_t>(camera_.width)}) {
      for (std::size_t i = 3 * step; i < pixels.size(); ++i) {
        if (std::abs(pixels[i] - pixels[i - 3 * step]) > kVisibleStep) edges[i / 3] = edges[i / 3 - step] = true;
      }
    }
    return edges;
  }

  template <class Wanted>
  void paint(Shading& image, std::span<const Point> samples, const Wanted& wanted) {
    std::vector<std::size_t> batch;
    for (std::size_t pixel = 0; pixel < image.depths.size(); ++pixel) {
      if (wanted(pixel)) batch.push_back(pixel);
      if (batch.size() * samples.size() < kRaysInBatch && pixel + 1 < image.depths.size()) continue;
      paint_batch(image, samples, batch);
      batch.clear();
    }
  }

  void paint_batch(Shading& image, std::span<const Point> samples, const std::vector<std::size_t>& batch) {
    const auto width = static_cast<std::size_t>(camera_.width);
    const Point3 eye = camera_.eye - camera_.centre;
    rays_.clear();
    for (const std::size_t pixel : batch) {
      const std::size_t column = pixel % width, row = pixel / width;
      for (const Point sample : samples) {
        const Point place{static_cast<double>(column) + sample.x, static_cast<double>(row) + sample.y};
        rays_.push_back({narrow(eye), narrow(eye + camera_.through(place) * far_)});
      }
    }
    cast();
    std::size_t ray = 0, shadow = 0;
    for (const std::size_t pixel : batch) {
      const std::size_t row = pixel / width;
      const Point3 backdrop = mixed(horizon_, background_, static_cast<double>(row) / camera_.height);
      image.depths[pixel] =
          hits_[ray] ? static_cast<float>(hits_[ray]->fraction * far_) : std::numeric_limits<float>::infinity();
      Point3 sum{};
      for (const std::size_t end = ray + samples.size(); ray < end; ++ray) {
        const Point3 solid = hits_[ray] ? lit(*hits_[ray], shadowed_[shadow++] != 0) : backdrop;
        sum = sum + (has_sensors_ ? behind_glass(solid, glass_[ray]) : solid);
      }
      for (int channel = 0; channel < 3; ++channel) {
        const double level = std::sqrt(std::min(sum[channel] / static_cast<double>(samples.size()), 1.0));
        image.pixels[3 * pixel + channel] = static_cast<std::uint8_t>(std::lround(255 * level));
      }
    }
  }

  /// Follows `rays_`, and goes on toward the sun from each hit.
  void cast() {
    const std::string place = "the scene is too large to draw";
    QueryFilter filter{.skip_started_inside = true, .skip_back_faces = options_.skips_back_faces};
    hits_.resize(rays_.size());
    require(world_.cast_rays(rays_, hits_, filter), place);
    if (has_sensors_) {
      filter.hit_sensors = true;
      glass_.resize(rays_.size());
      require(world_.cast_rays(rays_, glass_, filter), place);
    }
    rays_.clear();
    for (const std::optional<Hit3>& hit : hits_) {
      if (!hit) continue;
      const Point3 start = widen(hit->point) + widen(hit->normal) * (2e-5 * far_);
      rays_.push_back({narrow(start), narrow(start + sun_ * (2 * camera_.radius))});
    }
    shadowed_.resize(rays_.size());
    filter.hit_sensors = false;
    require(world_.cast_rays_any(rays_, shadowed_, filter), place);
  }

  Point3 lit(const Hit3& hit, bool is_shadowed) const {
    const Point3 normal = widen(hit.normal);
    const double sky = 0.14 + 0.08 * dot(normal, camera_.sky);
    // From a little to the side, so that faces in shadow still differ.
    const double fill = 0.3 * std::max(dot(normal, camera_.right * 0.35 - camera_.forward), 0.0);
    const double sun = (is_shadowed ? 0.12 : 0.62) * std::max(dot(normal, sun_), 0.0);
    const Point3 surface = options_.colours_tags ? tag_lights_[hit.tag % tag_lights_.size()]
                                                 : looks_[hit.body.index].light * (1 - 0.14 * (hit.tag % 4));
    return surface * (sky + fill + sun);
  }

  Point3 behind_glass(Point3 light, const std::optional<Hit3>& hit) const {
    if (!hit || !looks_[hit->body.index].is_sensor) return light;
    const double slant = 1 - std::abs(dot(widen(hit->normal), camera_.forward));
    return mixed(light, looks_[hit->body.index].light, 0.08 + 0.3 * slant * slant);
  }

  const Camera& camera_;
  const ShadingOptions& options_;
  World3 world_;
  /// The depth at which rays end.
  double far_;
  Point3 sun_;
  Point3 horizon_ = light_of(kHorizon), background_ = light_of(kBackground);
  /// By the index of a body's id.
  std::vector<Look> looks_;
  std::vector<Point3> tag_lights_;
  bool has_sensors_ = false;
  std::vector<Segment3> rays_;
  /// For each ray: the first solid, and the first of anything.
  std::vector<std::optional<Hit3>> hits_, glass_;
  /// For each of `hits_` that is set.
  std::vector<std::uint8_t> shadowed_;
};

}  // namespace

Shading shade_bodies(std::span<const Body3> bodies, const Camera& camera, const ShadingOptions& options) {
  return RayShader(bodies, camera, options).shade();
}

}  // namespace carom::cli
