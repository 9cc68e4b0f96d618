// The package's entry: loads the engine and the stock content, in a browser or in Node.js.
import { addCallbacks, type Callbacks } from "./callbacks.js";
import { Content, type Source } from "./content.js";
import { Engine } from "./engine.js";
import { Raw } from "./generated/raw.js";
import { Rules } from "./rules.js";
import type { Mod } from "./types.js";

export * from "./types.js";
export type { Action, ActionCall, Callbacks, Condition } from "./callbacks.js";
export type { CommandKeys } from "./generated/commands.js";
export { ACTION_FAIL as FAIL, ACTION_PASS as PASS } from "./generated/constants.js";
export type { Rules } from "./rules.js";
export type { World } from "./world.js";

// The files come as modules, since a bundler may move this one away from what lies beside it.
async function loadWasm(): Promise<Uint8Array> {
  const { default: base64 } = await import("./wasm-text.js");
  return Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
}

/** The stock town. Pass it first to `createRules`, and other mods after it. */
export async function loadStock(): Promise<Mod> {
  const { default: text } = await import("./stock-text.js");
  return JSON.parse(text) as Mod;
}

/** A fortress of several floors. Pass it after the stock town. */
export async function loadDelve(): Promise<Mod> {
  const { default: text } = await import("./delve-text.js");
  return JSON.parse(text) as Mod;
}

export class Thorp {
  /** The C API by its own names, for the `handle` of a world or of rules. */
  readonly raw: Raw;

  private constructor(private readonly engine: Engine) {
    this.raw = new Raw(engine);
  }

  /** `wasm` is the bytes of thorp.wasm, for those who would rather fetch that file. */
  static async load(wasm?: Uint8Array): Promise<Thorp> {
    const bytes = wasm ?? (await loadWasm());
    return new Thorp(await Engine.start(await WebAssembly.compile(bytes)));
  }

  get version(): string {
    return this.raw.version();
  }

  /** The bytes of memory that the engine has taken. They are reused, but never given back. */
  get memory(): number {
    return this.engine.view.byteLength;
  }

  /**
   * Merges mods in order, or takes the content that a save carries. If the content has errors,
   * the ThorpError lists them all.
   */
  createRules<States extends Record<string, string>>(
    source: Source,
    callbacks: Callbacks<States> = {},
  ): Rules {
    return new Rules(
      new Content(this.engine, source, (content) => {
        addCallbacks(content, callbacks);
      }),
    );
  }
}
