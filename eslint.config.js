import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build*/", "dist/", "web/inspector/bundle.js"] },
  js.configs.recommended,
  {
    // tsc finds undefined names, and knows which ones each platform has.
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-undef": "off",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["**/*.ts"],
    extends: typescript.configs.strictTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
  },
);
