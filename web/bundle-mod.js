// Prints a mod's folder as one JSON object, which a page can fetch and pass to createRules.
// Usage: node web/bundle-mod.js FOLDER
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import process from "node:process";

// The same files as thorp_rules_add_path leaves out.
const SKIPPED = /^scenarios\/|(^|\/)([.#~]|__MACOSX\/)/;

/** @param {Buffer} bytes */
function decode(bytes) {
  const isBigEndian = bytes[0] === 0 || bytes[0] === 0xfe;
  const isLittleEndian = bytes[1] === 0 || bytes[0] === 0xff;
  const encoding = isBigEndian ? "utf-16be" : isLittleEndian ? "utf-16le" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

const folder = process.argv[2];
let reading = folder;
try {
  if (!folder) {
    throw new Error("usage: node web/bundle-mod.js FOLDER");
  }
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !SKIPPED.test(path));
  if (paths.some((path) => /^hooks\/.*\.(wasm|lua)$/i.test(path))) {
    throw new Error("this mod has a plugin, and the browser package does not run plugins");
  }
  const files = paths
    .filter((path) => /\.json$/i.test(path))
    .sort()
    .map((path) => [path, decode(readFileSync((reading = join(folder, path))))]);
  const mod = { name: basename(resolve(folder)), files: Object.fromEntries(files) };
  process.stdout.write(`${JSON.stringify(mod)}\n`);
} catch (error) {
  process.stderr.write(
    `${reading ?? "bundle-mod"}: ${error instanceof Error ? error.message : ""}\n`,
  );
  process.exitCode = 2;
}
