// An anti-aliased rasteriser: round shapes by their distance from each pixel, fills by scan lines.
#include <spng.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "draw/canvas.hpp"

namespace carom::cli {
namespace {

constexpr int kScansPerRow = 8;

/// Rounds down, into 0 to `limit`.
int clamped(double value, int limit) { return static_cast<int>(std::clamp(value, 0.0, static_cast<double>(limit))); }

double distance_to_segment(Point point, Point from, Point to) {
  const Point along{to.x - from.x, to.y - from.y};
  const Point offset{point.x - from.x, point.y - from.y};
  const double length2 = along.x * along.x + along.y * along.y;
  const double t = length2 > 0 ? std::clamp((offset.x * along.x + offset.y * along.y) / length2, 0.0, 1.0) : 0;
  const Point gap{offset.x - t * along.x, offset.y - t * along.y};
  return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

double x_at(Point from, Point to, double y) { return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y); }

struct Edge {
  Point top;
  Point bottom;
};

std::vector<Edge> edges_from_the_top(const Path& path) {
  std::vector<Edge> edges;
  for (const std::vector<Point>& run : path) {
    for (std::size_t i = 0; i < run.size(); ++i) {
      const Point a = run[i];
      const Point b = run[(i + 1) % run.size()];
      if (a.y != b.y) edges.push_back(a.y < b.y ? Edge{a, b} : Edge{b, a});
    }
  }
  std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.top.y < b.top.y; });
  return edges;
}

void check(int error) {
  if (error != SPNG_OK) throw std::runtime_error(std::string("cannot encode the picture: ") + spng_strerror(error));
}

class PngCanvas final : public Canvas {
 public:
  PngCanvas(int width, int height, std::uint32_t background)
      : width_(width), height_(height), rgb_(std::size_t{3} * width * height), row_cover_(width) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) blend(x, y, {background}, 1);
    }
  }

  void backdrop(Pixels pixels) override { rgb_ = std::move(pixels); }

  void fill(const Path& path, Ink ink) override {
    const std::vector<Edge> edges = edges_from_the_top(path);
    if (edges.empty()) return;
    auto waiting = edges.begin();
    std::vector<Edge> active;
    for (int y = clamped(waiting->top.y, height_); y < height_ && (waiting != edges.end() || !active.empty()); ++y) {
      for (int scan = 0; scan < kScansPerRow; ++scan) {
        const double scan_y = y + (scan + 0.5) / kScansPerRow;
        while (waiting != edges.end() && waiting->top.y <= scan_y) active.push_back(*waiting++);
        std::erase_if(active, [&](const Edge& edge) { return edge.bottom.y <= scan_y; });
        cover_scan(active, scan_y);
      }
      paint_covered(y, ink);
    }
  }

  void stroke(const Path& path, double width, Ink ink) override {
    for (const std::vector<Point>& run : path) {
      for (std::size_t i = 1; i < run.size(); ++i) {
        visit_near(run[i - 1], run[i], width / 2,
                   [&](int x, int y, double distance) { blend(x, y, ink, width / 2 + 0.5 - distance); });
      }
    }
  }

  void capsule(Point from, Point to, double radius, Ink inside, Ink edge, double edge_width) override {
    visit_near(from, to, radius + edge_width / 2, [&](int x, int y, double distance) {
      blend(x, y, inside, radius + 0.5 - distance);
      blend(x, y, edge, edge_width / 2 + 0.5 - std::abs(distance - radius));
    });
  }

  std::string finish() override {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    if (!encoder) throw std::bad_alloc();
    spng_ihdr header{};
    header.width = static_cast<std::uint32_t>(width_);
    header.height = static_cast<std::uint32_t>(height_);
    header.bit_depth = 8;
    header.color_type = SPNG_COLOR_TYPE_TRUECOLOR;
    check(spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1));
    check(spng_set_ihdr(encoder.get(), &header));
    check(spng_encode_image(encoder.get(), rgb_.data(), rgb_.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    std::size_t size = 0;
    int error = 0;
    const std::unique_ptr<void, void (*)(void*)> png(spng_get_png_buffer(encoder.get(), &size, &error), std::free);
    check(error);
    return {static_cast<const char*>(png.get()), size};
  }

 private:
  void blend(int x, int y, Ink ink, double cover) {
    if (cover <= 0) return;
    const double opacity = ink.opacity * std::min(cover, 1.0);
    std::uint8_t* pixel = &rgb_[3 * (static_cast<std::size_t>(y) * width_ + x)];
    for (int channel = 0; channel < 3; ++channel) {
      const double wanted = (ink.rgb >> (16 - 8 * channel)) & 0xFF;
      pixel[channel] = static_cast<std::uint8_t>(std::lround(pixel[channel] + (wanted - pixel[channel]) * opacity));
    }
  }

  /// Calls visit(x, y, distance) for at least the pixels that come within `radius` of the segment.
  template <class Visit>
  void visit_near(Point from, Point to, double radius, const Visit& visit) {
    if (from.y > to.y) std::swap(from, to);
    const double reach = radius + 1;
    for (int y = clamped(from.y - reach, height_); y < clamped(to.y + reach + 1, height_); ++y) {
      // Only the stretch within reach of this row matters, which keeps a long diagonal cheap.
      const double a = from.y == to.y ? from.x : x_at(from, to, std::clamp(y - reach, from.y, to.y));
      const double b = from.y == to.y ? to.x : x_at(from, to, std::clamp(y + 1 + reach, from.y, to.y));
      const int end = clamped(std::max(a, b) + reach + 1, width_);
      for (int x = clamped(std::min(a, b) - reach, width_); x < end; ++x) {
        visit(x, y, distance_to_segment({x + 0.5, y + 0.5}, from, to));
      }
    }
  }

  void cover_scan(const std::vector<Edge>& edges, double y) {
    crossings_.clear();
    for (const Edge& edge : edges) crossings_.push_back(x_at(edge.top, edge.bottom, y));
    std::sort(crossings_.begin(), crossings_.end());
    for (std::size_t i = 1; i < crossings_.size(); i += 2) {
      const int begin = clamped(crossings_[i - 1], width_);
      const int end = clamped(std::ceil(crossings_[i]), width_);
      for (int x = begin; x < end; ++x) {
        row_cover_[x] += std::min(crossings_[i], x + 1.0) - std::max(crossings_[i - 1], x + 0.0);
      }
      covered_begin_ = std::min(covered_begin_, begin);
      covered_end_ = std::max(covered_end_, end);
    }
  }

  void paint_covered(int y, Ink ink) {
    for (int x = covered_begin_; x < covered_end_; ++x)
      blend(x, y, ink, std::exchange(row_cover_[x], 0) / kScansPerRow);
    covered_begin_ = width_;
    covered_end_ = 0;
  }

  int width_;
  int height_;
  Pixels rgb_;
  /// For the row being filled: each pixel's covered width, summed over the scans.
  std::vector<double> row_cover_;
  int covered_begin_ = width_;
  int covered_end_ = 0;
  std::vector<double> crossings_;
};

}  // namespace

std::unique_ptr<Canvas> make_png_canvas(int width, int height, std::uint32_t background) {
  return std::make_unique<PngCanvas>(width, height, background);
}

}  // namespace carom::cli
