// One byte a body: all that the pair search needs to know besides its extent.
#pragma once
#include <cstdint>

namespace carom::flag {

/// The two lowest bits say how the body is tested. A box or a circle here is plain, and a sprite is a mask that is
/// neither turned nor scaled. For those three, the extent is the exact shape or image.
inline constexpr std::uint8_t kKind = 3, kBox = 0, kCircle = 1, kSprite = 2, kOther = 3, kNotPlain = 2;
/// In 3D a circle is a sphere, and meshes take the sprites' place.
inline constexpr std::uint8_t kMesh = kSprite;
/// It has a filter other than the default, or has been in an ignored pair.
inline constexpr std::uint8_t kFiltered = 4;
inline constexpr std::uint8_t kStatic = 8;
inline constexpr std::uint8_t kSensor = 16;
/// Its extent is not centred on its position.
inline constexpr std::uint8_t kAnchored = 32;
/// Removed, disabled, or in a group that is off.
inline constexpr std::uint8_t kInactive = 64;
inline constexpr std::uint8_t kBullet = 128;

}  // namespace carom::flag
