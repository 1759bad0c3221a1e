import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    linterOptions: {reportUnusedDisableDirectives: "error"},
    rules: {
      // tsc knows the browser's names, and reports those that do not exist.
      "no-undef": "off",
      "eqeqeq": "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(property =>
          ({property, message: "Text must stay text: use element() or textContent."}))],
      "max-len": ["error", 120],
      "quotes": ["error", "double", {avoidEscape: true}],
      "semi": "error",
    },
  },
];
