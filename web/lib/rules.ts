// Finished content, and the worlds that start from it.
import * as check from "./check.js";
import type { Content } from "./content.js";
import type { Handle } from "./engine.js";
import { outsideCallbacks } from "./guard.js";
import { unpacked } from "./saves.js";
import type { Diagnostic, Json, WorldOptions } from "./types.js";
import { World } from "./world.js";

/** Call `destroy` when done with it. Its worlds may outlive it. */
export class Rules {
  /** @internal */
  constructor(private shared: Content | null) {}

  private get content(): Content {
    if (!this.shared) {
      throw new Error("These rules have been destroyed.");
    }
    return this.shared;
  }

  /** For `thorp.raw`. */
  get handle(): Handle<"rules"> {
    return this.content.handle;
  }

  destroy(): void {
    if (this.shared) {
      outsideCallbacks(this.shared.engine, "destroy rules");
      this.shared.release();
      this.shared = null;
    }
  }

  warnings(): Diagnostic[] {
    return this.content.diagnostics();
  }

  /** The names in a section, such as "items" or "goals", in order. */
  names(section: string): string[] {
    return [...this.content.names(section)];
  }

  private index(section: string, name?: string): number {
    return name === undefined ? 1 : this.content.raw.rulesFind(this.handle, section, name);
  }

  /** As the mods left it, or null. Leave the name out for a section such as "calendar". */
  definition(section: string, name?: string): Json {
    return this.content.raw.rulesJson(this.handle, section, this.index(section, name));
  }

  /** The same as the engine understood it, with every default filled in. */
  resolved(section: string, name?: string): Json {
    return this.content.raw.rulesResolved(this.handle, section, this.index(section, name));
  }

  /** What to show a player for a definition, or with no section for a key of your own. */
  text(section: string | null, name: string, language = "en"): string | null {
    return this.content.raw.rulesText(this.handle, language, section, name);
  }

  private grid(rows: readonly (readonly string[])[]) {
    const width = rows[0]?.length ?? 0;
    if (
      width === 0 ||
      Array.from(rows).some((row) => !Array.isArray(row) || row.length !== width)
    ) {
      throw new RangeError("The terrain must be rows of names, all of one length.");
    }
    const cells = rows.flatMap((row) => [...row]);
    const terrain = Uint8Array.from(cells, (name) => this.content.number("terrain", name));
    return { terrain, width, height: rows.length };
  }

  createWorld(options: WorldOptions = {}): World {
    check.options(options, "the options", ["seed", "scenario", "terrain", "identity", "steward"]);
    const { seed = 1, scenario, terrain, identity, steward } = options;
    const { content, handle } = this;
    const def = { rules: handle, seed, scenario, identity, ...(terrain && this.grid(terrain)) };
    const world = new World(content, content.raw.worldCreate(def));
    if (steward) {
      world.steward = true;
    }
    return world;
  }

  /** Continues a save, compressed or not. Under other content than its own, things match by name. */
  loadWorld(save: Uint8Array | ArrayBuffer): World {
    const { content, handle } = this;
    return new World(content, content.raw.worldLoad({ rules: handle }, unpacked(save)));
  }

  /** The same, but what this content lacks is dropped, not refused. Gives a line for each loss. */
  loadWorldDropping(save: Uint8Array | ArrayBuffer): { world: World; dropped: string[] } {
    const { content, handle } = this;
    const [world, lines] = content.raw.worldLoadDropping({ rules: handle }, unpacked(save));
    const dropped = new TextDecoder().decode(lines).split("\n").filter(Boolean);
    return { world: new World(content, world), dropped };
  }
}
