// A running world: stepping it, commanding it and reading it.
import type { Content } from "./content.js";
import type { Engine, Pointer } from "./engine.js";
import * as records from "./records.js";
import {
  type Command,
  type Entity,
  type EntityKind,
  type Id,
  type JsonObject,
  type Rect,
  ThorpError,
  type Town,
  type WorldEvent,
} from "./types.js";

/** Holds memory that the garbage collector cannot see, so call `destroy` when done with it. */
export class World {
  private readonly engine: Engine;
  private viewCapacity = 256;

  /** @internal */
  constructor(
    private readonly content: Content,
    private pointer: Pointer,
  ) {
    this.engine = content.retain().engine;
  }

  private get handle(): Pointer {
    if (this.pointer === 0) {
      throw new Error("This world has been destroyed.");
    }
    return this.pointer;
  }

  destroy(): void {
    if (this.pointer !== 0) {
      this.engine.call("thorp_world_destroy", this.pointer);
      this.content.release();
      this.pointer = 0;
    }
  }

  get tick(): number {
    return this.engine.call("thorp_world_tick", this.handle);
  }

  /** Whether the steward plays the town. It is part of the save and the digest. */
  get steward(): boolean {
    return this.engine.call("thorp_steward_is_appointed", this.handle) !== 0;
  }

  set steward(appointed: boolean) {
    this.engine.check("thorp_steward_appoint", this.handle, Number(appointed));
  }

  /** Returns what happened, in these ticks and through the commands given before them. */
  step(ticks = 1): WorldEvent[] {
    if (!Number.isSafeInteger(ticks) || ticks < 0) {
      throw new RangeError(`Ticks must be a whole number from 0, not ${String(ticks)}.`);
    }
    const { engine, handle } = this;
    const last = this.tick + ticks;
    const events: WorldEvent[][] = [];
    do {
      let pause = last;
      if (this.steward && ticks > 0) {
        engine.check("web_steward_play", handle);
        pause = Math.min(last, engine.call("thorp_steward_next_turn", handle));
      }
      engine.check("thorp_world_step", handle, BigInt(pause - this.tick));
      events.push(engine.list("thorp_world_event", handle, records.EVENT_SIZE, records.readEvent));
    } while (this.tick < last);
    return events.flat();
  }

  /** Runs a command at once, and returns the entity that it made, or 0. A refusal is thrown. */
  command(command: Command): Id {
    const { engine, handle } = this;
    return engine.scope(() =>
      Number(engine.produce("thorp_world_command", handle, engine.lend(command)[0]).long()),
    );
  }

  /** Why a command would be refused now, or null if it would run. */
  preview(command: Command): string | null {
    const { engine, handle } = this;
    try {
      engine.scope(() => {
        engine.check("thorp_world_preview", handle, engine.lend(command)[0]);
      });
      return null;
    } catch (error) {
      if (error instanceof ThorpError) {
        return error.message;
      }
      throw error;
    }
  }

  town(): Town {
    const { engine, handle } = this;
    return engine.scope(() => {
      const out = engine.borrow(records.TOWN_SIZE);
      engine.call("thorp_world_town", handle, out, records.TOWN_SIZE);
      return records.readTown(engine.struct(out));
    });
  }

  /** The whole map, row by row. A cell's terrain is `rules.names("terrain")[byte - 1]`. */
  terrain(): Uint8Array {
    const { engine, handle } = this;
    const { width, height } = this.town();
    return engine.scope(() => {
      const out = engine.borrow(width * height);
      engine.call("web_terrain", handle, out);
      return engine.bytes(out, width * height).slice();
    });
  }

  /** The creatures, buildings, piles and plants in a rectangle of whole cells, in no order. */
  view(area: Rect): Entity[] {
    const { engine, handle, viewCapacity } = this;
    const size = records.ENTITY_SIZE;
    const found = engine.scope(() => {
      const out = engine.borrow(viewCapacity * size);
      const { x, y, width, height } = area;
      const length = engine.call("web_view", handle, x, y, width, height, out, viewCapacity, size);
      if (length > viewCapacity) {
        this.viewCapacity = 2 * length;
        return null;
      }
      const read = (i: number) => records.readEntity(engine.struct(out + i * size), this.content);
      return Array.from({ length }, (_, i) => read(i));
    });
    return found ?? this.view(area);
  }

  /** Null if it is gone. */
  entity(id: Id): Entity | null {
    const { engine, handle } = this;
    return engine.scope(() => {
      const out = engine.borrow(records.ENTITY_SIZE);
      return engine.call("thorp_world_entity", handle, BigInt(id), out, records.ENTITY_SIZE)
        ? records.readEntity(engine.struct(out), this.content)
        : null;
    });
  }

  ids(kind: EntityKind): Id[] {
    const after = (id: Id) =>
      this.engine.call("thorp_world_next", this.handle, records.KINDS[kind].number, BigInt(id));
    const ids = [];
    for (let id = after(0); id !== 0; id = after(id)) {
      ids.push(id);
    }
    return ids;
  }

  /** The entity to which a scenario or command gave this "id", or 0. */
  find(label: string): Id {
    const { engine, handle } = this;
    return engine.scope(() => engine.call("thorp_world_find", handle, engine.lendText(label)));
  }

  /** From 0 to 100, or null if the creature lacks the need. */
  need(creature: Id, need: string): number | null {
    const thousandths = this.ask("thorp_world_need", creature, "needs", need);
    return thousandths < 0 ? null : thousandths / 1000;
  }

  /** In these three, the entity 0 is the whole town. */
  stock(holder: Id, item: string): number {
    return this.ask("thorp_world_stock", holder, "items", item);
  }

  attribute(id: Id, attribute: string): number {
    return this.ask("thorp_world_attribute", id, "attributes", attribute);
  }

  status(id: Id, status: string): boolean {
    return this.ask("thorp_world_status", id, "statuses", status) !== 0;
  }

  private ask(query: string, id: Id, section: string, name: string): number {
    const { handle } = this;
    const index = this.content.find(section, name);
    if (index === 0) {
      throw new RangeError(`The content has no "${name}" among its ${section}.`);
    }
    return this.engine.call(query, handle, BigInt(id), index);
  }

  /** What `thorp why --json` prints. */
  explain(id: Id): JsonObject {
    return this.engine.produceJson("thorp_world_explain", this.handle, BigInt(id)) as JsonObject;
  }

  /** What `thorp run --json` prints. */
  summary(): JsonObject {
    return this.engine.produceJson("thorp_world_summary", this.handle) as JsonObject;
  }

  /** Notable events, statistics over time, warnings and achievements. */
  chronicle(): JsonObject {
    return this.engine.produceJson("thorp_world_chronicle", this.handle) as JsonObject;
  }

  /** Sixteen hexadecimal digits, the same for equal worlds on every machine. */
  digest(): string {
    const signed = BigInt(this.engine.callExactly("thorp_world_digest", this.handle));
    return BigInt.asUintN(64, signed).toString(16).padStart(16, "0");
  }

  /** The bytes that `thorp run --save --no-compress` writes. */
  save(): Uint8Array {
    return this.engine.produceBytes("thorp_world_save", this.handle);
  }

  /** Throws the first fault that the engine's self-check finds. */
  audit(): void {
    this.engine.check("thorp_world_audit", this.handle);
  }
}
