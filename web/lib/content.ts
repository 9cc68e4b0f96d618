// A thorp_rules, shared by the Rules object and the worlds that run under it.
import * as check from "./check.js";
import { bytesOf, type Engine, type Handle } from "./engine.js";
import { Raw } from "./generated/raw.js";
import { unpacked } from "./saves.js";
import { type Diagnostic, type Mod, ThorpError } from "./types.js";

export type Source = readonly Mod[] | Uint8Array | ArrayBuffer;

/** The order of UTF-8 bytes, in which a folder's files load. JavaScript's own differs. */
function comparePaths(a: string, b: string): number {
  const key = (path: string) => String.fromCharCode(...new TextEncoder().encode(path));
  return key(a) < key(b) ? -1 : 1;
}

/** What `at` gives from index 0 until it gives null. */
export function listOf<T>(at: (index: number) => T | null): T[] {
  const all: T[] = [];
  for (let next = at(0); next !== null; next = at(all.length)) {
    all.push(next);
  }
  return all;
}

/** @internal */
export class Content {
  readonly raw: Raw;
  readonly handle: Handle<"rules">;
  /** Of its actions and conditions. */
  readonly contexts: number[] = [];
  private users = 1;
  private readonly sections = new Map<string, string[]>();

  constructor(
    readonly engine: Engine,
    source: Source,
    addCallbacks: (content: Content) => void,
  ) {
    this.raw = new Raw(engine);
    this.handle = this.raw.rulesCreate();
    try {
      addCallbacks(this);
      this.add(source);
      this.raw.rulesFinish(this.handle);
    } catch (error) {
      const diagnostics = this.diagnostics();
      this.release();
      throw error instanceof ThorpError
        ? new ThorpError(error.message, error.code, diagnostics)
        : error;
    }
  }

  private add(source: Source): void {
    const { raw, handle } = this;
    const save = bytesOf(source);
    if (save) {
      raw.rulesAddSave(handle, unpacked(save));
      return;
    }
    if (!Array.isArray(source)) {
      check.refuse(source, "the content", "a list of mods or the bytes of a save");
    }
    for (const mod of source as readonly Mod[]) {
      raw.rulesBeginMod(handle, mod.name);
      for (const [path, file] of Object.entries(mod.files).sort(([a], [b]) => comparePaths(a, b))) {
        raw.rulesAddFile(handle, path, file);
      }
    }
  }

  retain(): this {
    this.users++;
    return this;
  }

  release(): void {
    if (--this.users === 0) {
      this.raw.rulesDestroy(this.handle);
      for (const context of this.contexts) {
        this.engine.callbacks.delete(context);
      }
    }
  }

  diagnostics(): Diagnostic[] {
    return listOf((index) => this.raw.rulesDiagnostic(this.handle, index)).map((found) => ({
      file: found.file ?? "",
      code: found.code ?? "",
      message: found.message ?? "",
      line: found.line,
      column: found.column,
      severity: found.isError ? "error" : "warning",
    }));
  }

  names(section: string): readonly string[] {
    const { raw, handle } = this;
    const names =
      this.sections.get(section) ??
      Array.from(
        { length: raw.rulesCount(handle, section) },
        (_, i) => raw.rulesName(handle, section, i + 1) ?? "",
      );
    this.sections.set(section, names);
    return names;
  }

  /** Definitions are numbered from 1, and 0 stands for none. */
  name(section: string, index: number): string | null {
    return index === 0
      ? null
      : (this.names(section === "items" ? "goods" : section)[index - 1] ?? null);
  }

  number(section: string, name: string): number {
    const index = this.raw.rulesFind(this.handle, section, name);
    if (index === 0) {
      throw new RangeError(`The content has no "${name}" among its ${section}.`);
    }
    return index;
  }
}
