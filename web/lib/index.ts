// The package's entry: loads the engine and the stock content, in a browser or in Node.js.
import { Content } from "./content.js";
import { Engine } from "./engine.js";
import { Rules } from "./rules.js";
import type { Mod } from "./types.js";

export * from "./types.js";
export type { Rules } from "./rules.js";
export type { World } from "./world.js";

async function read(url: URL): Promise<Uint8Array> {
  if (url.protocol === "file:") {
    return (await import("node:fs/promises")).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`Could not load ${url.href}: the server answered ${String(response.status)}.`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/** The stock town. Pass it first to `createRules`, and other mods after it. */
export async function loadStock(): Promise<Mod> {
  const bytes = await read(new URL("./stock.json", import.meta.url));
  return JSON.parse(new TextDecoder().decode(bytes)) as Mod;
}

export class Thorp {
  private constructor(private readonly engine: Engine) {}

  /** `wasm` is the bytes of thorp.wasm, if that file does not lie beside this one. */
  static async load(wasm?: Uint8Array): Promise<Thorp> {
    const bytes = wasm ?? (await read(new URL("./thorp.wasm", import.meta.url)));
    return new Thorp(await Engine.start(await WebAssembly.compile(bytes)));
  }

  get version(): string {
    return this.engine.text(this.engine.call("thorp_version")) ?? "";
  }

  /** The bytes of memory that the engine has taken. They are reused, but never given back. */
  get memory(): number {
    return this.engine.view().byteLength;
  }

  /**
   * Merges mods in order, or takes the content that a save carries. If the content has errors,
   * the ThorpError lists them all.
   */
  createRules(source: readonly Mod[] | Uint8Array): Rules {
    return new Rules(new Content(this.engine, source));
  }
}
