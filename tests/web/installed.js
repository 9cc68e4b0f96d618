// The npm package, packed and installed in a project outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { site } from "./support.js";

export const project = mkdtempSync(join(tmpdir(), "thorp-"));
after(() => rmSync(project, { recursive: true }));

/** @type {(program: string, ...words: string[]) => string} */
export const run = (program, ...words) =>
  execFileSync(program, words, { cwd: project, encoding: "utf8" });

writeFileSync(join(project, "package.json"), '{"type": "module"}');
writeFileSync(join(project, "entry.js"), 'export * from "thorp";');
const archive = run("npm", "pack", "--silent", join(site, "lib")).trim();
run("npm", "install", "--offline", "--no-audit", `./${archive}`);

/** @type {typeof import("thorp")} */
export const installed = await import(pathToFileURL(join(project, "entry.js")).href);
