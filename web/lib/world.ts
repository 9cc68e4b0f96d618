// A running world: stepping it, commanding it and reading it.
import * as check from "./check.js";
import { type Content, listOf } from "./content.js";
import { type Handle, textOf } from "./engine.js";
import { type CommandKeys, Commands, PLACES } from "./generated/commands.js";
import { ABOUT_HER, ABOUT_HIM, ABOUT_IT, FOREVER } from "./generated/constants.js";
import type { Raw } from "./generated/raw.js";
import { outsideCallbacks, outsideConditions } from "./guard.js";
import {
  cellOf,
  claimOf,
  entityOf,
  jobOf,
  KINDS,
  lotOf,
  poseOf,
  rectOf,
  roomOf,
  structureOf,
  zoneCellOf,
} from "./naming.js";
import {
  type Area,
  type Cell,
  type Claim,
  type Command,
  type Entity,
  type EntityKind,
  type Holding,
  type Id,
  type Job,
  type Json,
  type JsonObject,
  type Lot,
  type Place,
  type Pose,
  type Rect,
  type Room,
  type Structure,
  type Telling,
  ThorpError,
  type Town,
  type WorldEvent,
  type ZoneCell,
} from "./types.js";

const ABOUT = { it: ABOUT_IT, him: ABOUT_HIM, her: ABOUT_HER };

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** A cell or rectangle as the engine takes it. Anything else is left for the engine to refuse. */
function listed(place: unknown): unknown {
  const { x, y, width, height, floor } = (place ?? {}) as Partial<Rect>;
  const sides = width === undefined ? [x, y] : [x, y, width, height];
  return x === undefined ? place : floor ? [...sides, floor] : sides;
}

/** The engine takes a rectangle's floor as a key beside it. */
function withFloorApart(command: Command): Command {
  if (!Array.isArray(command.rect) || command.rect.length !== 5) {
    return command;
  }
  const floor: unknown = command.rect[4];
  if (floor && (command.floor ?? floor) !== floor) {
    throw new RangeError("The rect is on another floor than `floor` says.");
  }
  return { ...command, rect: command.rect.slice(0, 4), floor: command.floor ?? floor };
}

function commandOf<Name extends keyof CommandKeys>(name: Name, keys: CommandKeys[Name]): Command {
  if (!Object.hasOwn(PLACES, name)) {
    check.refuse(name, "the name", "that of a command");
  }
  const entries = Object.entries(check.object(keys, `the keys of ${name}`)).map(
    ([key, value]: [string, unknown]) =>
      [snakeCase(key), PLACES[name].includes(key) ? listed(value) : value] as const,
  );
  return withFloorApart({ ...Object.fromEntries(entries), do: snakeCase(name) });
}

/** Holds memory that the garbage collector cannot see, so call `destroy` when done with it. */
export class World extends Commands {
  /** For `thorp.raw`. */
  readonly handle: Handle<"world">;
  private readonly raw: Raw;

  /** @internal */
  constructor(
    private readonly content: Content,
    handle: Handle<"world">,
  ) {
    super();
    this.handle = handle;
    this.raw = (handle.isLent ? content : content.retain()).raw;
  }

  destroy(): void {
    outsideCallbacks(this.content.engine, "destroy a world");
    if (this.handle.pointer !== 0) {
      this.raw.worldDestroy(this.handle);
      this.content.release();
    }
  }

  get tick(): number {
    return this.raw.worldTick(this.handle);
  }

  /** Whether the steward plays the town. It is part of the save and the digest. */
  get steward(): boolean {
    return this.raw.stewardIsAppointed(this.handle);
  }

  set steward(appointed: boolean) {
    outsideConditions(this.content.engine);
    this.raw.stewardAppoint(this.handle, appointed);
  }

  /** Returns what happened, in these ticks and through the commands given before them. */
  step(ticks = 1): WorldEvent[] {
    const { raw, handle } = this;
    const { engine } = this.content;
    outsideCallbacks(engine, "step a world");
    const last = this.tick + check.integer(ticks, "ticks", 0, Number.MAX_SAFE_INTEGER);
    const events: WorldEvent[][] = [];
    do {
      let pause = last;
      if (this.steward && ticks > 0) {
        engine.scope(() => {
          engine.callChecked("web_steward_play", handle.pointer);
        });
        pause = Math.min(last, raw.stewardNextTurn(handle));
      }
      raw.worldStep(handle, pause - this.tick);
      events.push(listOf((index) => raw.worldEvent(handle, index) as WorldEvent | null));
    } while (this.tick < last);
    return events.flat();
  }

  protected override give<Name extends keyof CommandKeys>(name: Name, keys: CommandKeys[Name]): Id {
    return this.command(commandOf(name, keys));
  }

  /** Runs a command as a scenario would list it, and returns the entity that it made, or 0. */
  command(command: Command): Id {
    outsideConditions(this.content.engine);
    return this.raw.worldCommand(this.handle, textOf(command));
  }

