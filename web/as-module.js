// Prints a module whose default export is a file's text. Usage: node as-module.js utf8|base64 FILE
import { readFileSync } from "node:fs";
import process from "node:process";

const [encoding, path] = process.argv.slice(2);
const text = readFileSync(path, /** @type {BufferEncoding} */ (encoding));
process.stdout.write(`export default ${JSON.stringify(text)};\n`);
