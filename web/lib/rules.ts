// Finished content, and the worlds that start from it.
import type { Content } from "./content.js";
import type { Pointer } from "./engine.js";
import type { Diagnostic, Json, WorldOptions } from "./types.js";
import { World } from "./world.js";

// The members of thorp_world_def that are set here. Thorp gives the rest their defaults.
const DEF = { rules: 4, seed: 8, scenario: 16, scenarioSize: 20, end: 24 };

function checkedSeed(seed: number | bigint): bigint {
  const whole = typeof seed === "bigint" || Number.isSafeInteger(seed);
  if (!whole || BigInt.asUintN(64, BigInt(seed)) !== BigInt(seed)) {
    throw new RangeError(`A seed must be a whole number from 0 to 2^64 - 1, not ${String(seed)}.`);
  }
  return BigInt(seed);
}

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

  destroy(): void {
    this.shared?.release();
    this.shared = null;
  }

  warnings(): Diagnostic[] {
    return this.content.diagnostics();
  }

  /** The names in a section, such as "items" or "goals", in order. */
  names(section: string): string[] {
    return [...this.content.names(section)];
  }

  /** As the mods left it, or null. Leave the name out for a section such as "calendar". */
  definition(section: string, name?: string): Json {
    const { content } = this;
    return content.definition(section, name === undefined ? 1 : content.find(section, name));
  }

  createWorld({ seed = 1, scenario, steward = false }: WorldOptions = {}): World {
    const { engine } = this.content;
    const world = this.start((def) => {
      const [text, size] = scenario === undefined ? [0, 0] : engine.lend(scenario);
      const view = engine.view();
      view.setBigUint64(def + DEF.seed, checkedSeed(seed), true);
      view.setUint32(def + DEF.scenario, text, true);
      view.setUint32(def + DEF.scenarioSize, size, true);
      return engine.produce("thorp_world_create", def).pointer();
    });
    world.steward = steward;
    return world;
  }

  /** Continues an uncompressed save. Under other content than its own, things match by name. */
  loadWorld(save: Uint8Array): World {
    const { engine } = this.content;
    return this.start((def) =>
      engine.produce("thorp_world_load", def, ...engine.lend(save)).pointer(),
    );
  }

  /** The same, but what this content lacks is dropped, not refused. Gives a line for each loss. */
  loadWorldDropping(save: Uint8Array): { world: World; dropped: string[] } {
    const { engine } = this.content;
    let lines = "";
    const world = this.start((def) => {
      const out = engine.borrow(4);
      const bytes = engine.produceBytes(
        "thorp_world_load_dropping",
        def,
        ...engine.lend(save),
        out,
      );
      lines = new TextDecoder().decode(bytes);
      return engine.struct(out).pointer();
    });
    return { world, dropped: lines.split("\n").filter(Boolean) };
  }

  private start(make: (def: Pointer) => Pointer): World {
    const { content } = this;
    return content.engine.scope(() => {
      const def = content.engine.borrow(DEF.end);
      content.engine.call("thorp_world_def_init", def, DEF.end);
      content.engine.view().setUint32(def + DEF.rules, content.handle, true);
      return new World(content, make(def));
    });
  }
}