  /** Why such a command would be refused now, or null if it would run. */
  preview(command: Command): string | null {
    try {
      return this.raw.worldPreview(this.handle, textOf(command));
    } catch (error) {
      if (error instanceof ThorpError) {
        return error.message;
      }
      throw error;
    }
  }

  /** The same for a typed command, with a `because` for `say`. */
  refusal<Name extends keyof CommandKeys>(
    name: Name,
    keys: CommandKeys[Name],
  ): { reason: string; because: JsonObject } | null {
    const answer = this.raw.worldExplainCommand(this.handle, textOf(commandOf(name, keys)));
    const { reason, because } = answer as { reason?: string; because: JsonObject };
    return reason === undefined ? null : { reason, because };
  }

  town(): Town {
    return this.raw.worldTown(this.handle);
  }

  /** All of one floor, for the calls that take an area. They take the surface by default. */
  bounds(floor = 0): Required<Rect> {
    const { width, height, floors } = this.town();
    return { x: 0, y: 0, width, height, floor: check.integer(floor, "floor", 0, floors - 1) };
  }

  private within(area?: Area): Required<Rect> {
    return area === undefined ? this.bounds() : rectOf(area);
  }

  /** Row by row. A byte's name is `rules.names("terrain")[byte - 1]`. */
  terrain(area?: Area): Uint8Array {
    return this.raw.worldCopyTerrain(this.handle, this.within(area));
  }

  /** Null off the map. */
  terrainAt(cell: Place): string | null {
    return this.content.name("terrain", this.raw.worldTerrain(this.handle, cellOf(cell)));
  }

  buildingAt(cell: Place): Id {
    return this.raw.worldBuildingAt(this.handle, cellOf(cell));
  }

  /** Whether someone could walk from one cell to the other. */
  connected(from: Place, to: Place): boolean {
    return this.raw.worldConnected(this.handle, cellOf(from), cellOf(to));
  }

  /** Whether one cell is in plain sight of the other. */
  lineIsOpen(from: Place, to: Place): boolean {
    return this.raw.worldLineIsOpen(this.handle, cellOf(from), cellOf(to));
  }

  /** From 0 to `bound` - 1, by the seed, the tick and the arguments alone: callbacks may use it. */
  random(bound: number, id: Id, purpose: string, draw = 0): number {
    return this.raw.worldRandom(this.handle, id, purpose, draw, bound);
  }

  /** The creatures, buildings, piles and plants in a rectangle of whole cells, in no order. */
  view(area?: Area): Entity[] {
    const seen = this.raw.worldView(this.handle, this.within(area));
    return seen.map((entity) => entityOf(this.content, entity));
  }

  /** The same for the jobs that commands have posted there. */
  orders(area?: Area): Entity[] {
    const jobs = this.raw.worldOrders(this.handle, this.within(area));
    return jobs.map((job) => entityOf(this.content, job));
  }

  /** What is built or ordered cell by cell, row by row, with a cell's floor first. */
  structures(area?: Area): Structure[] {
    const found = this.raw.worldStructures(this.handle, this.within(area));
    return found.map((structure) => structureOf(this.content, structure));
  }

  /** Those that have a cell there. */
  rooms(area?: Area): Room[] {
    const found = this.raw.worldRooms(this.handle, this.within(area));
    return found.map((room) => roomOf(this.content, room));
  }

  roomAt(cell: Place): Room | null {
    const found = this.raw.worldRoomAt(this.handle, cellOf(cell));
    return found && roomOf(this.content, found);
  }

  /** Allowed areas overlap other zones, so a cell can come more than once. */
  zoneCells(area?: Area): ZoneCell[] {
    return this.raw.worldZoneCells(this.handle, this.within(area)).map(zoneCellOf);
  }

  /** All that a creature, building or pile holds. */
  lots(holder: Id): Lot[] {
    const found = this.raw.worldLots(this.handle, this.living(holder));
    return found.map((lot) => lotOf(this.content, lot));
  }

  /** Where every creature is, for a fraction of the cost of a view. */
  poses(): Pose[] {
    return this.raw.worldPoses(this.handle).map((pose) => poseOf(this.content, pose));
  }

  /** Null if it is gone. */
  entity(id: Id): Entity | null {
    const found = this.raw.worldEntity(this.handle, id);
    return found && entityOf(this.content, found);
  }

  /** Null if it is gone. */
  job(id: Id): Job | null {
    const found = this.raw.worldJob(this.handle, id);
    return found && jobOf(this.content, found);
  }

  ids(kind: EntityKind): Id[] {
    if (!Object.hasOwn(KINDS, kind)) {
      check.refuse(kind, "kind", `one of ${Object.keys(KINDS).join(", ")}`);
    }
    const after = (id: Id) => this.raw.worldNext(this.handle, KINDS[kind].number, id);
    const ids = [];
    for (let id = after(0); id !== 0; id = after(id)) {
      ids.push(id);
    }
    return ids;
  }

