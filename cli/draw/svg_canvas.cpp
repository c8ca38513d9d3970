#include <cmath>
#include <stdexcept>
#include <utility>

#include "draw/canvas.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

constexpr std::size_t kMaxBytes = std::size_t{256} << 20;

std::string xml_text(std::string_view text) {
  const std::string plain = printable(text);
  std::string escaped;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const std::string_view rest = std::string_view(plain).substr(i);
    if (rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF")) {
      // XML has no way to hold U+FFFE and U+FFFF.
      escaped += "&#xFFFD;";
      i += 2;
    } else if (std::string_view("&<>\"'").find(rest[0]) != std::string_view::npos) {
      escaped += "&#" + std::to_string(rest[0]) + ";";
    } else {
      escaped += rest[0];
    }
  }
  return escaped;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? kDigits[(bits >> (18 - 6 * i)) & 63] : '=';
  }
  return text;
}

std::string number(double value) { return fixed_text(value, 2); }
std::string pair(Point point) { return number(point.x) + " " + number(point.y); }
std::string attribute(const std::string& name, const std::string& value) { return " " + name + "=\"" + value + "\""; }

std::string colour(std::uint32_t rgb) {
  std::string text = "#";
  for (int shift = 20; shift >= 0; shift -= 4) text += "0123456789abcdef"[(rgb >> shift) & 15];
  return text;
}

/// `role` is "fill" or "stroke".
std::string paint(const std::string& role, Ink ink) {
  return attribute(role, colour(ink.rgb)) + (ink.opacity < 1 ? attribute(role + "-opacity", number(ink.opacity)) : "");
}

std::string pen(Ink ink, double width) { return paint("stroke", ink) + attribute("stroke-width", number(width)); }

std::string path_data(const Path& path) {
  std::string data;
  for (const std::vector<Point>& run : path) {
    for (const Point& point : run) data += (&point == run.data() ? "M" : "L") + pair(point);
  }
  return attribute("d", data);
}

class SvgCanvas final : public Canvas {
 public:
  SvgCanvas(int width, int height, std::uint32_t background) : width_(width), height_(height), background_(background) {
    text_ = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"" +
            attribute("xmlns:xlink", "http://www.w3.org/1999/xlink") + size() +
            attribute("viewBox", "0 0 " + std::to_string(width) + " " + std::to_string(height)) +
            R"( fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round")" +
            R"( font-family="sans-serif" font-size="13" text-anchor="middle">)" + "\n<rect" + size() +
            paint("fill", {background}) + "/>\n";
  }

  void backdrop(Pixels pixels) override {
    const std::unique_ptr<Canvas> png = make_png_canvas(width_, height_, background_);
    png->backdrop(std::move(pixels));
    text_ += "<image" + size() + attribute("xlink:href", "data:image/png;base64," + base64(png->finish())) + "/>\n";
  }

  void fill(const Path& path, Ink ink) override { add_path(path, paint("fill", ink)); }

  void stroke(const Path& path, double width, Ink ink) override { add_path(path, pen(ink, width)); }

  void capsule(Point from, Point to, double radius, Ink inside, Ink edge, double edge_width) override {
    check_size();
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    if (length == 0) {
      text_ += "<circle" + attribute("cx", number(from.x)) + attribute("cy", number(from.y)) +
               attribute("r", number(radius));
    } else {
      const Point side{(from.y - to.y) / length * radius, (to.x - from.x) / length * radius};
      const auto beside = [&](Point end, double sign) { return pair({end.x + sign * side.x, end.y + sign * side.y}); };
      const std::string arc = "A" + pair({radius, radius}) + " 0 0 0 ";
      text_ += "<path" + attribute("d", "M" + beside(from, 1) + "L" + beside(to, 1) + arc + beside(to, -1) + "L" +
                                            beside(from, -1) + arc + beside(from, 1) + "Z");
    }
    text_ += paint("fill", inside) + pen(edge, edge_width) + "/>\n";
  }

  void begin_body(std::string_view name) override { text_ += "<g><title>" + xml_text(name) + "</title>\n"; }
  void end_body() override { text_ += "</g>\n"; }

  void label(Point centre, std::string_view text, Ink ink) override {
    text_ += "<text" + attribute("x", number(centre.x)) + attribute("y", number(centre.y + 4)) + paint("fill", ink) +
             pen({background_, 0.7f}, 3) + R"( paint-order="stroke">)" + xml_text(text) + "</text>\n";
  }

  std::string finish() override { return std::move(text_) + "</svg>\n"; }

 private:
  std::string size() const {
    return attribute("width", std::to_string(width_)) + attribute("height", std::to_string(height_));
  }

  void check_size() const {
    if (text_.size() <= kMaxBytes) return;
    throw std::runtime_error("the SVG would pass the limit of 256 MiB; write a PNG, or choose a --region");
  }

  void add_path(const Path& path, const std::string& style) {
    check_size();
    if (may_show(path)) text_ += "<path" + path_data(path) + style + "/>\n";
  }

  /// False only if it lies wholly to one side of the picture.
  bool may_show(const Path& path) const {
    constexpr double kWidestPen = 4;
    unsigned sides = 0b1111;
    for (const std::vector<Point>& run : path) {
      for (const Point point : run) {
        sides &= (point.x < -kWidestPen ? 1U : 0U) | (point.x > width_ + kWidestPen ? 2U : 0U) |
                 (point.y < -kWidestPen ? 4U : 0U) | (point.y > height_ + kWidestPen ? 8U : 0U);
      }
    }
    return sides == 0;
  }

  int width_;
  int height_;
  std::uint32_t background_;
  std::string text_;
};

}  // namespace

std::unique_ptr<Canvas> make_svg_canvas(int width, int height, std::uint32_t background) {
  return std::make_unique<SvgCanvas>(width, height, background);
}

}  // namespace carom::cli
