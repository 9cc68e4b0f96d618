// The host's world as last heard of, in the form that the scene draws. src/inspector/answers.c answers.
import type { Cell, Entity, Id, JsonObject, Rect, Town } from "../lib/index.js";
import type { Piece } from "../page/land.js";
import type { Sight } from "../page/scene.js";

/** The members of Entity that the page draws. Those that do not apply to its kind are absent. */
export type Seen = Entity & { name?: string | null; statuses?: string[] };

interface Frame {
  tick: number;
  content: string;
  town: Town;
  area: Rect;
  selected: Seen | null;
  statuses: string[];
  terrain: string;
  entities: Seen[];
  unshown: number;
  structures: Piece[];
  unshownStructures: number;
}

export interface Creatures {
  listed: Seen[];
  matching: number;
  /** By the goal's number, with 0 for none. */
  counts: number[];
}

export interface Follies {
  latest: { tick: number; subject: Id; at: Cell; kind: string; reason?: string }[];
  overview: { follies?: Record<string, number> };
}

const MARGIN = 8;
const MEMORY_MILLISECONDS = 3000;
const MOST_REMEMBERED = 2000;

export async function ask<Answer>(
  path: string,
  query: Record<string, number> = {},
): Promise<Answer> {
  const pairs = Object.entries(query).map(([key, value]) => `${key}=${String(value)}`);
  const response = await fetch(`${path}?${pairs.join("&")}`);
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return (await response.json()) as Answer;
}

function complete(sent: Seen): Seen {
  const absent = { inside: 0, next: sent.area, stride: 0 };
  const whole = Object.assign(absent, sent);
  return { ...whole, stride: whole.stride / 256, progress: whole.progress / 1000 };
}

/** For code that cannot wait: gives the last answer about an entity, and asks again if that is old. */
class Memory<Answer> {
  private readonly known = new Map<Id, { asked: number; answer?: Answer }>();

  constructor(private readonly path: string) {}

  recall(id: Id): Answer | undefined {
    const entry = this.known.get(id) ?? { asked: -Infinity };
    if (performance.now() - entry.asked > MEMORY_MILLISECONDS) {
      if (this.known.size > MOST_REMEMBERED) {
        this.known.clear();
      }
      this.known.set(id, entry);
      entry.asked = Infinity;
      void ask<Answer>(this.path, { id })
        .then((answer) => (entry.answer = answer), console.debug)
        .finally(() => (entry.asked = performance.now()));
    }
    return entry.answer;
  }
}

export class Remote implements Sight {
  readonly entities = new Memory<Seen | null>("entity");
  private readonly explanations = new Memory<JsonObject | null>("why");
  private sections: Record<string, string[] | undefined> = {};
  private byId = new Map<Id, Seen>();
  private cells = new Uint8Array();
  private content = "";

  private constructor(public frame: Frame) {}

  static async connect(): Promise<Remote> {
    return new Remote(await ask("frame"));
  }

  get floor(): number {
    return this.frame.area.floor ?? 0;
  }

  readonly rules = { names: (section: string): string[] => this.sections[section] ?? [] };

  readonly world = {
    tick: 0,
    town: () => this.frame.town,
    terrain: () => this.cells,
    view: () => this.frame.entities,
    structures: () => this.frame.structures,
    entity: (id: Id) => this.byId.get(id) ?? null,
    explain: (id: Id) => this.explanations.recall(id) ?? {},
    status: (id: Id, name: string) =>
      (id ? this.byId.get(id) : this.frame)?.statuses?.includes(name) ?? false,
  };

  /** Returns whether the content or the map is another than before. */
  async update({ x, y, width, height }: Rect, floor: number, selected: Id): Promise<boolean> {
    const frame = await ask<Frame>("frame", {
      x: Math.floor(x) - MARGIN,
      y: Math.floor(y) - MARGIN,
      width: Math.ceil(width) + 2 * MARGIN,
      height: Math.ceil(height) + 2 * MARGIN,
      floor,
      selected,
    });
    const content = [frame.content, frame.town.width, frame.town.height, frame.town.floors].join();
    const isNew = content !== this.content;
    if (isNew) {
      this.sections = await ask("content");
      this.content = content;
    }
    if (isNew || frame.area.floor !== this.floor) {
      this.cells = new Uint8Array(frame.town.width * frame.town.height);
    }
    this.frame = { ...frame, entities: frame.entities.map(complete) };
    this.world.tick = frame.tick;
    const all = [...this.frame.entities, ...(frame.selected ? [complete(frame.selected)] : [])];
    this.byId = new Map(all.map((each) => [each.id, each]));
    this.takeTerrain(frame);
    return isNew;
  }

  /** The land is traced again when it is given another array, so a change makes one. */
  private takeTerrain({ area, town, terrain }: Frame): void {
    const before = this.cells;
    for (let row = 0; row < Math.min(area.height, town.height - area.y); row++) {
      for (let column = 0; column < Math.min(area.width, town.width - area.x); column++) {
        const digits = 2 * (row * area.width + column);
        const cell = parseInt(terrain.slice(digits, digits + 2), 16);
        const at = (area.y + row) * town.width + area.x + column;
        if (this.cells[at] !== cell) {
          this.cells = this.cells === before ? before.slice() : this.cells;
          this.cells[at] = cell;
        }
      }
    }
  }
}
