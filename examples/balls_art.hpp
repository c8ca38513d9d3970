// What the balls example draws with: a shaded ball and a tiny font, both made in code.
#pragma once
#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string_view>
#include <vector>

/// A grey sphere lit from the upper left, to be tinted. The renderer owns it. Null on failure.
inline SDL_Texture* make_ball_texture(SDL_Renderer* renderer) {
  constexpr int kSide = 96;
  constexpr float kRadius = kSide / 2.0f;
  std::vector<SDL_Color> pixels;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const float x = (static_cast<float>(column) + 0.5f) / kRadius - 1;
      const float y = (static_cast<float>(row) + 0.5f) / kRadius - 1;
      const float z = std::sqrt(std::max(1 - x * x - y * y, 0.0f));
      const float facing = std::max(-0.4f * x - 0.5f * y + 0.768f * z, 0.0f);
      const auto light = static_cast<Uint8>(60 + 145 * facing + 50 * std::pow(facing, 40.0f));
      const float cover = std::clamp((1 - std::hypot(x, y)) * kRadius / 3, 0.0f, 1.0f);
      pixels.push_back({light, light, light, static_cast<Uint8>(255 * cover)});
    }
  }
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
  SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, kSide, kSide);
  if (texture == nullptr) return nullptr;
  SDL_UpdateTexture(texture, nullptr, pixels.data(), kSide * sizeof(SDL_Color));
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
  return texture;
}

/// In the renderer's colour. It knows only the characters that the example shows; any other is a space.
inline void draw_text(SDL_Renderer* renderer, int left, int top, std::string_view text) {
  constexpr int kDot = 3;
  constexpr std::string_view kCharacters = "0123456789.ABEFLMPRST";
  // Five rows of three dots, an octal digit for each row.
  constexpr int kGlyphs[] = {075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717, 000002,
                             025755, 065656, 074647, 074644, 044447, 057755, 065644, 065655, 034216, 072222};
  for (const char character : text) {
    const std::size_t index = kCharacters.find(character);
    for (int dot = 0; index != std::string_view::npos && dot < 15; ++dot) {
      const SDL_Rect square{left + dot % 3 * kDot, top + dot / 3 * kDot, kDot, kDot};
      if ((kGlyphs[index] >> (14 - dot) & 1) != 0) SDL_RenderFillRect(renderer, &square);
    }
    left += 4 * kDot;
  }
}
