// Pieces of TMX, for maps with cells of 8 by 8 pixels unless a test says otherwise.
#pragma once
#include <cstdint>
#include <string>

namespace carom::test {

inline constexpr std::uint32_t kFlipX = 0x8000'0000;
inline constexpr std::uint32_t kFlipY = 0x4000'0000;
inline constexpr std::uint32_t kDiagonal = 0x2000'0000;
inline constexpr std::uint32_t kTurn120 = 0x1000'0000;

inline std::string tmx(const std::string& content, const std::string& attributes = R"(tilewidth="8" tileheight="8")") {
  return "<map " + attributes + ">" + content + "</map>";
}

/// Of four tiles, whose image does not exist.
inline std::string sheet(const std::string& content = "",
                         const std::string& attributes = R"(tilewidth="8" tileheight="8")") {
  return R"(<tileset firstgid="1" name="sheet" tilecount="4" )" + attributes + R"(><image source="absent.png"/>)" +
         content + "</tileset>";
}

inline std::string tile(int id, const std::string& content, const std::string& attributes = "") {
  return "<tile id=\"" + std::to_string(id) + "\" " + attributes + ">" + content + "</tile>";
}

inline std::string objects(const std::string& content, const std::string& name = "Walls") {
  return "<objectgroup name=\"" + name + "\">" + content + "</objectgroup>";
}

inline std::string property(const std::string& name, const std::string& value) {
  return "<properties><property name=\"" + name + "\" value=\"" + value + "\"/></properties>";
}

inline std::string layer(int width, int height, const std::string& csv, const std::string& name = "Walls",
                         const std::string& content = "") {
  return "<layer name=\"" + name + "\" width=\"" + std::to_string(width) + "\" height=\"" + std::to_string(height) +
         "\">" + content + R"(<data encoding="csv">)" + csv + "</data></layer>";
}

inline std::string one_cell(std::uint32_t gid) { return layer(1, 1, std::to_string(gid)); }

}  // namespace carom::test
