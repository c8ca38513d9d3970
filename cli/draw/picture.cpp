#include "draw/picture.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <utility>
#include <vector>

#include "draw/canvas.hpp"
#include "draw/map_art.hpp"
#include "draw/marks.hpp"
#include "draw/mask_outline.hpp"
#include "draw/view.hpp"
#include "light.hpp"
#include "require.hpp"

namespace carom::cli {
namespace {

constexpr std::uint32_t kGrid = 0x1d2330;
constexpr std::uint32_t kSolidTile = 0xf06bff;
constexpr std::uint32_t kLight = 0xfff3c4;
constexpr std::uint32_t kOneWay = 0xffe14d;

/// Dims the art, so that the shapes stand out from it.
constexpr float kArtOpacity = 0.65f;

Ink edge_ink(const DrawStyle& style) {
  if (style.sensor) return {kSensor};
  if (style.one_way != Vec2{}) return {kOneWay};
  if (style.tile) return {style.roles.solid ? kSolidTile : style.roles.trigger ? kSensor : kStatic};
  if (style.is_static) return {kStatic};
  return {style.touching ? kTouching : kFree};
}

Ink inside_ink(const DrawStyle& style) {
  if (style.tile) return {edge_ink(style).rgb, 0.25f};
  const float opacity = style.sensor ? 0.08f : 0.22f;
  return {edge_ink(style).rgb, style.touching ? opacity * 1.6f : opacity};
}

/// Lines a power of two apart, which suits both pixels and tiles.
void draw_grid(Canvas& canvas, const View& view) {
  const double step = std::exp2(std::ceil(std::log2(48 / view.scale))) * view.scale;
  const Point origin = view.to_picture({0, 0});
  const double width = view.width;
  const double height = view.height;
  Path lines;
  for (int i = 0; (i - 1) * step < std::max(width, height); ++i) {
    const double x = std::fmod(origin.x, step) + i * step;
    const double y = std::fmod(origin.y, step) + i * step;
    if (x >= 0 && x < width) lines.push_back({{x, 0}, {x, height}});
    if (y >= 0 && y < height) lines.push_back({{0, y}, {width, y}});
  }
  canvas.stroke(lines, 1, {kGrid});
}

void draw_light(Canvas& canvas, const View& view, const World& world, Vec2 eye, VisibilityOptions options) {
  const Point at = view.to_picture({eye.x, eye.y});
  // Past every corner of the picture.
  const double reach = (std::abs(at.x) + std::abs(at.y) + view.width + view.height) / view.scale;
  options.radius = static_cast<float>(std::min<double>(options.radius, reach));
  std::vector<Point> outline;
  for (const Vec2 corner : corners_seen(world, eye, options)) outline.push_back(view.to_picture({corner.x, corner.y}));
  if (!outline.empty()) canvas.fill({outline}, {kLight, 0.25f});
  canvas.capsule(at, at, 4, {kLight}, {kLight}, 1);
}

/// Whether its edge would be all that shows of it.
bool is_speck(const Path& outline) {
  constexpr double kSpeck = 4;
  return outline.size() == 1 && std::all_of(outline[0].begin(), outline[0].end(), [&](Point point) {
           return std::abs(point.x - outline[0][0].x) < kSpeck && std::abs(point.y - outline[0][0].y) < kSpeck;
         });
}

class Painter final : public DebugDraw {
 public:
  Painter(Canvas& canvas, const View& view, const PictureSpec& spec) : canvas_(canvas), view_(view), spec_(spec) {
    // Marks shrink with the room that each body has, so that a crowd stays readable.
    const double room =
        std::sqrt(view.width * static_cast<double>(view.height) / (static_cast<double>(view.bodies) + 1));
    mark_ = std::clamp(room / 150, 0.15, 1.0);
    line_ = 0.6 + 1.2 * mark_;
  }

  void circle(Vec2 centre, float radius, const DrawStyle& style) override { capsule(centre, centre, radius, style); }

  void capsule(Vec2 from, Vec2 to, float radius, const DrawStyle& style) override {
    enter(style, place((from + to) * 0.5f));
    canvas_.capsule(place(from), place(to), std::max(radius * view_.scale, line_ / 2), inside_ink(style),
                    edge_ink(style), edge_width(style));
  }

  void polygon(std::span<const Vec2> points, const DrawStyle& style) override { paint_loops({place(points)}, style); }

  void polygon_with_holes(const Polygon& shape, const Pose& pose, const DrawStyle& style) override {
    Path loops;
    const auto add = [&](std::span<const Vec2> points) {
      loops.emplace_back();
      for (const Vec2 point : points) loops.back().push_back(place({point.x, point.y}, pose));
    };
    add(shape.points());
    for (const std::span<const Vec2> hole : shape.holes()) add(hole);
    paint_loops(std::move(loops), style);
  }

  void polyline(std::span<const Vec2> points, const DrawStyle& style) override {
    const std::size_t middle = points.size() / 2;
    enter(style, place((points[middle - 1] + points[middle]) * 0.5f));
    canvas_.stroke({place(points)}, 1.6 * edge_width(style), edge_ink(style));
  }

