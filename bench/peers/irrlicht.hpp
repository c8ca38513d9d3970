// Irrlicht's headers are not valid C++20, so this peer is C++17 and uses none of Carom's types.
#pragma once
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace carom::bench {

/// The stock selector tests every triangle.
enum class IrrlichtSelector { stock, octree };

using Coordinates = std::array<float, 3>;
/// Gives the fraction of the nearest hit.
using IrrlichtCaster = std::function<std::optional<float>(const Coordinates& from, const Coordinates& to)>;

/// Casts through Irrlicht's collision manager, with the null driver. Empty if Irrlicht does not start.
IrrlichtCaster irrlicht_caster(const std::vector<Coordinates>& vertices, const std::vector<std::uint16_t>& indices,
                               IrrlichtSelector kind);

}  // namespace carom::bench