  /** The entity to which a scenario or command gave this "id", or 0. */
  find(label: string): Id {
    return this.raw.worldFind(this.handle, label);
  }

  label(id: Id): string | null {
    return this.raw.worldLabel(this.handle, id);
  }

  private living(id: Id): Id {
    if (id !== 0 && !this.raw.worldEntity(this.handle, id)) {
      throw new RangeError(`There is no entity ${String(id)}.`);
    }
    return id;
  }

  /** The cells that a walker has yet to enter. */
  route(creature: Id): Required<Cell>[] {
    return this.raw.worldRoute(this.handle, this.living(creature));
  }

  /** What a creature holds in a slot, such as "source", or null. */
  slot(creature: Id, slot: string): Claim | null {
    const found = this.raw.worldSlot(this.handle, this.living(creature), slot);
    return found && claimOf(this.content, found);
  }

  /** From 0 to 100, or null if the creature lacks the need. */
  need(creature: Id, need: string): number | null {
    const thousandths = this.raw.worldNeed(...this.about(creature, "needs", need));
    return thousandths < 0 ? null : thousandths / 1000;
  }

  /** In these five, the entity 0 is the whole town. */
  stock(holder: Id, item: string): number {
    return this.raw.worldStock(...this.about(holder, "items", item));
  }

  inventory(holder: Id): Map<string, Holding> {
    const holdings = this.raw.worldInventory(this.handle, this.living(holder));
    return new Map(holdings.map((each) => [this.content.name("items", each.item) ?? "", each]));
  }

  attribute(id: Id, attribute: string): number {
    return this.raw.worldAttribute(...this.about(id, "attributes", attribute));
  }

  status(id: Id, status: string): boolean {
    return this.raw.worldStatus(...this.about(id, "statuses", status));
  }

  /** In ticks: 0 if it does not hold, and perhaps Infinity. */
  statusLeft(id: Id, status: string): number {
    const left = this.raw.worldStatusLeft(...this.about(id, "statuses", status));
    return left === FOREVER ? Infinity : left;
  }

  private about(id: Id, section: string, name: string): [Handle<"world">, Id, number] {
    return [this.handle, this.living(id), this.content.number(section, name)];
  }

  /** Bytes of your own that are saved with the world, or null. */
  chunk(name: string): Uint8Array | null {
    return this.raw.worldChunk(this.handle, name);
  }

  setChunk(name: string, bytes: Uint8Array | null): void {
    outsideConditions(this.content.engine);
    this.raw.worldSetChunk(this.handle, name, bytes ?? "");
  }

  /** What `thorp why --json` prints. */
  explain(id: Id): JsonObject {
    return this.raw.worldExplain(this.handle, id) as JsonObject;
  }

  /** Tells a `because` of an explanation, an event or a refusal to a player. */
  say(because: Json | undefined, { language, about = "it" }: Telling = {}): string {
    if (!Object.hasOwn(ABOUT, about)) {
      check.refuse(about, "about", "it, him or her");
    }
    const reason = typeof because === "string" ? because : check.object(because, "because");
    const said = this.raw.reasonSay(this.handle, reason, { language, about: ABOUT[about] });
    return new TextDecoder().decode(said);
  }

  /** What a creature is doing and why, or why anything else is as it is, in words for a player. */
  why(id: Id, language = "en"): string {
    const {
      goals = [],
      because,
      sex,
    } = this.explain(id) as {
      goals?: { goal: string; state: string; because: JsonObject }[];
      because?: JsonObject;
      sex?: string;
    };
    const telling: Telling = { language, about: !sex ? "it" : sex === "female" ? "her" : "him" };
    const running = goals.find(({ state }) => state === "running");
    if (!running) {
      return because ? this.say(because, telling) : "";
    }
    const doing = this.raw.rulesText(this.content.handle, language, "goals", running.goal);
    return `${doing ?? running.goal}: ${this.say(running.because, telling)}`;
  }

  /** What `thorp run --json` prints. */
  summary(): JsonObject {
    return this.raw.worldSummary(this.handle) as JsonObject;
  }

  /** The part of the summary that costs the same in a town of any size. */
  overview(): JsonObject {
    return this.raw.worldOverview(this.handle) as JsonObject;
  }

  /** Notable events, statistics over time, warnings and achievements. */
  chronicle(): JsonObject {
    return this.raw.worldChronicle(this.handle) as JsonObject;
  }

  /** Sixteen hexadecimal digits, the same for equal worlds on every machine. */
  digest(): string {
    return this.raw.worldDigest(this.handle).toString(16).padStart(16, "0");
  }

  /** The bytes that `thorp run --save --no-compress` writes. */
  save(): Uint8Array {
    return this.raw.worldSave(this.handle);
  }

  /** Throws the first fault that the engine's self-check finds. */
  audit(): void {
    this.raw.worldAudit(this.handle);
  }
}
