// The chunks of a PNG file, before its pixels are decoded.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

namespace carom::io {

/// Refuses what does not start as a PNG does.
void check_png_start(std::span<const std::uint8_t> png);

/// The same image with only the chunks that decide its pixels, so that no fault in the others can refuse it. Left to
/// itself the decoder would also drop a tRNS chunk that it dislikes, which makes the whole image solid.
/// The header must be sound.
std::vector<std::uint8_t> essential_png_chunks(std::span<const std::uint8_t> png);

}  // namespace carom::io
