#include "draw/picture3.hpp"

#include <array>

#include "draw/marks.hpp"
#include "draw/ray_shader.hpp"

namespace carom::cli {
namespace {

constexpr std::uint32_t kRay = 0xffe14d;
constexpr std::uint32_t kSweep = 0xf06bff;
constexpr std::uint32_t kSight = 0x6be8ff;
/// Of a line where it is hidden, or past its hit.
constexpr float kFaint = 0.3f;

std::uint32_t colour_of(io::QueryKind kind) {
  if (kind == io::QueryKind::ray) return kRay;
  if (kind == io::QueryKind::sweep) return kSweep;
  return kind == io::QueryKind::sight ? kSight : kText;
}

/// Draws on top of the shaded bodies.
class Overlay {
 public:
  Overlay(Canvas& canvas, const Camera& camera, const std::vector<float>& depths, std::size_t marks)
      : canvas_(canvas), camera_(camera), depths_(depths), near_(1e-4 * camera.radius) {
    // Marks shrink with the room that each has, so that a crowd stays readable.
    const double room = std::sqrt(camera.width * static_cast<double>(camera.height) / (static_cast<double>(marks) + 1));
    size_ = std::clamp(room / 150, 0.15, 1.0);
  }

  void answer(const Answer3& answer) {
    for (std::size_t i = 1; i < answer.way.size(); ++i) {
      if (answer.way[i] != answer.way[i - 1]) line(widen(answer.way[i - 1]), widen(answer.way[i]), {kText});
    }
    if (!answer.way.empty()) dot_at(widen(answer.way.back()), {kText}, {kText});
    if (!answer.is_drawn()) return;
    const Point3 from = widen(answer.from), to = widen(answer.to);
    if (answer.kind == io::QueryKind::point) return dot_at(from, {kText, answer.found ? 1.0f : 0.0f}, {kText});
    const std::uint32_t rgb = colour_of(answer.kind);
    const Point3 stop = answer.hit ? from + (to - from) * answer.hit->fraction : to;
    line(from, stop, {rgb});
    if (answer.hit) line(stop, to, {rgb, kFaint});
    dot_at(from, {rgb}, {rgb});
    if (answer.found) dot_at(to, {rgb}, {rgb});
    if (answer.hit) normal(answer.hit->point, answer.hit->normal, 0, {rgb});
  }

  /// As long as `depth`, unless that is too short to see.
  void normal(Vec3 point, Vec3 direction, double depth, Ink ink) {
    const Point3 start = widen(point);
    if (!is_in_picture(start)) return;
    const Point from = camera_.to_picture(start);
    const double distance = camera_.depth_of(start);
    const double reach = std::min(std::max(depth, 44 * size_ * distance / camera_.focal), distance / 2);
    const Point to = camera_.to_picture(start + widen(direction) * reach);
    const double pixels = std::max(std::hypot(to.x - from.x, to.y - from.y), 1e-9);
    draw_normal(canvas_, from, {(to.x - from.x) / pixels, (to.y - from.y) / pixels}, pixels, size_, ink);
  }

  void label(Point3 point, const std::string& name) {
    if (is_in_picture(point)) canvas_.label(camera_.to_picture(point), name, {kText});
  }

  /// Red, green and blue for x, y and z, in a corner.
  void axes() {
    const double arm = std::max(camera_.width, camera_.height) / 45.0;
    const Point origin{1.4 * arm, camera_.height - 1.4 * arm};
    constexpr std::uint32_t kAxisColours[] = {0xf05a5a, 0x6fd66f, 0x5a8cf0};
    for (int axis = 0; axis < 3; ++axis) {
      const Point tip{origin.x + arm * camera_.right[axis], origin.y - arm * camera_.up[axis]};
      canvas_.stroke({{origin, tip}}, arm / 12, {kAxisColours[axis]});
    }
  }

 private:
  /// How far inside each of the five planes that bound the view.
  std::array<double, 5> margins_of(Point3 point) const {
    const double depth = camera_.depth_of(point);
    const double x = camera_.axis.x * depth + dot(point - camera_.eye, camera_.right) * camera_.focal;
    const double y = camera_.axis.y * depth - dot(point - camera_.eye, camera_.up) * camera_.focal;
    return {depth - near_, x, camera_.width * depth - x, y, camera_.height * depth - y};
  }

  bool is_in_picture(Point3 point) const {
    const std::array<double, 5> margins = margins_of(point);
    return *std::min_element(margins.begin(), margins.end()) >= 0;
  }

  bool is_hidden(Point place, double depth) const {
    const auto column = static_cast<std::size_t>(floor_within(place.x, 0, camera_.width - 1));
    const auto row = static_cast<std::size_t>(floor_within(place.y, 0, camera_.height - 1));
    return depth * (1 - 3 / camera_.focal) > depths_[row * camera_.width + column];
  }

