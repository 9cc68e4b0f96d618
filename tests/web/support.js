// What the tests of the package and of the page share. scripts/test-web builds what they use.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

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

/** @param {string} program */
const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

// The system's own Firefox, through WebDriver BiDi. Playwright 1.66 sends it a command that
// Firefox 153 lacks, so package.json keeps to an earlier one.
export const launchFirefox = () =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
    firefoxUserPrefs: { "network.dns.disabled": true, "network.proxy.type": 0 },
  });

export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
