import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, chrome: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // Content scripts can't be modules. Each names what it gives and takes in its first lines.
    files: ["src/content/**", "src/page/**"],
    languageOptions: { sourceType: "script" },
  },
];
