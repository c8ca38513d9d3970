import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build*/", "**/dist/"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { "max-len": ["error", 120], "no-undef": "off" } },
  {
    files: ["**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
);
