// A panel for each topic and a line for each row, with the ratios on one logarithmic scale.
#include <cmath>
#include <sstream>

#include "output/results.hpp"

namespace carom::bench {
namespace {

constexpr double kMargin = 28, kPanelWidth = 500, kGutter = 44, kHeaderHeight = 112;
constexpr double kLabelWidth = 112, kValueWidth = 148, kLineHeight = 19;
constexpr std::size_t kLettersInSummary = 84, kColours = 6;

// The chart has its own ground, so that it can be read on any page.
constexpr const char* kStyle = R"(<style>
text{font-family:system-ui,"Segoe UI",Helvetica,Arial,sans-serif;font-size:12px;fill:#1f2933}
.title{font-size:22px;font-weight:700}.topic{font-size:15px;font-weight:700}.value{font-weight:700}
.faint{font-size:11px;fill:#5b6773}.ground{fill:#fff;stroke:#d5dbe1}.stripe{fill:#f3f5f8}
.rule{stroke:#dde2e8}.even{stroke:#5b6773}.win{fill:#8fcdbd}.loss{fill:#ee9a90}circle{stroke:#fff}
.p0{fill:#0b6fb8}.p1{fill:#e08a00}.p2{fill:#a64ca6}.p3{fill:#00805c}.p4{fill:#cf4520}.p5{fill:#66717d}
@media (prefers-color-scheme:dark){
text{fill:#e6ebf0}.faint{fill:#9aa7b3}.ground{fill:#12171e;stroke:#333c47}.stripe{fill:#1a212a}
.rule{stroke:#2c3540}.even{stroke:#9aa7b3}.win{fill:#2b7a68}.loss{fill:#a8483e}circle{stroke:#12171e}
.p0{fill:#5cb3f2}.p1{fill:#f5b03e}.p2{fill:#d78ad7}.p3{fill:#4fd6a8}.p4{fill:#f47f5c}.p5{fill:#aab4bf}}
</style>
)";

std::string escaped(const std::string& text) {
  std::string safe;
  for (const char letter : text) {
    safe += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string(1, letter);
  }
  return safe;
}

class Drawing {
 public:
  void text(double x, double y, const char* kind, const std::string& words, const char* anchor = "start") {
    open("text", kind, {{"x", x}, {"y", y}}) << " text-anchor=\"" << anchor << "\">" << escaped(words) << "</text>\n";
  }
  void box(double x, double y, double width, double height, const char* kind) {
    open("rect", kind, {{"x", x}, {"y", y}, {"width", width}, {"height", height}, {"rx", 2}}) << "/>\n";
  }
  void upright(double x, double top, double bottom, const char* kind) {
    open("line", kind, {{"x1", x}, {"y1", top}, {"x2", x}, {"y2", bottom}}) << "/>\n";
  }
  void dot(double x, double y, std::size_t peer) {
    open("circle", "p" + std::to_string(peer % kColours), {{"cx", x}, {"cy", y}, {"r", 4.5}}) << "/>\n";
  }
  std::string markup() const { return out_.str(); }

 private:
  std::ostream& open(const char* tag, const std::string& kind,
                     std::initializer_list<std::pair<const char*, double>> numbers) {
    out_ << '<' << tag << " class=\"" << kind << '"';
    for (const auto& [name, value] : numbers) out_ << ' ' << name << "=\"" << std::round(value * 10) / 10 << '"';
    return out_;
  }

  std::ostringstream out_;
};

/// From one power of two to another.
struct Scale {
  int low = -1;
  int high = 2;

  double x_of(double ratio) const {
    return kLabelWidth + (std::log2(ratio) - low) / (high - low) * (kPanelWidth - kLabelWidth - kValueWidth);
  }
};

std::vector<std::string> wrapped(const std::string& text) {
  std::vector<std::string> lines(1);
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (lines.back().size() + word.size() > kLettersInSummary) lines.emplace_back();
    lines.back() += word + " ";
  }
  return lines;
}

void draw_row(Drawing& drawing, const Section& section, const std::string& row, const Scale& scale, double left,
              double middle, bool dots) {
  const std::vector<std::string> peers = section.peers();
  const Timing* quickest = nullptr;
  for (const Timing& one : section.timings) {
    if (one.row == row && (!quickest || one.ratio() < quickest->ratio())) quickest = &one;
  }
  if (!quickest) return;
  const double even = left + scale.x_of(1), end = left + scale.x_of(quickest->ratio());
  drawing.text(left + kLabelWidth - 8, middle + 4, "row", row, "end");
  drawing.box(std::min(even, end), middle - 5.5, std::abs(end - even), 11, quickest->ratio() >= 1 ? "win" : "loss");
  for (std::size_t i = 0; dots && i < peers.size(); ++i) {
    if (const Timing* one = section.find(row, peers[i])) drawing.dot(left + scale.x_of(one->ratio()), middle, i);
  }
  const double values = left + kPanelWidth - kValueWidth;
  drawing.text(values + 48, middle + 4, "value", ratio_text(quickest->ratio()) + "×", "end");
  drawing.text(values + 54, middle + 4, "faint", quickest->peer);
}

/// Returns the y at which the next panel may start.
double draw_panel(Drawing& drawing, const Section& section, const Scale& scale, double left, double y) {
  const std::vector<std::string> rows = section.rows(), peers = section.peers();
  drawing.text(left, y, "topic", section.topic->name);
  for (const std::string& line : wrapped(as_sentence(section.topic->summary)))
    drawing.text(left, y += 15, "faint", line);
  const bool dots = section.timings.size() > rows.size();
  if (dots) y += 19;
  double x = left;
  for (std::size_t i = 0; dots && i < peers.size(); ++i) {
    drawing.dot(x + 5, y - 4, i);
    drawing.text(x + 14, y, "faint", peers[i]);
    x += 30 + 6 * static_cast<double>(peers[i].size());
  }
  const double top = y + 8, bottom = top + kLineHeight * static_cast<double>(rows.size());
  const auto top_of = [&](std::size_t row) { return top + kLineHeight * static_cast<double>(row); };
  for (std::size_t i = 0; i < rows.size(); i += 2) drawing.box(left, top_of(i), kPanelWidth, kLineHeight, "stripe");
  for (int power = scale.low; power <= scale.high; ++power) {
    const double at = left + scale.x_of(std::exp2(power));
    drawing.upright(at, top, bottom + 2, power == 0 ? "even" : "rule");
    if (power % 2 == 0)
      drawing.text(at, bottom + 14, "faint", (power < 0 ? "1/" : "") + std::to_string(1 << std::abs(power)) + "×",
                   "middle");
  }
  for (std::size_t i = 0; i < rows.size(); ++i)
    draw_row(drawing, section, rows[i], scale, left, top_of(i) + kLineHeight / 2, dots);
  return bottom + 46;
}

}  // namespace

std::string svg_chart(const Results& results) {
  std::vector<const Section*> panels;
  Scale scale;
  for (const Section& section : results.sections) {
    if (section.topic->ratio != Ratio::to_peers || section.timings.empty()) continue;
    panels.push_back(&section);
    for (const Timing& one : section.timings) {
      scale.low = std::min(scale.low, static_cast<int>(std::floor(std::log2(one.ratio()))));
      scale.high = std::max(scale.high, static_cast<int>(std::ceil(std::log2(one.ratio()))));
    }
  }

  const std::string title = "How many times as fast Carom is";
  Drawing drawing;
  drawing.text(kMargin, 44, "title", title);
  drawing.text(kMargin, 64, "row",
               "The peer's time over Carom's, on a logarithmic scale. A bar reaches the row's quickest peer. Left of "
               "1× the peer wins.");
  drawing.text(kMargin, 81, "faint", as_sentence(results.conditions));
  double ends[] = {kHeaderHeight, kHeaderHeight};
  for (const Section* panel : panels) {
    const int column = ends[1] < ends[0] ? 1 : 0;
    ends[column] = draw_panel(drawing, *panel, scale, kMargin + column * (kPanelWidth + kGutter), ends[column]);
  }

  const double width = 2 * kMargin + 2 * kPanelWidth + kGutter, height = std::max(ends[0], ends[1]) - 10;
  std::ostringstream svg;
  svg << R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width=")" << width << "\" height=\"" << height
      << "\" viewBox=\"0 0 " << width << ' ' << height << "\">\n<title>" << title << "</title>\n"
      << kStyle << R"(<rect class="ground" x=".5" y=".5" rx="10" width=")" << width - 1 << "\" height=\"" << height - 1
      << "\"/>\n"
      << drawing.markup() << "</svg>\n";
  return svg.str();
}

}  // namespace carom::bench
