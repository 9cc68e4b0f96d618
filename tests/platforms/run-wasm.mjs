// Runs a WASI program under Node, with access to the current folder.
// Usage: node run-wasm.mjs PROGRAM [ARGUMENT]...
import { readFile } from "node:fs/promises";
import process from "node:process";
import { WASI } from "node:wasi";

/**
 * @param {string[]} args The program's path, then its arguments.
 * @returns {Promise<number>} Its exit status.
 */
async function run(args) {
  const wasi = new WASI({ version: "preview1", args, preopens: { ".": "." }, returnOnExit: true });
  const module = await WebAssembly.compile(await readFile(args[0]));
  const imports = { wasi_snapshot_preview1: wasi.wasiImport };
  return wasi.start(await WebAssembly.instantiate(module, imports));
}

process.exitCode = await run(process.argv.slice(2));
