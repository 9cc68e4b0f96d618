// A thorp_rules, shared by the Rules object and the worlds that run under it.
import type { Engine, Pointer } from "./engine.js";
import { type Diagnostic, type Json, type Mod, ThorpError } from "./types.js";

const DIAGNOSTIC_SIZE = 24;
const [JSON_FALSE, JSON_TRUE, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT] = [
  2, 3, 4, 5, 6, 7,
];

/** The order of UTF-8 bytes, in which a folder's files load. JavaScript's own differs. */
function comparePaths(a: string, b: string): number {
  const key = (path: string) => String.fromCharCode(...new TextEncoder().encode(path));
  return key(a) < key(b) ? -1 : 1;
}

export class Content {
  readonly handle: Pointer;
  private users = 1;
  private readonly sections = new Map<string, string[]>();

  constructor(
    readonly engine: Engine,
    source: readonly Mod[] | Uint8Array,
  ) {
    this.handle = engine.produce("thorp_rules_create", 0).pointer();
    try {
      engine.scope(() => {
        this.add(source);
      });
      engine.check("thorp_rules_finish", this.handle);
    } catch (error) {
      const diagnostics = this.diagnostics();
      this.release();
      throw error instanceof ThorpError
        ? new ThorpError(error.message, error.code, diagnostics)
        : error;
    }
  }

  private add(source: readonly Mod[] | Uint8Array): void {
    const { engine, handle } = this;
    if (source instanceof Uint8Array) {
      engine.check("thorp_rules_add_save", handle, ...engine.lend(source));
      return;
    }
    for (const mod of source) {
      engine.check("thorp_rules_begin_mod", handle, engine.lendText(mod.name));
      for (const [path, file] of Object.entries(mod.files).sort(([a], [b]) => comparePaths(a, b))) {
        engine.check("thorp_rules_add_file", handle, engine.lendText(path), ...engine.lend(file));
      }
    }
  }

  retain(): this {
    this.users++;
    return this;
  }

  release(): void {
    if (--this.users === 0) {
      this.engine.call("thorp_rules_destroy", this.handle);
    }
  }

  diagnostics(): Diagnostic[] {
    return this.engine.list("thorp_rules_diagnostic", this.handle, DIAGNOSTIC_SIZE, (next) => ({
      file: next.text() ?? "",
      code: next.text() ?? "",
      message: next.text() ?? "",
      line: next.int(),
      column: next.int(),
      severity: next.int() ? "error" : "warning",
    }));
  }

  names(section: string): readonly string[] {
    const { engine, handle } = this;
    const names =
      this.sections.get(section) ??
      engine.scope(() => {
        const key = engine.lendText(section);
        const name = (index: number) =>
          engine.text(engine.call("thorp_rules_name", handle, key, index));
        const length = engine.call("thorp_rules_count", handle, key);
        return Array.from({ length }, (_, i) => name(i + 1) ?? "");
      });
    this.sections.set(section, names);
    return names;
  }

  /** Definitions are numbered from 1, and 0 stands for none. */
  name(section: string, index: number): string | null {
    return index === 0
      ? null
      : (this.names(section === "items" ? "goods" : section)[index - 1] ?? null);
  }

  find(section: string, name: string): number {
    const { engine, handle } = this;
    return engine.scope(() =>
      engine.call("thorp_rules_find", handle, engine.lendText(section), engine.lendText(name)),
    );
  }

  definition(section: string, index: number): Json {
    const { engine, handle } = this;
    return engine.scope(() =>
      this.read(engine.call("thorp_rules_json", handle, engine.lendText(section), index)),
    );
  }

  private read(value: Pointer): Json {
    const { engine } = this;
    const text = (name: string, of: Pointer) => engine.text(engine.call(name, of)) ?? "";
    const length = engine.call("thorp_json_count", value);
    const children = Array.from({ length }, (_, i) => engine.call("thorp_json_at", value, i));
    switch (engine.call("thorp_json_type", value)) {
      case JSON_FALSE:
        return false;
      case JSON_TRUE:
        return true;
      case JSON_NUMBER:
        return Number(text("thorp_json_text", value));
      case JSON_STRING:
        return text("thorp_json_text", value);
      case JSON_ARRAY:
        return children.map((child) => this.read(child));
      case JSON_OBJECT:
        return Object.fromEntries(
          children.map((child) => [text("thorp_json_key", child), this.read(child)]),
        );
      default:
        return null;
    }
  }
}
