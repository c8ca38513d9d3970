// From an editor's figures to Carom's shapes.
#pragma once
#include <optional>
#include <span>
#include <vector>

#include "io/map/document.hpp"

namespace carom::io {

bool is_point(const Figure& figure);
/// In the frame that the figure's own leads to.
Rect extent_of(const Figure& figure);

/// Gathers figures and masks into one shape.
class ShapeMaker {
 public:
  ShapeMaker(Budget& budget, Allocator* allocator) : budget_(budget), allocator_(allocator) {}

  Budget& budget() const { return budget_; }
  void add(const Figure& figure, const Frame& outer);
  /// `frame` leads from the mask's top left corner, and has no shear.
  void add(const Mask& mask, const Frame& frame);
  /// Nothing if nothing with a shape was added.
  std::optional<Part> finish() &&;

 private:
  void add_rectangle(Point size, const Frame& frame);
  void add_rounded(Point size, Point radii, const Frame& frame);
  void add_polygon(const std::vector<Point>& points);
  void add_line(std::vector<Vec2> points);

  Budget& budget_;
  Allocator* allocator_;
  std::vector<Part> parts_;
};

}  // namespace carom::io
