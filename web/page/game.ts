// The town on show, and the visitor's goals as a mod on top of the stock content.
import type { Diagnostic, Id, Mod, Rules, Thorp, World } from "../lib/index.js";
import { pretty } from "./dom.js";

const SECTIONS = {
  creature: "kinds",
  building: "buildings",
  pile: "items",
  job: "jobs",
  plant: "plants",
};

export class Game {
  readonly floor = 0;
  rules: Rules;
  world: World;
  /** The visitor's files that are in force, by path. */
  edits: Record<string, string> = {};
  /** Whether the town is what `thorp run --seed` gives. */
  isStock = true;

  constructor(
    private readonly thorp: Thorp,
    private readonly stock: Mod,
    public seed: bigint,
  ) {
    this.rules = thorp.createRules([stock]);
    this.world = this.rules.createWorld({ seed, steward: true });
  }

  restart(seed: bigint): void {
    this.replaceWorld(this.rules.createWorld({ seed, steward: true }));
    this.seed = seed;
    this.isStock = Object.keys(this.edits).length === 0;
  }

  /** Throws what the engine finds wrong with these files. */
  checkEdits(files: Record<string, string>): void {
    this.thorp.createRules([this.stock, { name: "edits", files }]).destroy();
  }

  /** Carries the town over to new content, and returns the warnings. If it throws, nothing changed. */
  applyEdits(edits: Record<string, string>): Diagnostic[] {
    const rules = this.thorp.createRules([this.stock, { name: "edits", files: edits }]);
    try {
      this.replaceWorld(rules.loadWorldDropping(this.world.save()).world);
    } catch (error) {
      rules.destroy();
      throw error;
    }
    this.rules.destroy();
    this.rules = rules;
    this.edits = edits;
    this.isStock = false;
    return rules.warnings();
  }

  /** What a player calls a definition. */
  text(section: string, name: string): string {
    return pretty(this.rules.text(section, name) ?? name);
  }

  nameOf(id: Id): string {
    const entity = this.world.entity(id);
    if (!entity) {
      return "One who is gone";
    }
    return entity.name ?? this.text(SECTIONS[entity.kind], entity.type ?? entity.kind);
  }

  private replaceWorld(world: World): void {
    this.world.destroy();
    this.world = world;
  }
}
