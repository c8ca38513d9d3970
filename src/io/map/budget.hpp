// The limits of one map, with all the files that it names. A small file can ask for much, through compression or by
// using one template many times, so each cost is charged before it is paid.
#pragma once
#include <cstdint>
#include <string>

#include "io/errors.hpp"

namespace carom::io {

class Allowance {
 public:
  Allowance(std::uint64_t limit, const char* what, const char* whose = "the map")
      : limit_(limit), what_(what), whose_(whose) {}

  void spend(std::uint64_t amount) {
    if (amount > limit_ - spent_) {
      fail(std::string(whose_) + " is past the limit of " + std::to_string(limit_) + " " + what_,
           ErrorCode::limit_exceeded);
    }
    spent_ += amount;
  }

 private:
  std::uint64_t limit_;
  const char* what_;
  const char* whose_;
  std::uint64_t spent_ = 0;
};

struct Budget {
  Allowance layers{4'096, "layers"};
  Allowance cells{1 << 26, "cells"};
  Allowance chunks{1 << 17, "blocks of 32 by 32 cells"};
  Allowance objects{1 << 20, "objects"};
  Allowance tiles{1 << 20, "different tiles, counting each flip and each layer"};
  Allowance points{1 << 23, "points in shapes"};
  Allowance text{1 << 29, "bytes of names and properties"};
  Allowance pixels{1 << 30, "pixels in images and pixel-perfect tiles"};
  Allowance untangling{1 << 28, "steps to fill outlines that cross themselves"};
};

}  // namespace carom::io
