// One instance of thorp.wasm: calls into it, and moves text and bytes across its border.
import { type Document, ThorpError } from "./types.js";

type Argument = number | bigint;
export type Pointer = number;

const ERROR_SIZE = 512;
const BYTES_SIZE = 16;
const ERROR_MEMORY = 1;
const WASI_BAD_FILE = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function encode(document: Document): Uint8Array {
  if (document instanceof Uint8Array) {
    return document;
  }
  if (document instanceof ArrayBuffer) {
    return new Uint8Array(document);
  }
  return encoder.encode(typeof document === "string" ? document : JSON.stringify(document));
}

/** Reads the members of a C struct in order, each at its natural alignment. */
export class Struct {
  constructor(
    private readonly engine: Engine,
    private readonly view: DataView,
    private at: Pointer,
  ) {}

  int(): number {
    this.at += 4;
    return this.view.getInt32(this.at - 4, true);
  }

  pointer(): Pointer {
    return this.int() >>> 0;
  }

  long(): bigint {
    this.at += 8 + (this.at % 8);
    return this.view.getBigInt64(this.at - 8, true);
  }

  text(): string | null {
    return this.engine.text(this.pointer());
  }

  cell(): { x: number; y: number } {
    return { x: this.int(), y: this.int() };
  }
}

export class Engine {
  private readonly memory: WebAssembly.Memory;
  private readonly borrowed: Pointer[] = [];

  private constructor(private readonly exports: WebAssembly.Exports) {
    this.memory = exports.memory as WebAssembly.Memory;
    this.call("_initialize");
  }

  static async start(module: WebAssembly.Module): Promise<Engine> {
    // The C library asks for files, though the core never touches one.
    const stubs = WebAssembly.Module.imports(module).map(({ name }) => [name, () => WASI_BAD_FILE]);
    const imports = Object.fromEntries(stubs) as WebAssembly.ModuleImports;
    const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: imports });
    return new Engine(instance.exports);
  }

  call(name: string, ...args: Argument[]): number {
    return Number(this.callExactly(name, ...args));
  }

  callExactly(name: string, ...args: Argument[]): Argument {
    return (this.exports[name] as (...args: Argument[]) => Argument)(...args);
  }

  /** Calls a function whose last argument is a thorp_error, and throws that error. */
  check(name: string, ...args: Argument[]): void {
    this.scope(() => {
      const error = this.borrow(ERROR_SIZE);
      const code = this.call(name, ...args, error);
      if (code !== 0) {
        throw new ThorpError(this.text(error + 4) ?? "", code);
      }
    });
  }

  /** The same, for one that gives its result through a pointer before the error. */
  produce(name: string, ...args: Argument[]): Struct {
    return this.scope(() => {
      const out = this.borrow(BYTES_SIZE);
      this.check(name, ...args, out);
      return new Struct(this, new DataView(this.bytes(out, BYTES_SIZE).slice().buffer), 0);
    });
  }

  /** The same, for one whose result is a thorp_bytes. */
  produceBytes(name: string, ...args: Argument[]): Uint8Array {
    const out = this.produce(name, ...args);
    const data = out.pointer();
    const copy = this.bytes(data, out.pointer()).slice();
    this.call("free", data);
    return copy;
  }

  produceJson(name: string, ...args: Argument[]): unknown {
    return JSON.parse(decoder.decode(this.produceBytes(name, ...args)));
  }

  /** Frees whatever `body` borrows. */
  scope<T>(body: () => T): T {
    const before = this.borrowed.length;
    try {
      return body();
    } finally {
      for (const block of this.borrowed.splice(before)) {
        this.call("free", block);
      }
    }
  }

  /** Zeroed memory, until the scope ends. */
  borrow(size: number): Pointer {
    const block = size < 2 ** 31 ? this.call("malloc", size) >>> 0 : 0;
    if (block === 0) {
      throw new ThorpError("There is not enough memory.", ERROR_MEMORY);
    }
    this.borrowed.push(block);
    this.bytes(block, size).fill(0);
    return block;
  }

  /** Copies a document in, with a zero byte after it, and gives its address and size. */
  lend(document: Document): [Pointer, number] {
    const bytes = encode(document);
    const block = this.borrow(bytes.length + 1);
    this.bytes(block, bytes.length).set(bytes);
    return [block, bytes.length];
  }

  lendText(text: string): Pointer {
    if (text.includes("\0")) {
      throw new RangeError(
        `${JSON.stringify(text)} holds a zero character, which Thorp cannot take.`,
      );
    }
    return this.lend(text)[0];
  }

  // Views end when the memory grows, so none is kept across a call.
  bytes(at: Pointer, size: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, at, size);
  }

  view(): DataView {
    return new DataView(this.memory.buffer);
  }

  struct(at: Pointer): Struct {
    return new Struct(this, this.view(), at);
  }

  text(at: Pointer): string | null {
    const rest = new Uint8Array(this.memory.buffer, at >>> 0);
    return at === 0 ? null : decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** The structs that `name(owner, index, out, size)` gives, from index 0 until it is false. */
  list<T>(name: string, owner: Pointer, size: number, read: (struct: Struct) => T): T[] {
    return this.scope(() => {
      const out = this.borrow(size);
      const all: T[] = [];
      while (this.call(name, owner, all.length, out, size)) {
        all.push(read(this.struct(out)));
      }
      return all;
    });
  }
}
