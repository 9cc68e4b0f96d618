// One instance of thorp.wasm: calls into it and out of it, and moves text and bytes across.
import * as check from "./check.js";
import { ACTION_FAIL, bytesLayout, ERROR_MEMORY, errorLayout, OK } from "./generated/constants.js";
import { type Document, type Json, ThorpError } from "./types.js";

export type Argument = number | bigint;
export type Pointer = number;

const WASI_BAD_FILE = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** JSON.stringify would quietly write {} or null for these, and fail on a bigint. */
function exactly(key: string, value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) {
    return value instanceof Map ? Object.fromEntries(value) : [...value];
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    check.refuse(value, `"${key}"`, "a finite number");
  }
  return typeof value === "bigint" ? String(value) : value;
}

export function textOf(document: Document): string {
  const bytes = bytesOf(document);
  if (bytes) {
    return decoder.decode(bytes);
  }
  return typeof document === "string"
    ? document
    : JSON.stringify(check.object(document, "a document"), exactly);
}

export function bytesOf(document: Document): Uint8Array | null {
  if (document instanceof ArrayBuffer) {
    return new Uint8Array(document);
  }
  return document instanceof Uint8Array ? document : null;
}

/** Something of the engine's, such as a world. */
export class Handle<Type extends string> {
  /** @internal */
  constructor(
    /** @internal */ readonly engine: Engine,
    readonly type: Type,
    /** @internal */ public pointer: Pointer,
    /** @internal */ readonly isLent = false,
  ) {}
}

/** @internal */
export function readError(e: Engine, at: Pointer): ThorpError {
  return new ThorpError(e.text(at + errorLayout.message) ?? "", e.view.getInt32(at, true));
}

/** One call into the engine. No exception may pass through it, so a callback's waits here. */
interface Scope {
  endings: (() => void)[];
  failure?: { thrown: unknown };
}

type Callback = (...args: Argument[]) => number;

/** @internal */
export class Engine {
  /** By the context that the engine knows each by. */
  readonly callbacks = new Map<number, Callback>();
  lastContext = 0;
  /** How many callbacks are running, and how many of those are conditions. */
  readonly running = { callbacks: 0, conditions: 0 };
  private readonly memory: WebAssembly.Memory;
  private cachedView: DataView;
  private current: Scope = { endings: [] };
  private readonly lastCounts = new Map<string, number>();

  private constructor(private readonly exports: WebAssembly.Exports) {
    this.memory = exports.memory as WebAssembly.Memory;
    this.cachedView = new DataView(this.memory.buffer);
    this.call("_initialize");
  }

