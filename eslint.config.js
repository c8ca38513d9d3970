import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  // A .tsx file here is a tileset.
  { ignores: ["build*/", "**/dist/", "**/*.tsx", "**/generated_*"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { "no-undef": "off" } },
  {
    files: ["**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
);
