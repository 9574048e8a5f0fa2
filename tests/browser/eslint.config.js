// Run from the project's root, as `npm run lint` does.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "prefer-const": ["error", { destructuring: "all" }] },
  },
  {
    // Tests run in Node, and send functions to the page.
    files: ["tests/browser/*.js"],
    languageOptions: { globals: { ...globals.node, boxoff: "readonly" } },
  },
];
