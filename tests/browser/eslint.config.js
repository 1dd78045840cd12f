import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The type checker finds unknown names, and knows the browser's.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  // The page's files are one script.
  { files: ["crates/export/{page,report}/*"], rules: { "no-unused-vars": ["error", { vars: "local" }] }, languageOptions: { sourceType: "script" } },
];
