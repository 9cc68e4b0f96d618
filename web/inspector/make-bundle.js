// Writes bundle.js, which is checked in so that the C library builds without Node.js.
// Usage: node web/inspector/make-bundle.js [--check]
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const path = fileURLToPath(new URL("bundle.js", import.meta.url));
const built = /** @type {import("vite").Rollup.RollupOutput} */ (
  await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      rollupOptions: { input: fileURLToPath(new URL("main.ts", import.meta.url)) },
    },
  })
);
const text = `// Written by make-bundle.js. Do not edit.\n${built.output[0].code}`;
if (!process.argv.includes("--check")) {
  writeFileSync(path, text);
} else if (readFileSync(path, "utf8") !== text) {
  console.error("web/inspector/bundle.js is out of date; run node web/inspector/make-bundle.js.");
  process.exitCode = 1;
}