  void dot_at(Point3 point, Ink inside, Ink edge) {
    if (!is_in_picture(point)) return;
    canvas_.capsule(camera_.to_picture(point), camera_.to_picture(point), 3.5 * size_, inside, edge, 0.6 + size_);
  }

  /// Cuts it to the view. False if nothing is left.
  bool clip(Point3& from, Point3& to) const {
    for (std::size_t plane = 0; plane < 5; ++plane) {
      const double a = margins_of(from)[plane], b = margins_of(to)[plane];
      if (a < 0 && b < 0) return false;
      if (a < 0) from = to + (from - to) * (b / (b - a));
      if (b < 0) to = from + (to - from) * (a / (a - b));
    }
    // A line of great length can be cut only roughly.
    return camera_.depth_of(from) > 0 && camera_.depth_of(to) > 0;
  }

  void line(Point3 from, Point3 to, Ink ink) {
    if (!clip(from, to)) return;
    const Point a = camera_.to_picture(from), b = camera_.to_picture(to);
    const int steps = ceil_within(std::hypot(b.x - a.x, b.y - a.y) / 2, 1, camera_.width + camera_.height);
    const auto place = [&](double step) {
      return Point{a.x + (b.x - a.x) * step / steps, a.y + (b.y - a.y) * step / steps};
    };
    const auto hidden_at = [&](int step) {
      // It is the reciprocal of depth that changes evenly across a picture.
      const double share = (step + 0.5) / steps;
      return is_hidden(place(step + 0.5), 1 / ((1 - share) / camera_.depth_of(from) + share / camera_.depth_of(to)));
    };
    for (int start = 0, end = 1; start < steps; start = end++) {
      const bool hidden = hidden_at(start);
      while (end < steps && hidden_at(end) == hidden) ++end;
      canvas_.stroke({{place(start), place(end)}}, 0.8 + 1.4 * size_, {ink.rgb, ink.opacity * (hidden ? kFaint : 1)});
    }
  }

  Canvas& canvas_;
  const Camera& camera_;
  const std::vector<float>& depths_;
  double near_;
  double size_ = 1;
};

struct ShownBodies {
  /// With their colours for user data.
  std::vector<Body3> bodies;
  std::vector<const std::string*> names;
};

ShownBodies shown_bodies(const LoadedScene3& loaded) {
  const io::Scene3& scene = loaded.scene();
  std::vector<bool> touching(scene.bodies.size());
  for (const Contact3& contact : loaded.world().contacts()) {
    touching[loaded.index_of(contact.a)] = touching[loaded.index_of(contact.b)] = true;
  }
  ShownBodies shown;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (!scene.bodies[i].enabled || !loaded.world().group_enabled(scene.bodies[i].group)) continue;
    Body3& body = shown.bodies.emplace_back(scene.bodies[i]);
    body.user_data = body.sensor ? kSensor : body.is_static ? kStatic : touching[i] ? kTouching : kFree;
    shown.names.push_back(&scene.names[i]);
  }
  return shown;
}

}  // namespace

std::string draw_picture3(const LoadedScene3& loaded, std::span<const Answer3> answers, bool is_bare_mesh,
                          const RenderOptions& render, const WorldOptions& options) {
  const PictureFormat format = format_of(render.picture.file);
  const ShownBodies shown = shown_bodies(loaded);
  std::vector<Vec3> ends;
  for (const Answer3& answer : answers) {
    if (answer.is_drawn()) ends.insert(ends.end(), {answer.from, answer.hit ? answer.hit->point : answer.to});
    if (!answer.way.empty()) ends.push_back(answer.way.back());
  }
  const Camera camera = choose_camera(shown.bodies, ends, render.viewpoint, render.picture.size);
  Shading shading = shade_bodies(shown.bodies, camera, {options, is_bare_mesh, render.cutaway});

  const auto make_canvas = format == PictureFormat::png ? make_png_canvas : make_svg_canvas;
  const std::unique_ptr<Canvas> canvas = make_canvas(camera.width, camera.height, kBackground);
  canvas->backdrop(std::move(shading.pixels));
  const std::span<const Contact3> contacts = loaded.world().contacts();
  Overlay overlay(*canvas, camera, shading.depths, answers.size() + contacts.size());
  overlay.axes();
  for (const Answer3& answer : answers) overlay.answer(answer);
  for (const Contact3& contact : contacts) overlay.normal(contact.point, contact.normal, contact.depth, {kContact});
  if (format == PictureFormat::svg && !is_bare_mesh && shown.bodies.size() <= kMostLabels) {
    for (std::size_t i = 0; i < shown.bodies.size(); ++i) {
      if (const auto extent = extent_of({&shown.bodies[i], 1})) overlay.label(centre_of(*extent), *shown.names[i]);
    }
  }
  return canvas->finish();
}

}  // namespace carom::cli