  void mask(const Mask& mask, const Pose& pose, const DrawStyle& style) override {
    enter(style, place(pose.position));
    const auto step = [&](float pixel_size, int side) {
      return static_cast<int>(std::clamp(1 / (pixel_size * view_.scale), 1.0, static_cast<double>(side)));
    };
    Path outline = outline_to_draw(mask, step(mask.scale().x, mask.width()), step(mask.scale().y, mask.height()));
    for (std::vector<Point>& loop : outline) {
      for (Point& point : loop) {
        point = place(
            {(point.x - mask.width() / 2.0) * mask.scale().x, (point.y - mask.height() / 2.0) * mask.scale().y}, pose);
      }
    }
    paint(outline, style);
  }

  /// An arrow along the normal, as long as the depth unless that is too short to see.
  void contact(const Contact& contact) override {
    leave();
    draw_normal(canvas_, place(contact.point), {contact.normal.x, contact.normal.y},
                std::max(contact.depth * view_.scale, 32 * mark_), mark_, {kContact});
  }

  void finish() {
    leave();
    for (const auto& [centre, name] : labels_) canvas_.label(centre, name, {kText});
  }

 private:
  Point place(Vec2 point) const { return view_.to_picture({point.x, point.y}); }

  Point place(Point local, const Pose& pose) const {
    return view_.to_picture({pose.position.x + local.x * pose.angle.cos() - local.y * pose.angle.sin(),
                             pose.position.y + local.x * pose.angle.sin() + local.y * pose.angle.cos()});
  }

  std::vector<Point> place(std::span<const Vec2> points) const {
    std::vector<Point> placed;
    placed.reserve(points.size() + 1);
    for (const Vec2 point : points) placed.push_back(place(point));
    return placed;
  }

  double edge_width(const DrawStyle& style) const { return style.tile ? 1 : line_; }

  /// An outline, and then its holes.
  void paint_loops(Path loops, const DrawStyle& style) {
    Point sum;
    for (const Point point : loops[0]) sum = {sum.x + point.x, sum.y + point.y};
    const auto count = static_cast<double>(loops[0].size());
    enter(style, {sum.x / count, sum.y / count});
    for (std::vector<Point>& loop : loops) loop.push_back(loop.front());
    paint(loops, style);
  }

  void paint(const Path& outline, const DrawStyle& style) {
    if (style.tile && is_speck(outline)) return canvas_.fill(outline, {edge_ink(style).rgb, 0.6f});
    canvas_.fill(outline, inside_ink(style));
    canvas_.stroke(outline, edge_width(style), edge_ink(style));
  }

  /// The parts of a compound come one after another, and share a name.
  void enter(const DrawStyle& style, Point centre) {
    const BodyId body = style.body;
    if (!spec_.name_of || body == current_) return;
    leave();
    current_ = body;
    std::string name = spec_.name_of(body);
    canvas_.begin_body(name);
    if (view_.bodies <= kMostLabels && !style.tile) labels_.emplace_back(centre, std::move(name));
  }

  void leave() {
    if (current_) canvas_.end_body();
    current_.reset();
  }

  Canvas& canvas_;
  const View& view_;
  const PictureSpec& spec_;
  double mark_ = 1;
  double line_ = 1;
  std::optional<BodyId> current_;
  std::vector<std::pair<Point, std::string>> labels_;
};

}  // namespace

PictureFormat format_of(const std::string& file) {
  std::string extension = std::filesystem::path(file).extension().string();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (extension == ".png") return PictureFormat::png;
  if (extension == ".svg") return PictureFormat::svg;
  throw std::runtime_error(file + ": a picture's name must end in .png or .svg");
}

std::string draw_picture(const World& world, const PictureSpec& spec) {
  std::vector<Bounds> also_shown;
  if (spec.also_shown) also_shown.push_back(*spec.also_shown);
  const bool has_art = spec.art != nullptr && spec.art->extent;
  if (has_art) also_shown.push_back(*spec.art->extent);
  const View view = choose_view(world, spec.region, also_shown, spec.size);
  const auto make_canvas = spec.format == PictureFormat::png ? make_png_canvas : make_svg_canvas;
  const std::unique_ptr<Canvas> canvas = make_canvas(view.width, view.height, kBackground);
  if (has_art) {
    canvas->backdrop(paint_art(*spec.art, view, kBackground, spec.draws_shapes ? kArtOpacity : 1));
  } else {
    draw_grid(*canvas, view);
  }
  if (!spec.draws_shapes) return canvas->finish();
  for (const auto& [eye, options] : spec.lights) draw_light(*canvas, view, world, eye, options);
  Painter painter(*canvas, view, spec);
  require(world.debug_draw(painter));
  painter.finish();
  for (const std::vector<Vec2>& way : spec.ways) {
    std::vector<Point> places;
    for (const Vec2 place : way) places.push_back(view.to_picture({place.x, place.y}));
    canvas->stroke({places}, 1.5, {kText});
    canvas->capsule(places.back(), places.back(), 3, {kText}, {kText}, 1);
  }
  return canvas->finish();
}

}  // namespace carom::cli