  static async start(module: WebAssembly.Module): Promise<Engine> {
    // The C library asks for files, though the core never touches one.
    const stubs = WebAssembly.Module.imports(module).map(({ name }) => [name, () => WASI_BAD_FILE]);
    const dispatch =
      (afterFailure: number) =>
      (context: number, ...args: Argument[]) =>
        engine.dispatch(context, args) ?? afterFailure;
    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: Object.fromEntries(stubs) as WebAssembly.ModuleImports,
      thorp: { act: dispatch(ACTION_FAIL), judge: dispatch(0) },
    });
    const engine: Engine = new Engine(instance.exports);
    return engine;
  }

  /** Only the first exception is kept. */
  private dispatch(context: number, args: Argument[]): number | undefined {
    try {
      return this.callbacks.get(context)?.(...args);
    } catch (thrown) {
      this.current.failure ??= { thrown };
      return undefined;
    }
  }

  call(name: string, ...args: Argument[]): Argument {
    return (this.exports[name] as (...args: Argument[]) => Argument)(...args);
  }

  /** Calls a function whose last argument is a thorp_error, and throws that error. */
  callChecked(name: string, ...args: Argument[]): void {
    const error = this.borrow(errorLayout.size);
    if (this.call(name, ...args, error) !== OK) {
      throw readError(this, error);
    }
  }

  /** Frees whatever `body` borrows, and throws what a callback threw meanwhile. */
  scope<T>(body: () => T): T {
    const outer = this.current;
    const scope: Scope = (this.current = { endings: [] });
    try {
      const result = body();
      if (scope.failure) {
        throw scope.failure.thrown;
      }
      return result;
    } catch (error) {
      throw scope.failure ? scope.failure.thrown : error;
    } finally {
      this.current = outer;
      for (const end of scope.endings) {
        end();
      }
    }
  }

  /** Zeroed memory, until the scope ends. */
  borrow(size: number): Pointer {
    const block = size < 2 ** 31 ? Number(this.call("malloc", size)) >>> 0 : 0;
    if (block === 0) {
      throw new ThorpError("There is not enough memory.", ERROR_MEMORY);
    }
    this.current.endings.push(() => this.call("free", block));
    this.bytes(block, size).fill(0);
    return block;
  }

  /** Gives the address and count of an array that `write` fills, with room for one more. */
  fill(
    name: string,
    size: number,
    write: (at: Pointer, room: number) => Argument,
  ): [Pointer, number] {
    const room = Math.ceil((this.lastCounts.get(name) ?? 0) * 1.25) + 64;
    const at = this.borrow(room * size);
    const count = Number(write(at, room)) >>> 0;
    this.lastCounts.set(name, count * size < 2 ** 31 ? count : 0);
    if (count * size >= 2 ** 31) {
      throw new RangeError("The answer would be too large.");
    }
    return count < room ? [at, count] : this.fill(name, size, write);
  }

  /** Copies a document in, with a zero byte after it, and gives its address and size. */
  lend(document: Document): [Pointer, number] {
    const bytes = bytesOf(document) ?? encoder.encode(textOf(document));
    const block = this.borrow(bytes.length + 1);
    this.bytes(block, bytes.length).set(bytes);
    return [block, bytes.length];
  }

  lendText(text: string, name: string): Pointer {
    return this.lend(check.text(text, name))[0];
  }

  lendJson(document: Document, name: string): Pointer {
    const out = this.borrow(4);
    this.callChecked("thorp_json_parse", 0, this.lendText(name, name), ...this.lend(document), out);
    const parsed = this.view.getUint32(out, true);
    this.current.endings.push(() => this.call("thorp_json_destroy", parsed));
    return parsed;
  }

  pointer<Type extends string>(handle: Handle<Type>, type: Type): Pointer {
    if (!(handle instanceof Handle) || handle.engine !== this || handle.type !== type) {
      check.refuse(handle, "a handle", `this engine's ${type}`);
    }
    if (handle.pointer === 0) {
      const end = handle.isLent ? "was lent to a callback that has returned" : "has been destroyed";
      throw new Error(`This ${type} ${end}.`);
    }
    return handle.pointer;
  }

  /** One that a callback's exception will keep from its owner is destroyed. */
  takeHandle<Type extends string>(at: Pointer, type: Type): Handle<Type> {
    const handle = new Handle(this, type, this.view.getUint32(at, true));
    if (this.current.failure) {
      this.destroy(handle);
    }
    return handle;
  }

  destroy(handle: Handle<string>): void {
    if (handle.pointer !== 0 && !handle.isLent) {
      this.call(`thorp_${handle.type}_destroy`, this.pointer(handle, handle.type));
      handle.pointer = 0;
    }
  }

  /** Copies a thorp_bytes out, and frees it. */
  takeBytes(at: Pointer): Uint8Array {
    const length = this.view.getUint32(at + bytesLayout.length, true);
    const copy = this.bytes(this.view.getUint32(at, true), length).slice();
    this.call("thorp_bytes_free", at);
    return copy;
  }

  takeJson(at: Pointer): Json {
    return JSON.parse(decoder.decode(this.takeBytes(at))) as Json;
  }

  json(value: Pointer): Json {
    return this.scope(() => {
      const out = this.borrow(bytesLayout.size);
      this.callChecked("thorp_json_write", 0, value, out);
      return this.takeJson(out);
    });
  }

  // Views end when the memory grows, so none is kept across a call.
  bytes(at: Pointer, size: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, at >>> 0, size);
  }

  get view(): DataView {
    if (this.cachedView.buffer !== this.memory.buffer) {
      this.cachedView = new DataView(this.memory.buffer);
    }
    return this.cachedView;
  }

  set32(at: Pointer, value: number): void {
    this.view.setInt32(at, value, true);
  }

  set64(at: Pointer, value: bigint): void {
    this.view.setBigInt64(at, value, true);
  }

  text(at: Pointer): string | null {
    if (at === 0) {
      return null;
    }
    const rest = new Uint8Array(this.memory.buffer, at >>> 0);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }
}
