// What the tests of the package and of the page share. scripts/test-web builds what they use.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const programs = join(process.env.THORP_BUILD_DIR ?? join(root, "build"), "bin");
export const site = join(root, "build-web/site");

/**
 * Runs the native program with --json.
 * @param {string[]} words
 */
export function native(...words) {
  const program = join(programs, "thorp");
  return JSON.parse(execFileSync(program, [...words, "--json"], { encoding: "utf8" }));
}

export const launchBrowser = () =>
  chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
