// Written by scripts/generate-bindings. Do not edit.
import * as check from "../check.js";
import { ERROR_REFUSED, OK } from "./constants.js";
import { type Engine, type Handle, type Pointer, readError } from "../engine.js";
import { floorOf, folded, rowOf } from "../floors.js";
import type { Document, Json } from "../types.js";

export interface Cell {
  x: number;
  y: number;
  /** 0 is the surface. */
  floor: number;
}

function readCell(e: Engine, at: Pointer): Cell {
  return {
    x: e.view.getInt32(at + 0, true),
    y: rowOf(e.view.getInt32(at + 4, true)), floor: floorOf(e.view.getInt32(at + 4, true)),
  };
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
  /** 0 is the surface. */
  floor: number;
}

function readRect(e: Engine, at: Pointer): Rect {
  return {
    x: e.view.getInt32(at + 0, true),
    y: rowOf(e.view.getInt32(at + 4, true)), floor: floorOf(e.view.getInt32(at + 4, true)),
    width: e.view.getInt32(at + 8, true),
    height: e.view.getInt32(at + 12, true),
  };
}

/** The strings live as long as the rules. */
export interface Diagnostic {
  file: string | null;
  /** such as "syntax" or "unknown-name" */
  code: string | null;
  message: string | null;
  /** from 1 */
  line: number;
  /** from 1 */
  column: number;
  /** 0 for a warning */
  isError: number;
}

function readDiagnostic(e: Engine, at: Pointer): Diagnostic {
  return {
    file: e.text(e.view.getUint32(at + 0, true)),
    code: e.text(e.view.getUint32(at + 4, true)),
    message: e.text(e.view.getUint32(at + 8, true)),
    line: e.view.getInt32(at + 12, true),
    column: e.view.getInt32(at + 16, true),
    isError: e.view.getInt32(at + 20, true),
  };
}

/** The strings live as long as the rules. */
export interface Mod {
  name: string | null;
  /** or NULL */
  version: string | null;
  /**
   * The same kind of hash, of what this mod alone says, to tell which of them differs. 0 for a mod
   * that came out of a save.
   */
  fingerprint: bigint;
}

function readMod(e: Engine, at: Pointer): Mod {
  return {
    name: e.text(e.view.getUint32(at + 0, true)),
    version: e.text(e.view.getUint32(at + 4, true)),
    fingerprint: e.view.getBigUint64(at + 8, true),
  };
}

/**
 * Strings are NULL where they do not apply, and live until the next step. thorp_world_events gives
 * copies that last.
 */
export interface Event {
  tick: number;
  /** such as "death" or "built"; docs/reference.md lists them */
  type: string | null;
  /** the cause, goal or type that it is about */
  name: string | null;
  /** for action_start and action_end */
  action: string | null;
  /** an action's result or a refusal's reason */
  detail: string | null;
  subject: number;
  other: number;
  at: Cell;
  /** for a command */
  player: number;
  /** for a command */
  sequence: number;
  /** a refusal's reason in JSON; see thorp/reasons.h */
  because: string | null;
  /** `type` as a THORP_EVENT_ of thorp/events.h */
  code: number;
  /** of `name` in its section of the content, or 0 */
  number: number;
  /** how many were crafted */
  amount: number;
  /** where the terrain changed */
  area: Rect;
}

function readEvent(e: Engine, at: Pointer): Event {
  return {
    tick: Number(e.view.getBigInt64(at + 0, true)),
    type: e.text(e.view.getUint32(at + 8, true)),
    name: e.text(e.view.getUint32(at + 12, true)),
    action: e.text(e.view.getUint32(at + 16, true)),
    detail: e.text(e.view.getUint32(at + 20, true)),
    subject: Number(e.view.getBigUint64(at + 24, true)),
    other: Number(e.view.getBigUint64(at + 32, true)),
    at: readCell(e, at + 40),
    player: e.view.getInt32(at + 48, true),
    sequence: e.view.getInt32(at + 52, true),
    because: e.text(e.view.getUint32(at + 56, true)),
    code: e.view.getInt32(at + 60, true),
    number: e.view.getInt32(at + 64, true),
    amount: e.view.getInt32(at + 68, true),
    area: readRect(e, at + 72),
  };
}

/** The strings live until the batch is cleared or run again. */
export interface BatchEntry {
  /** the command, for a session or thorp_world_preview */
  json: string | null;
  /** why its last run was refused, or NULL */
  refusal: string | null;
  /** what its last run created, or 0 */
  made: number;
}

function readBatchEntry(e: Engine, at: Pointer): BatchEntry {
  return {
    json: e.text(e.view.getUint32(at + 0, true)),
    refusal: e.text(e.view.getUint32(at + 4, true)),
    made: Number(e.view.getBigUint64(at + 8, true)),
  };
}

export interface ZoneCell {
  /** thorp_world_describe and thorp_world_explain take it */
  zone: number;
  at: Cell;
  /** a thorp_zone_purpose */
  purpose: number;
  priority: number;
  /** for whom "allow" made this area, or 0 */
  owner: number;
}

function readZoneCell(e: Engine, at: Pointer): ZoneCell {
  return {
    zone: Number(e.view.getBigUint64(at + 0, true)),
    at: readCell(e, at + 8),
    purpose: e.view.getInt32(at + 16, true),
    priority: e.view.getInt32(at + 20, true),
    owner: Number(e.view.getBigUint64(at + 24, true)),
  };
}

/** Units of one item that are alike. */
export interface Lot {
  /** 0 if unknown; it may have died */
  maker: number;
  item: number;
  count: number;
  /** in "materials", or 0 */
  material: number;
  /** from 0, ordinary, to 5 */
  quality: number;
  /** in thousandths */
  wear: number;
  /** a tick; 0 for never */
  spoilsAt: number;
  /** the item that each of these vessels holds, or 0 */
  liquid: number;
  /** units of that */
  filled: number;
}

function readLot(e: Engine, at: Pointer): Lot {
  return {
    maker: Number(e.view.getBigUint64(at + 0, true)),
    item: e.view.getInt32(at + 8, true),
    count: e.view.getInt32(at + 12, true),
    material: e.view.getInt32(at + 16, true),
    quality: e.view.getInt32(at + 20, true),
    wear: e.view.getInt32(at + 24, true),
    spoilsAt: e.view.getInt32(at + 28, true),
    liquid: e.view.getInt32(at + 32, true),
    filled: e.view.getInt32(at + 36, true),
  };
}

export interface Town {
  width: number;
  height: number;
  /** each from 0; `day` counts within the year */
  year: number;
  /** each from 0; `day` counts within the year */
  month: number;
  /** each from 0; `day` counts within the year */
  day: number;
  /** each from 0; `day` counts within the year */
  hour: number;
  ticksPerHour: number;
  ticksPerDay: number;
  ticksPerYear: number;
  population: number;
  floors: number;
}

function readTown(e: Engine, at: Pointer): Town {
  return {
    width: e.view.getInt32(at + 0, true),
    height: e.view.getInt32(at + 4, true),
    year: e.view.getInt32(at + 8, true),
    month: e.view.getInt32(at + 12, true),
    day: e.view.getInt32(at + 16, true),
    hour: e.view.getInt32(at + 20, true),
    ticksPerHour: e.view.getInt32(at + 24, true),
    ticksPerDay: e.view.getInt32(at + 28, true),
    ticksPerYear: e.view.getInt32(at + 32, true),
    population: e.view.getInt32(at + 36, true),
    floors: e.view.getInt32(at + 40, true),
  };
}

/** Members that do not apply to an entity's kind are 0 or NULL. */
export interface Entity {
  id: number;
  /** in "kinds", "buildings", "jobs" or "plants" */
  type: number;
  /** the cells that it covers */
  area: Rect;
  /** a creature's, or the side of a building's entrance */
  facing: number;
  faction: number;
  hostValue: bigint;
  /** the cell that it is stepping into, or its own */
  next: Cell;
  /** how far that step has come, from 0 to 255 */
  stride: number;
  stage: number;
  profession: number;
  goal: number;
  /** the item that it shows */
  tool: number;
  /** the first item that it carries, or that a pile holds */
  load: number;
  /** lives as long as the rules */
  animation: string | null;
  home: number;
  workplace: number;
  inside: number;
  /** Buildings. */
  entrance: Cell;
  /** THORP_SITE, THORP_BUILT or THORP_DEMOLISHING */
  state: number;
  paused: number;
  residents: number;
  workers: number;
  /** Thousandths: of a site's work, or of a plant's growth. */
  progress: number;
  /** in whole years */
  age: number;
  female: number;
  /** lives until the next step or command; thorp_world_name copies it */
  name: string | null;
  /** The most that a workplace employs at present. */
  staff: number;
  /** Nonzero for a building or job that `prioritise` has put first. */
  prioritised: number;
  /**
   * A field's crop or a pasture's herd, as the type in "jobs" that keeps it. A crop's growth is in
   * `progress`, and its first yield in `load`.
   */
  job: number;
  /** plots, counted row by row */
  sown: number;
  /** plots, counted row by row */
  reaped: number;
  /** nonzero for a perennial that has borne before */
  regrowing: number;
  animals: number;
  /** those that are filled */
  graves: number;
  /** the type in "jobs" that a workplace has been set to */
  choice: number;
  /** the batches left, for a building that has a deposit */
  deposit: number;
  /** Creatures that the host moves; see the command `steer`. */
  steered: number;
  /** where the host is to take it, or else its own cell */
  boundFor: Cell;
  /** thousandths of its full health, and at least 1 */
  health: number;
  drafted: number;
  downed: number;
  /** nonzero if it means harm to townsfolk of faction 0 */
  hostile: number;
  /** whom it is attacking */
  fighting: number;
  carriedBy: number;
  /** from 1 to 100, for a kind that has moods */
  mood: number;
}

function readEntity(e: Engine, at: Pointer): Entity {
  return {
    id: Number(e.view.getBigUint64(at + 0, true)),
    type: e.view.getInt32(at + 8, true),
    area: readRect(e, at + 12),
    facing: e.view.getInt32(at + 28, true),
    faction: e.view.getInt32(at + 32, true),
    hostValue: e.view.getBigInt64(at + 40, true),
    next: readCell(e, at + 48),
    stride: e.view.getInt32(at + 56, true),
    stage: e.view.getInt32(at + 60, true),
    profession: e.view.getInt32(at + 64, true),
    goal: e.view.getInt32(at + 68, true),
    tool: e.view.getInt32(at + 72, true),
    load: e.view.getInt32(at + 76, true),
    animation: e.text(e.view.getUint32(at + 80, true)),
    home: Number(e.view.getBigUint64(at + 88, true)),
    workplace: Number(e.view.getBigUint64(at + 96, true)),
    inside: Number(e.view.getBigUint64(at + 104, true)),
    entrance: readCell(e, at + 112),
    state: e.view.getInt32(at + 120, true),
    paused: e.view.getInt32(at + 124, true),
    residents: e.view.getInt32(at + 128, true),
    workers: e.view.getInt32(at + 132, true),
    progress: e.view.getInt32(at + 136, true),
    age: e.view.getInt32(at + 140, true),
    female: e.view.getInt32(at + 144, true),
    name: e.text(e.view.getUint32(at + 148, true)),
    staff: e.view.getInt32(at + 152, true),
    prioritised: e.view.getInt32(at + 156, true),
    job: e.view.getInt32(at + 160, true),
    sown: e.view.getInt32(at + 164, true),
    reaped: e.view.getInt32(at + 168, true),
    regrowing: e.view.getInt32(at + 172, true),
    animals: e.view.getInt32(at + 176, true),
    graves: e.view.getInt32(at + 180, true),
    choice: e.view.getInt32(at + 184, true),
    deposit: e.view.getInt32(at + 188, true),
    steered: e.view.getInt32(at + 192, true),
    boundFor: readCell(e, at + 196),
    health: e.view.getInt32(at + 204, true),
    drafted: e.view.getInt32(at + 208, true),
    downed: e.view.getInt32(at + 212, true),
    hostile: e.view.getInt32(at + 216, true),
    fighting: Number(e.view.getBigUint64(at + 224, true)),
    carriedBy: Number(e.view.getBigUint64(at + 232, true)),
    mood: e.view.getInt32(at + 240, true),
  };
}

/** What it takes to draw a creature. The members are those of thorp_entity. */
export interface Pose {
  id: number;
  at: Cell;
  next: Cell;
  stride: number;
  facing: number;
  /** in "kinds" */
  type: number;
  /** in "animations" */
  animation: number;
  /** nonzero while it is inside a building */
  indoors: number;
  faction: number;
}

function readPose(e: Engine, at: Pointer): Pose {
  return {
    id: Number(e.view.getBigUint64(at + 0, true)),
    at: readCell(e, at + 8),
    next: readCell(e, at + 16),
    stride: e.view.getInt32(at + 24, true),
    facing: e.view.getInt32(at + 28, true),
    type: e.view.getInt32(at + 32, true),
    animation: e.view.getInt32(at + 36, true),
    indoors: e.view.getInt32(at + 40, true),
    faction: e.view.getInt32(at + 44, true),
  };
}

/** One item of an inventory. */
export interface Holding {
  count: number;
  item: number;
  /** of `count`, promised to someone */
  claimed: number;
  /** on their way here */
  incoming: number;
  /** the level that haulers keep it at */
  wanted: number;
}

function readHolding(e: Engine, at: Pointer): Holding {
  return {
    count: Number(e.view.getBigInt64(at + 0, true)),
    item: e.view.getInt32(at + 8, true),
    claimed: e.view.getInt32(at + 12, true),
    incoming: e.view.getInt32(at + 16, true),
    wanted: e.view.getInt32(at + 20, true),
  };
}

export interface Job {
  id: number;
  /** what it is done at or for, or 0 for work on a cell */
  target: number;
  /** if set, only that building's workers take it */
  workplace: number;
  /** the first of thorp_world_workers, or 0 */
  worker: number;
  at: Cell;
  /** in "jobs"; thorp_rules_resolved has a recipe's inputs and outputs */
  type: number;
  /** the item or tag that it moves or needs, or 0 */
  goods: number;
  /** 0 for general labour */
  profession: number;
  workers: number;
  spots: number;
  urgency: number;
}

function readJob(e: Engine, at: Pointer): Job {
  return {
    id: Number(e.view.getBigUint64(at + 0, true)),
    target: Number(e.view.getBigUint64(at + 8, true)),
    workplace: Number(e.view.getBigUint64(at + 16, true)),
    worker: Number(e.view.getBigUint64(at + 24, true)),
    at: readCell(e, at + 32),
    type: e.view.getInt32(at + 40, true),
    goods: e.view.getInt32(at + 44, true),
    profession: e.view.getInt32(at + 48, true),
    workers: e.view.getInt32(at + 52, true),
    spots: e.view.getInt32(at + 56, true),
    urgency: e.view.getInt32(at + 60, true),
  };
}

/** What is promised to a creature's running goal, and ends with it. */
export interface Claim {
  target: number;
  /** a THORP_CLAIM_ */
  type: number;
  item: number;
  facility: number;
  amount: number;
  at: Cell;
}

function readClaim(e: Engine, at: Pointer): Claim {
  return {
    target: Number(e.view.getBigUint64(at + 0, true)),
    type: e.view.getInt32(at + 8, true),
    item: e.view.getInt32(at + 12, true),
    facility: e.view.getInt32(at + 16, true),
    amount: e.view.getInt32(at + 20, true),
    at: readCell(e, at + 24),
  };
}

/** A cell has at most a floor, and upon it a wall, a door or a piece of furniture. */
export interface Structure {
  /** that builds or demolishes it, or 0 */
  job: number;
  /** through which furniture is used, or 0 */
  building: number;
  at: Cell;
  /** in "structures" */
  type: number;
  /** a THORP_LAYER_ */
  layer: number;
  /** THORP_SITE while it is only ordered, THORP_BUILT or THORP_DEMOLISHING */
  state: number;
  /** that it is made of */
  item: number;
  /** of that item, if it has them */
  material: number;
  /** of that item, if it has them */
  quality: number;
  faction: number;
}

function readStructure(e: Engine, at: Pointer): Structure {
  return {
    job: Number(e.view.getBigUint64(at + 0, true)),
    building: Number(e.view.getBigUint64(at + 8, true)),
    at: readCell(e, at + 16),
    type: e.view.getInt32(at + 24, true),
    layer: e.view.getInt32(at + 28, true),
    state: e.view.getInt32(at + 32, true),
    item: e.view.getInt32(at + 36, true),
    material: e.view.getInt32(at + 40, true),
    quality: e.view.getInt32(at + 44, true),
    faction: e.view.getInt32(at + 48, true),
  };
}

/** A room: a space that walls, doors and rock enclose. */
export interface Interior {
  /** a creature, or 0 */
  owner: number;
  /** its first cell, row by row, which tells it from others */
  at: Cell;
  /** holds all its cells */
  bounds: Rect;
  cells: number;
  /** in "room_roles" */
  role: number;
  /** from 0 to 100 */
  quality: number;
  /** in the unit of the town's temperature */
  warmth: number;
}

function readInterior(e: Engine, at: Pointer): Interior {
  return {
    owner: Number(e.view.getBigUint64(at + 0, true)),
    at: readCell(e, at + 8),
    bounds: readRect(e, at + 16),
    cells: e.view.getInt32(at + 32, true),
    role: e.view.getInt32(at + 36, true),
    quality: e.view.getInt32(at + 40, true),
    warmth: e.view.getInt32(at + 44, true),
  };
}

export interface SaveFacts {
  /** as thorp_world_identity gives it after a load */
  identity: bigint;
  seed: bigint;
  tick: number;
}

function readSaveFacts(e: Engine, at: Pointer): SaveFacts {
  return {
    identity: e.view.getBigUint64(at + 0, true),
    seed: e.view.getBigUint64(at + 8, true),
    tick: Number(e.view.getBigInt64(at + 16, true)),
  };
}

function writeCell(e: Engine, value: Cell, at = e.borrow(8)): Pointer {
  check.object(value, "a cell");
  e.set32(at + 0, check.integer(value.x, "x", -2147483648, 2147483647));
  e.set32(at + 4, folded(value.y, value.floor));
  return at;
}

function writeRect(e: Engine, value: Rect, at = e.borrow(16)): Pointer {
  check.object(value, "a rect");
  e.set32(at + 0, check.integer(value.x, "x", -2147483648, 2147483647));
  e.set32(at + 4, folded(value.y, value.floor));
  e.set32(at + 8, check.integer(value.width, "width", -2147483648, 2147483647));
  e.set32(at + 12, check.integer(value.height, "height", -2147483648, 2147483647));
  return at;
}

/** Start from thorp_world_def_init, which lets this struct grow in later versions. */
export interface WorldDef {
  rules: Handle<"rules">;
  seed: number | bigint;
  /** JSON text that gives the map and what stands on it. NULL gives the content's own start. */
  scenario: Document;
  /** names it in messages */
  scenarioPath: string;
  /**
   * Optional: the host's own map, copied row by row. Each byte is a number in "terrain". The
   * scenario then gives no size, and a NULL one leaves the map empty.
   */
  terrain: Document;
  width: number;
  height: number;
  /**
   * Optional: the new town's thorp_world_identity. A game gives a random number, so that two towns
   * of one seed are told apart.
   */
  identity: number | bigint;
}

function writeWorldDef(e: Engine, value: Partial<WorldDef>, at = e.borrow(80)): Pointer {
  check.object(value, "a world_def");
  e.set32(at, 80);
  if (value.rules !== undefined) { e.set32(at + 4, e.pointer(value.rules, "rules")); }
  if (value.seed !== undefined) { e.set64(at + 8, check.wide(value.seed, "seed")); }
  if (value.scenario !== undefined) { const [bytes, size] = e.lend(value.scenario); e.set32(at + 16, bytes); e.set32(at + 20, size); }
  if (value.scenarioPath !== undefined) { e.set32(at + 24, e.lendText(value.scenarioPath, "scenarioPath")); }
  if (value.terrain !== undefined) { const [bytes] = e.lend(value.terrain); e.set32(at + 56, bytes); }
  if (value.width !== undefined) { e.set32(at + 60, check.integer(value.width, "width", -2147483648, 2147483647)); }
  if (value.height !== undefined) { e.set32(at + 64, check.integer(value.height, "height", -2147483648, 2147483647)); }
  if (value.identity !== undefined) { e.set64(at + 72, check.wide(value.identity, "identity")); }
  return at;
}

function writeClaim(e: Engine, value: Partial<Claim>, at = e.borrow(32)): Pointer {
  check.object(value, "a claim");
  if (value.target !== undefined) { e.set64(at + 0, BigInt(check.integer(value.target, "target", 0, 9007199254740991))); }
  if (value.type !== undefined) { e.set32(at + 8, check.integer(value.type, "type", -2147483648, 2147483647)); }
  if (value.item !== undefined) { e.set32(at + 12, check.integer(value.item, "item", -2147483648, 2147483647)); }
  if (value.facility !== undefined) { e.set32(at + 16, check.integer(value.facility, "facility", -2147483648, 2147483647)); }
  if (value.amount !== undefined) { e.set32(at + 20, check.integer(value.amount, "amount", -2147483648, 2147483647)); }
  if (value.at !== undefined) { writeCell(e, value.at, at + 24); }
  return at;
}

export interface TellingDef {
  /** such as "pt-BR"; NULL means English */
  language: string;
  /** THORP_ABOUT_*: what {he} and {his} become */
  about: number;
  /** finished rules that hold the translations; NULL for the world's */
  texts: Handle<"rules">;
}

function writeTellingDef(e: Engine, value: Partial<TellingDef>, at = e.borrow(16)): Pointer {
  check.object(value, "a telling_def");
  e.set32(at, 16);
  if (value.language !== undefined) { e.set32(at + 4, e.lendText(value.language, "language")); }
  if (value.about !== undefined) { e.set32(at + 8, check.integer(value.about, "about", -2147483648, 2147483647)); }
  if (value.texts !== undefined) { e.set32(at + 12, e.pointer(value.texts, "rules")); }
  return at;
}

/** The C API by its own names. What C writes through a pointer is returned. */
export class Raw {
  /** @internal */
  constructor(private readonly e: Engine) {}

  /** "major.minor.patch". */
  version(): string {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_version");
      return e.text(Number(result)) ?? "";
    });
  }

  /** `allocator` may be NULL. */
  rulesCreate(): Handle<"rules"> {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(8);
      const error = e.borrow(512);
      const result = e.call("thorp_rules_create", 0, out, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeHandle(out, "rules");
    });
  }

  rulesDestroy(rules: Handle<"rules">): void {
    this.e.destroy(rules);
  }

  /** The files added from now on belong to a new mod. */
  rulesBeginMod(rules: Handle<"rules">, name: string): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_rules_begin_mod", e.pointer(rules, "rules"), e.lendText(name, "name"), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /**
   * Merges one file; `path` names it in diagnostics. Mistakes in the file do not fail this call:
   * thorp_rules_finish reports them all. A `path` that ends in ".lua" or ".wasm" is a plugin.
   */
  rulesAddFile(rules: Handle<"rules">, path: string, bytes: Document): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_rules_add_file", e.pointer(rules, "rules"), e.lendText(path, "path"), ...e.lend(bytes), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /** On THORP_ERROR_CONTENT the message is the first error, and the diagnostics hold them all. */
  rulesFinish(rules: Handle<"rules">): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_rules_finish", e.pointer(rules, "rules"), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /**
   * Checks a scenario against finished rules and adds what is wrong to the diagnostics. Call it
   * before other threads use the rules.
   */
  rulesCheckScenario(rules: Handle<"rules">, path: string, bytes: Document): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_rules_check_scenario", e.pointer(rules, "rules"), e.lendText(path, "path"), ...e.lend(bytes), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /** False when `index`, counted from 0, is past the last one. `size` is sizeof *out. */
  rulesDiagnostic(rules: Handle<"rules">, index: number): Diagnostic | null {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(24);
      const result = e.call("thorp_rules_diagnostic", e.pointer(rules, "rules"), check.integer(index, "index", -2147483648, 2147483647), out, 24);
      return result ? readDiagnostic(e, out) : null;
    });
  }

  /**
   * The definitions of a section, such as "items", are numbered from 1; 0 stands for none. The
   * items' tags have the numbers after the last item. The count of "goods" includes them.
   */
  rulesCount(rules: Handle<"rules">, section: string): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_rules_count", e.pointer(rules, "rules"), e.lendText(section, "section"));
      return Number(result);
    });
  }

  rulesFind(rules: Handle<"rules">, section: string, name: string): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_rules_find", e.pointer(rules, "rules"), e.lendText(section, "section"), e.lendText(name, "name"));
      return Number(result);
    });
  }

  rulesName(rules: Handle<"rules">, section: string, index: number): string | null {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_rules_name", e.pointer(rules, "rules"), e.lendText(section, "section"), check.integer(index, "index", -2147483648, 2147483647));
      return e.text(Number(result));
    });
  }

  /**
   * A definition as the mods left it, with its "x-" keys. Unknown keys are gone, except in
   * "steward" and "interface". A section that is one object, such as "calendar", has only
   * definition 1.
   */
  rulesJson(rules: Handle<"rules">, section: string, index: number): Json {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_rules_json", e.pointer(rules, "rules"), e.lendText(section, "section"), check.integer(index, "index", -2147483648, 2147483647));
      return e.json(Number(result));
    });
  }

  /**
   * The same as the engine understood it: every default is filled in, a list is always a list, a
   * span is always [low, high], and names have no mod's prefix. A name, list or object that is
   * absent stays so. These are as they were written: actions, objects that map names to amounts,
   * lists of plain texts or numbers, a schedule's hours, "parties" and "new_town".
   */
  rulesResolved(rules: Handle<"rules">, section: string, index: number): Json {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_rules_resolved", e.pointer(rules, "rules"), e.lendText(section, "section"), check.integer(index, "index", -2147483648, 2147483647));
      return e.json(Number(result));
    });
  }

  /**
   * A hash of the merged content, plugins included; 0 for unfinished rules. Machines can play
   * together only if theirs are equal. Translations, art, and how the files are laid out and spelt
   * do not count.
   */
  rulesFingerprint(rules: Handle<"rules">): bigint {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_rules_fingerprint", e.pointer(rules, "rules"));
      return BigInt.asUintN(64, BigInt(result));
    });
  }

  /**
   * The mods that have a part in the content, in order. False when `index`, counted from 0, is past
   * the last one. `size` is sizeof *out.
   */
  rulesMod(rules: Handle<"rules">, index: number): Mod | null {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(16);
      const result = e.call("thorp_rules_mod", e.pointer(rules, "rules"), check.integer(index, "index", -2147483648, 2147483647), out, 16);
      return result ? readMod(e, out) : null;
    });
  }

  /**
   * What to show a player for a definition: its translation into `language`, such as "pt-BR", else
   * into "pt", else into "en", else its name. With a NULL `section`, `name` is a key of the game's
   * own. NULL if there is no such definition or key.
   */
  rulesText(rules: Handle<"rules">, language: string, section: string | null, name: string): string | null {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_rules_text", e.pointer(rules, "rules"), e.lendText(language, "language"), section === null ? 0 : e.lendText(section, "section"), e.lendText(name, "name"));
      return e.text(Number(result));
    });
  }

  /**
   * A JSON Schema for editors, which offers the names in these finished rules. `form` is "content",
   * "manifest", "scenario", or a section such as "goals" for a file of its bare definitions.
   */
  rulesSchema(rules: Handle<"rules">, form: string): Json {
    const { e } = this;
    return e.scope(() => {
      const schema = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_rules_schema", e.pointer(rules, "rules"), e.lendText(form, "form"), schema, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(schema);
    });
  }

  idKind(id: number): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_id_kind", BigInt(check.integer(id, "id", 0, 9007199254740991)));
      return Number(result);
    });
  }

  worldCreate(def: Partial<WorldDef>): Handle<"world"> {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(8);
      const error = e.borrow(512);
      const result = e.call("thorp_world_create", writeWorldDef(e, def), out, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeHandle(out, "world");
    });
  }

  worldDestroy(world: Handle<"world">): void {
    this.e.destroy(world);
  }

  /** After THORP_ERROR_MEMORY from any call that changes it, a world can only be destroyed. */
  worldStep(world: Handle<"world">, ticks: number): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_world_step", e.pointer(world, "world"), BigInt(check.integer(ticks, "ticks", -9007199254740991, 9007199254740991)), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  worldTick(world: Handle<"world">): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_tick", e.pointer(world, "world"));
      return Number(result);
    });
  }

  /**
   * Runs a command, such as {"do":"build","type":"barn","at":[4,4]}, at once; `made`, unless NULL,
   * receives the entity that it created, or 0. A refused command changes nothing. One given from a
   * callback runs at the start of the next tick instead, unless it is set_need, set_attribute,
   * add_attribute, set_status or set_host_value.
   */
  worldCommand(world: Handle<"world">, json: string): number {
    const { e } = this;
    return e.scope(() => {
      const made = e.borrow(8);
      const error = e.borrow(512);
      const result = e.call("thorp_world_command", e.pointer(world, "world"), e.lendText(json, "json"), made, error);
      if (result !== OK) { throw readError(e, error); }
      return Number(e.view.getBigUint64(made, true));
    });
  }

  /** The same, with a "command" or "refused" event that echoes `player` and `sequence`. */
  worldCommandAs(world: Handle<"world">, player: number, sequence: number, json: string): number {
    const { e } = this;
    return e.scope(() => {
      const made = e.borrow(8);
      const error = e.borrow(512);
      const result = e.call("thorp_world_command_as", e.pointer(world, "world"), check.integer(player, "player", -2147483648, 2147483647), check.integer(sequence, "sequence", -2147483648, 2147483647), e.lendText(json, "json"), made, error);
      if (result !== OK) { throw readError(e, error); }
      return Number(e.view.getBigUint64(made, true));
    });
  }

  /** Whether a command would run now, and if not, why. */
  worldPreview(world: Handle<"world">, json: string): string | null {
    const { e } = this;
    return e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_world_preview", e.pointer(world, "world"), e.lendText(json, "json"), error);
      if (result === ERROR_REFUSED) { return readError(e, error).message; }
      if (result !== OK) { throw readError(e, error); }
      return null;
    });
  }

  /**
   * The events of the last step and of the commands given before it. False when `index`, counted
   * from 0, is past the last one. `size` is sizeof *out. Only a step changes this list, so commands
   * may be given while it is read.
   */
  worldEvent(world: Handle<"world">, index: number): Event | null {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(88);
      const result = e.call("thorp_world_event", e.pointer(world, "world"), check.integer(index, "index", -2147483648, 2147483647), out, 88);
      return result ? readEvent(e, out) : null;
    });
  }

  /** The events since the last step, with which the next step's list will begin. */
  worldEarlyEvent(world: Handle<"world">, index: number): Event | null {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(88);
      const result = e.call("thorp_world_early_event", e.pointer(world, "world"), check.integer(index, "index", -2147483648, 2147483647), out, 88);
      return result ? readEvent(e, out) : null;
    });
  }

  /**
   * Adds goal_start, goal_end, action_start, action_end and step events for creatures with a label.
   * It changes no digest.
   */
  worldTrace(world: Handle<"world">, on: boolean): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_world_trace", e.pointer(world, "world"), Number(check.bool(on, "on")));
    });
  }

  /**
   * Compares what townsfolk do with a slow exact oracle, on one thread. Adds "folly" events, and
   * their counts to the summary. It changes no digest, and the counts are not saved.
   */
  worldWatch(world: Handle<"world">, on: boolean): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_world_watch", e.pointer(world, "world"), Number(check.bool(on, "on")));
    });
  }

  /** A label is the "id" that a scenario or command gave an entity. It outlives the entity. */
  worldFind(world: Handle<"world">, label: string): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_find", e.pointer(world, "world"), e.lendText(label, "label"));
      return Number(result);
    });
  }

  worldLabel(world: Handle<"world">, id: number): string | null {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_label", e.pointer(world, "world"), BigInt(check.integer(id, "id", 0, 9007199254740991)));
      return e.text(Number(result));
    });
  }

  /** `allocator` may be NULL. */
  batchCreate(): Handle<"batch"> {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(8);
      const error = e.borrow(512);
      const result = e.call("thorp_batch_create", 0, out, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeHandle(out, "batch");
    });
  }

  batchDestroy(batch: Handle<"batch">): void {
    this.e.destroy(batch);
  }

  /** Forgets its commands and their outcomes. */
  batchClear(batch: Handle<"batch">): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_clear", e.pointer(batch, "batch"));
    });
  }

  batchCount(batch: Handle<"batch">): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_batch_count", e.pointer(batch, "batch"));
      return Number(result);
    });
  }

  /** Starts a command of the engine or the host, and drops one that was not ended. */
  batchBegin(batch: Handle<"batch">, command: string): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_begin", e.pointer(batch, "batch"), e.lendText(command, "command"));
    });
  }

  /**
   * Adds the command to the batch. If the calls since thorp_batch_begin made no sense, it says so
   * and adds nothing. Names and ranges are checked when the command runs.
   */
  batchEnd(batch: Handle<"batch">): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_batch_end", e.pointer(batch, "batch"), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /** A whole number, or an entity's id. In this call and the rest, `key` is NULL inside a list. */
  batchInteger(batch: Handle<"batch">, key: string | null, value: number): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_integer", e.pointer(batch, "batch"), key === null ? 0 : e.lendText(key, "key"), BigInt(check.integer(value, "value", -9007199254740991, 9007199254740991)));
    });
  }

  /** A number that may have a fraction. `key` is NULL inside a list. */
  batchDecimal(batch: Handle<"batch">, key: string | null, millionths: number): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_decimal", e.pointer(batch, "batch"), key === null ? 0 : e.lendText(key, "key"), BigInt(check.integer(millionths, "millionths", -9007199254740991, 9007199254740991)));
    });
  }

  /** `key` is NULL inside a list. */
  batchBool(batch: Handle<"batch">, key: string | null, value: boolean): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_bool", e.pointer(batch, "batch"), key === null ? 0 : e.lendText(key, "key"), Number(check.bool(value, "value")));
    });
  }

  /** A name, a label, one of the engine's words or any text. `key` is NULL inside a list. */
  batchText(batch: Handle<"batch">, key: string | null, text: string): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_text", e.pointer(batch, "batch"), key === null ? 0 : e.lendText(key, "key"), e.lendText(text, "text"));
    });
  }

  /** A cell or a size. `key` is NULL inside a list. */
  batchCell(batch: Handle<"batch">, key: string | null, cell: Cell): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_cell", e.pointer(batch, "batch"), key === null ? 0 : e.lendText(key, "key"), writeCell(e, cell));
    });
  }

  /** `key` is NULL inside a list. */
  batchRect(batch: Handle<"batch">, key: string | null, rect: Rect): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_rect", e.pointer(batch, "batch"), key === null ? 0 : e.lendText(key, "key"), writeRect(e, rect));
    });
  }

  /** For the "payload" of a host's command. `key` is NULL inside a list. */
  batchBytes(batch: Handle<"batch">, key: string | null, bytes: Document): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_bytes", e.pointer(batch, "batch"), key === null ? 0 : e.lendText(key, "key"), ...e.lend(bytes));
    });
  }

  /** The values up to thorp_batch_close form a list. `key` is NULL inside a list. */
  batchOpenList(batch: Handle<"batch">, key: string | null): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_open_list", e.pointer(batch, "batch"), key === null ? 0 : e.lendText(key, "key"));
    });
  }

  /** Likewise for a map, whose keys are names, as in "stock". `key` is NULL inside a list. */
  batchOpenMap(batch: Handle<"batch">, key: string | null): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_open_map", e.pointer(batch, "batch"), key === null ? 0 : e.lendText(key, "key"));
    });
  }

  batchClose(batch: Handle<"batch">): void {
    const { e } = this;
    e.scope(() => {
      e.call("thorp_batch_close", e.pointer(batch, "batch"));
    });
  }

  /**
   * Gives each command in turn, as thorp_world_command would. One that is refused does not stop the
   * rest; the result and message are those of the first. A run of `paint` and `place` shares one
   * rebuilding of the paths. The batch keeps its commands.
   */
  worldRunBatch(world: Handle<"world">, batch: Handle<"batch">): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_world_run_batch", e.pointer(world, "world"), e.pointer(batch, "batch"), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /** False when `index`, counted from 0, is past the last command. `size` is sizeof *out. */
  batchDescribe(batch: Handle<"batch">, index: number): BatchEntry | null {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(16);
      const result = e.call("thorp_batch_describe", e.pointer(batch, "batch"), check.integer(index, "index", -2147483648, 2147483647), out, 16);
      return result ? readBatchEntry(e, out) : null;
    });
  }

  /** The `type` of events with this code, which lives for ever; NULL for any other number. */
  eventType(code: number): string | null {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_event_type", check.integer(code, "code", -2147483648, 2147483647));
      return e.text(Number(result));
    });
  }

  /**
   * The zones' cells within `area`. Areas overlap other zones, so a cell can come more than once.
   * Returns how many there are and writes the first `capacity`.
   */
  worldZoneCells(world: Handle<"world">, area: Rect): ZoneCell[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_zone_cells", 32, (out, room) => e.call("thorp_world_zone_cells", e.pointer(world, "world"), writeRect(e, area), out, room, 32));
      return Array.from({ length }, (_, i) => { const each = at + i * 32; return readZoneCell(e, each); });
    });
  }

  /**
   * All that a creature, building or pile holds, plain units too, by item. Returns how many lots
   * there are and writes the first `capacity`.
   */
  worldLots(world: Handle<"world">, holder: number): Lot[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_lots", 40, (out, room) => e.call("thorp_world_lots", e.pointer(world, "world"), BigInt(check.integer(holder, "holder", 0, 9007199254740991)), out, room, 40));
      return Array.from({ length }, (_, i) => { const each = at + i * 40; return readLot(e, each); });
    });
  }

  worldTown(world: Handle<"world">): Town {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(44);
      e.call("thorp_world_town", e.pointer(world, "world"), out, 44);
      return readTown(e, out);
    });
  }

  /** False if the entity is gone. */
  worldEntity(world: Handle<"world">, id: number): Entity | null {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(248);
      const result = e.call("thorp_world_entity", e.pointer(world, "world"), BigInt(check.integer(id, "id", 0, 9007199254740991)), out, 248);
      return result ? readEntity(e, out) : null;
    });
  }

  /** The entity of `kind` that follows `after` (0 for the first), or 0 at the end. */
  worldNext(world: Handle<"world">, kind: number, after: number): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_next", e.pointer(world, "world"), check.integer(kind, "kind", -2147483648, 2147483647), BigInt(check.integer(after, "after", 0, 9007199254740991)));
      return Number(result);
    });
  }

  /**
   * Everything to draw in `area`: creatures, buildings, piles and plants, in no promised order. It
   * costs in proportion to the area. Returns how many there are and writes the first `capacity`.
   */
  worldView(world: Handle<"world">, area: Rect): Entity[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_view", 248, (out, room) => e.call("thorp_world_view", e.pointer(world, "world"), writeRect(e, area), out, room, 248));
      return Array.from({ length }, (_, i) => { const each = at + i * 248; return readEntity(e, each); });
    });
  }

  /**
   * The same for the jobs there that `clear`, `build_road` or `post_job` gave, or that clear a
   * site.
   */
  worldOrders(world: Handle<"world">, area: Rect): Entity[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_orders", 248, (out, room) => e.call("thorp_world_orders", e.pointer(world, "world"), writeRect(e, area), out, room, 248));
      return Array.from({ length }, (_, i) => { const each = at + i * 248; return readEntity(e, each); });
    });
  }

  /**
   * Every creature, in the order of thorp_world_next, for a fraction of the cost of a view. Returns
   * how many there are and writes the first `capacity`.
   */
  worldPoses(world: Handle<"world">): Pose[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_poses", 48, (out, room) => e.call("thorp_world_poses", e.pointer(world, "world"), out, room, 48));
      return Array.from({ length }, (_, i) => { const each = at + i * 48; return readPose(e, each); });
    });
  }

  /** A creature's name, or "" if it has none. Works like snprintf. */
  worldName(world: Handle<"world">, creature: number): string {
    const { e } = this;
    return e.scope(() => {
      const [at] = e.fill("thorp_world_name", 1, (buffer, room) => e.call("thorp_world_name", e.pointer(world, "world"), BigInt(check.integer(creature, "creature", 0, 9007199254740991)), buffer, room));
      return e.text(at) ?? "";
    });
  }

  /**
   * The cells that a walker has yet to enter, up to 256; a longer way is planned in parts. Returns
   * how many there are and writes the first `capacity`.
   */
  worldRoute(world: Handle<"world">, creature: number): Cell[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_route", 8, (out, room) => e.call("thorp_world_route", e.pointer(world, "world"), BigInt(check.integer(creature, "creature", 0, 9007199254740991)), out, room));
      return Array.from({ length }, (_, i) => { const each = at + i * 8; return readCell(e, each); });
    });
  }

  /** In "terrain"; 0 off the map. */
  worldTerrain(world: Handle<"world">, at: Cell): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_terrain", e.pointer(world, "world"), writeCell(e, at));
      return Number(result);
    });
  }

  /**
   * The same for all of `area`, a byte a cell and row by row. Returns how many cells it has, and
   * writes nothing unless `capacity` holds them all.
   */
  worldCopyTerrain(world: Handle<"world">, area: Rect): Uint8Array {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_copy_terrain", 1, (out, room) => e.call("thorp_world_copy_terrain", e.pointer(world, "world"), writeRect(e, area), out, room));
      return e.bytes(at, length).slice();
    });
  }

  worldBuildingAt(world: Handle<"world">, at: Cell): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_building_at", e.pointer(world, "world"), writeCell(e, at));
      return Number(result);
    });
  }

  /** Whether someone could walk from one cell to the other. */
  worldConnected(world: Handle<"world">, from: Cell, to: Cell): boolean {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_connected", e.pointer(world, "world"), writeCell(e, from), writeCell(e, to));
      return result !== 0;
    });
  }

  /** The line of sight of hunters: whether one could walk straight there, past nothing that blocks. */
  worldLineIsOpen(world: Handle<"world">, from: Cell, to: Cell): boolean {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_line_is_open", e.pointer(world, "world"), writeCell(e, from), writeCell(e, to));
      return result !== 0;
    });
  }

  /**
   * A number from 0 to `bound` - 1 that depends only on the seed, the tick and the other arguments,
   * so callbacks may use it. Count `draw` up for more in one tick. 0 if `bound` is below 1.
   */
  worldRandom(world: Handle<"world">, id: number, purpose: string, draw: number, bound: number): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_random", e.pointer(world, "world"), BigInt(check.integer(id, "id", 0, 9007199254740991)), e.lendText(purpose, "purpose"), check.integer(draw, "draw", -2147483648, 2147483647), check.integer(bound, "bound", -2147483648, 2147483647));
      return Number(result);
    });
  }

  /** In the next five, 0 for the entity means the whole town. A tag counts all items that have it. */
  worldStock(world: Handle<"world">, holder: number, item: number): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_stock", e.pointer(world, "world"), BigInt(check.integer(holder, "holder", 0, 9007199254740991)), check.integer(item, "item", -2147483648, 2147483647));
      return Number(result);
    });
  }

  worldAttribute(world: Handle<"world">, id: number, attribute: number): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_attribute", e.pointer(world, "world"), BigInt(check.integer(id, "id", 0, 9007199254740991)), check.integer(attribute, "attribute", -2147483648, 2147483647));
      return Number(result);
    });
  }

  worldStatus(world: Handle<"world">, id: number, status: number): boolean {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_status", e.pointer(world, "world"), BigInt(check.integer(id, "id", 0, 9007199254740991)), check.integer(status, "status", -2147483648, 2147483647));
      return result !== 0;
    });
  }

  /** The ticks until the status runs out, THORP_FOREVER, or 0 if it does not hold. */
  worldStatusLeft(world: Handle<"world">, id: number, status: number): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_status_left", e.pointer(world, "world"), BigInt(check.integer(id, "id", 0, 9007199254740991)), check.integer(status, "status", -2147483648, 2147483647));
      return Number(result);
    });
  }

  /**
   * The items that it holds, expects or wants, by number. Returns how many there are and writes the
   * first `capacity`.
   */
  worldInventory(world: Handle<"world">, holder: number): Holding[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_inventory", 24, (out, room) => e.call("thorp_world_inventory", e.pointer(world, "world"), BigInt(check.integer(holder, "holder", 0, 9007199254740991)), out, room, 24));
      return Array.from({ length }, (_, i) => { const each = at + i * 24; return readHolding(e, each); });
    });
  }

  /** In thousandths of a point, from 0 to 100,000; -1 if the creature lacks the need. */
  worldNeed(world: Handle<"world">, creature: number, need: number): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_need", e.pointer(world, "world"), BigInt(check.integer(creature, "creature", 0, 9007199254740991)), check.integer(need, "need", -2147483648, 2147483647));
      return Number(result);
    });
  }

  /** False if the job is gone. */
  worldJob(world: Handle<"world">, job: number): Job | null {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(64);
      const result = e.call("thorp_world_job", e.pointer(world, "world"), BigInt(check.integer(job, "job", 0, 9007199254740991)), out, 64);
      return result ? readJob(e, out) : null;
    });
  }

  /** Those who have taken a job on. Returns how many there are and writes the first `capacity`. */
  worldWorkers(world: Handle<"world">, job: number): number[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_workers", 8, (out, room) => e.call("thorp_world_workers", e.pointer(world, "world"), BigInt(check.integer(job, "job", 0, 9007199254740991)), out, room));
      return Array.from({ length }, (_, i) => { const each = at + i * 8; return Number(e.view.getBigUint64(each, true)); });
    });
  }

  /** The job that a creature has taken on, or 0. */
  worldJobOf(world: Handle<"world">, creature: number): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_job_of", e.pointer(world, "world"), BigInt(check.integer(creature, "creature", 0, 9007199254740991)));
      return Number(result);
    });
  }

  /**
   * What a creature holds in a slot, such as "source", "target" or one that content names. False if
   * that is empty.
   */
  worldSlot(world: Handle<"world">, creature: number, slot: string): Claim | null {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(32);
      const result = e.call("thorp_world_slot", e.pointer(world, "world"), BigInt(check.integer(creature, "creature", 0, 9007199254740991)), e.lendText(slot, "slot"), out, 32);
      return result ? readClaim(e, out) : null;
    });
  }

  /**
   * The town's summary as one JSON object: what `thorp run --json` prints. It visits every
   * creature.
   */
  worldSummary(world: Handle<"world">): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_summary", e.pointer(world, "world"), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /** The members of the summary that cost the same in a town of any size, for a game to ask often. */
  worldOverview(world: Handle<"world">): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_overview", e.pointer(world, "world"), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /** The summary's other totals, except the digest. It visits every creature. */
  worldSurvey(world: Handle<"world">): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_survey", e.pointer(world, "world"), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /** The survey's counts of people by age and of households, for a fraction of its cost. */
  worldCensus(world: Handle<"world">): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_census", e.pointer(world, "world"), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /**
   * The summary's "creatures", "buildings" and "jobs", with only what has this label in them. With
   * NULL they hold every label, and of each only its "id".
   */
  worldLabelled(world: Handle<"world">, label: string | null): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_labelled", e.pointer(world, "world"), label === null ? 0 : e.lendText(label, "label"), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /** What the summary would say of one live entity: its facts, without the cost of explaining them. */
  worldDescribe(world: Handle<"world">, id: number): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_describe", e.pointer(world, "world"), BigInt(check.integer(id, "id", 0, 9007199254740991)), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /**
   * One JSON object. "events" each have "tick", "year", "month", "type", "name", "text", "count",
   * "subject" and "at". By name, "statistics" have a value for each of "sample_ticks"; "warnings"
   * have "raised", "text", a date and "hours_left"; "achievements" have "earned", "aim", "text" and
   * a date or "reason"; and "incidents" have "stage" and "hours_left". "locked" has "buildings" and
   * "jobs", each with its "reason". "ending" is null, or has a "kind" and a date.
   */
  worldChronicle(world: Handle<"world">): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_chronicle", e.pointer(world, "world"), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /**
   * The summary without its labelled entities, and with the work counted and the time per phase
   * since the world was created or loaded, as one JSON object.
   */
  worldReport(world: Handle<"world">): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_report", e.pointer(world, "world"), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /** Why a creature, building or job is as it is, or why a creature died, as one JSON object. */
  worldExplain(world: Handle<"world">, id: number): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_explain", e.pointer(world, "world"), BigInt(check.integer(id, "id", 0, 9007199254740991)), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /**
   * Puts a claim into one of the creature's eight slots, where later actions find it, in place of
   * what was there. THORP_ERROR_REFUSED, with the slot left empty, if it cannot be promised. A NULL
   * `claim` only empties the slot. `size` is sizeof *claim.
   */
  actionClaim(call: Handle<"action_call">, slot: string, claim: Partial<Claim> | null): string | null {
    const { e } = this;
    return e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_action_claim", e.pointer(call, "action_call"), e.lendText(slot, "slot"), claim === null ? 0 : writeClaim(e, claim), 32, error);
      if (result === ERROR_REFUSED) { return readError(e, error).message; }
      if (result !== OK) { throw readError(e, error); }
      return null;
    });
  }

  /**
   * Sets off for `target`, or with 0 for the cell `to`, and stops `within` that many cells of it,
   * up to THORP_ACTION_MAX_RANGE. It takes a slot. Return its answer from the callback: `wake` is
   * then called on arrival, or `cancel` if the way is lost. THORP_ACTION_FAIL if there is no way.
   */
  actionWalk(call: Handle<"action_call">, target: number, to: Cell, within: number): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_action_walk", e.pointer(call, "action_call"), BigInt(check.integer(target, "target", 0, 9007199254740991)), writeCell(e, to), check.integer(within, "within", -2147483648, 2147483647));
      return Number(result);
    });
  }

  /** Writes {"do":NAME,"payload":HEX}, to give to a world or a session. Works like snprintf. */
  commandWrite(name: string, payload: Document): string {
    const { e } = this;
    return e.scope(() => {
      const [at] = e.fill("thorp_command_write", 1, (buffer, room) => e.call("thorp_command_write", e.lendText(name, "name"), ...e.lend(payload), buffer, room));
      return e.text(at) ?? "";
    });
  }

  /**
   * Named bytes that Thorp saves and digests without reading them. A size of 0 removes the chunk.
   * Names that start with "thorp." are reserved for Thorp's own libraries and programs.
   */
  worldSetChunk(world: Handle<"world">, name: string, bytes: Document): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_world_set_chunk", e.pointer(world, "world"), e.lendText(name, "name"), ...e.lend(bytes), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /** NULL if there is none. The bytes live until the chunk is set again. */
  worldChunk(world: Handle<"world">, name: string): Uint8Array | null {
    const { e } = this;
    return e.scope(() => {
      const size = e.borrow(8);
      const result = e.call("thorp_world_chunk", e.pointer(world, "world"), e.lendText(name, "name"), size);
      return result ? e.bytes(Number(result), e.view.getUint32(size, true)).slice() : null;
    });
  }

  /**
   * What is built or ordered in `area`, row by row, with a cell's floor first. Returns how many
   * there are and writes the first `capacity`.
   */
  worldStructures(world: Handle<"world">, area: Rect): Structure[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_structures", 56, (out, room) => e.call("thorp_world_structures", e.pointer(world, "world"), writeRect(e, area), out, room, 56));
      return Array.from({ length }, (_, i) => { const each = at + i * 56; return readStructure(e, each); });
    });
  }

  /** False if the cell is in no room. */
  worldRoomAt(world: Handle<"world">, at: Cell): Interior | null {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(48);
      const result = e.call("thorp_world_room_at", e.pointer(world, "world"), writeCell(e, at), out, 48);
      return result ? readInterior(e, out) : null;
    });
  }

  /**
   * The rooms that have a cell in `area`, in the order in which its rows meet them. Returns how
   * many there are and writes the first `capacity`; -1 if memory ran out.
   */
  worldRooms(world: Handle<"world">, area: Rect): Interior[] {
    const { e } = this;
    return e.scope(() => {
      const [at, length] = e.fill("thorp_world_rooms", 48, (out, room) => e.call("thorp_world_rooms", e.pointer(world, "world"), writeRect(e, area), out, room, 48));
      return Array.from({ length }, (_, i) => { const each = at + i * 48; return readInterior(e, each); });
    });
  }

  /** It rises whenever the same state and commands can lead to a different state. */
  simulationVersion(): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_simulation_version");
      return Number(result);
    });
  }

  /** Equal worlds have equal digests, on every machine, within one simulation version. */
  worldDigest(world: Handle<"world">): bigint {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_digest", e.pointer(world, "world"));
      return BigInt.asUintN(64, BigInt(result));
    });
  }

  /**
   * A digest of one slice of the world, which takes a few milliseconds however large that is.
   * Successive values of `turn` go round the slices, and a small world is a single slice.
   */
  worldDigestSlice(world: Handle<"world">, turn: number | bigint): bigint {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_digest_slice", e.pointer(world, "world"), check.wide(turn, "turn"));
      return BigInt.asUintN(64, BigInt(result));
    });
  }

  /**
   * Tells a town from all others, through every save, load, reload and room. It is in no digest.
   * Unless its def gave one, it comes from the founding state, so towns founded alike share it.
   */
  worldIdentity(world: Handle<"world">): bigint {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_world_identity", e.pointer(world, "world"));
      return BigInt.asUintN(64, BigInt(result));
    });
  }

  worldSave(world: Handle<"world">): Uint8Array {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_save", e.pointer(world, "world"), out, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeBytes(out);
    });
  }

  /** Adds the content that a save carries to unfinished rules, so that it opens with no mod folder. */
  rulesAddSave(rules: Handle<"rules">, save: Document): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_rules_add_save", e.pointer(rules, "rules"), ...e.lend(save), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /**
   * Continues a saved world under def->rules. Its seed, scenario and identity are not used. Under
   * other content than the save's, things are matched by name and by mods' rename tables. If
   * anything would be dropped, the result is THORP_ERROR_CONTENT and the message lists it.
   */
  worldLoad(def: Partial<WorldDef>, save: Document): Handle<"world"> {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(8);
      const error = e.borrow(512);
      const result = e.call("thorp_world_load", writeWorldDef(e, def), ...e.lend(save), out, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeHandle(out, "world");
    });
  }

  /**
   * The same, but it goes ahead, and `dropped` receives a line for each name that it had to drop,
   * and for each of the save's mods that the rules lack. Entities of a lost type are removed; lost
   * terrain becomes the first of the new content.
   */
  worldLoadDropping(def: Partial<WorldDef>, save: Document): [Handle<"world">, Uint8Array] {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(8);
      const dropped = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_load_dropping", writeWorldDef(e, def), ...e.lend(save), out, dropped, error);
      if (result !== OK) { throw readError(e, error); }
      return [e.takeHandle(out, "world"), e.takeBytes(dropped)];
    });
  }

  /**
   * A copy of a running world under other rules, as a save and a load would give. `world` is left
   * as it was, so after a failure the game can go on with it.
   */
  worldReload(world: Handle<"world">, rules: Handle<"rules">): Handle<"world"> {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(8);
      const error = e.borrow(512);
      const result = e.call("thorp_world_reload", e.pointer(world, "world"), e.pointer(rules, "rules"), out, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeHandle(out, "world");
    });
  }

  /**
   * These read a save without rules. `allocator` may be NULL. Which town it holds, and how far on.
   * `out_size` is sizeof *out.
   */
  saveDescribe(save: Document): SaveFacts {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(24);
      const error = e.borrow(512);
      const result = e.call("thorp_save_describe", 0, ...e.lend(save), out, 24, error);
      if (result !== OK) { throw readError(e, error); }
      return readSaveFacts(e, out);
    });
  }

  /** A copy of one of the host's chunks, or THORP_ERROR_NOT_FOUND. */
  saveChunk(save: Document, name: string): Uint8Array {
    const { e } = this;
    return e.scope(() => {
      const out = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_save_chunk", 0, ...e.lend(save), e.lendText(name, "name"), out, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeBytes(out);
    });
  }

  /** All that the save holds, as one JSON object with a line per entity. Zeroes are left out. */
  saveDump(save: Document): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_save_dump", 0, ...e.lend(save), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /** A line for each of the first `max_lines` differences; none for equal saves. */
  saveDiff(a: Document, b: Document, maxLines: number): Uint8Array {
    const { e } = this;
    return e.scope(() => {
      const lines = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_save_diff", 0, ...e.lend(a), ...e.lend(b), check.integer(maxLines, "maxLines", -2147483648, 2147483647), lines, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeBytes(lines);
    });
  }

  /**
   * Checks conservation of goods, claims, wake-ups, liveness, and every index against a fresh
   * rebuild. THORP_ERROR_CHECK names the first fault. It costs about a save and a load.
   */
  worldAudit(world: Handle<"world">): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_world_audit", e.pointer(world, "world"), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /** THORP_OK for equal worlds; THORP_ERROR_CHECK names the first entity and field that differ. */
  worldCompare(a: Handle<"world">, b: Handle<"world">): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_world_compare", e.pointer(a, "world"), e.pointer(b, "world"), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  /**
   * Says a "because" to a player, in whole sentences and with display names. A language translates
   * it under the key "reason.CODE", with blanks such as {item}. `def` may be NULL.
   */
  reasonSay(world: Handle<"world">, because: Document | null, def: Partial<TellingDef> | null): Uint8Array {
    const { e } = this;
    return e.scope(() => {
      const sentences = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_reason_say", e.pointer(world, "world"), because === null ? 0 : e.lendJson(because, "because"), def === null ? 0 : writeTellingDef(e, def), sentences, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeBytes(sentences);
    });
  }

  /**
   * Every reason, as a JSON array. Each has its "code", its "arguments" (a "name", a "type" and,
   * for a name of content, its "section"), the "english" of reports and the "plain" English of
   * players. `allocator` may be NULL.
   */
  reasonCatalogue(): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_reason_catalogue", 0, json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /**
   * Why a command would be refused now, as a JSON object with "reason" and "because". The object is
   * empty if the command would run.
   */
  worldExplainCommand(world: Handle<"world">, command: string): Json {
    const { e } = this;
    return e.scope(() => {
      const json = e.borrow(16);
      const error = e.borrow(512);
      const result = e.call("thorp_world_explain_command", e.pointer(world, "world"), e.lendText(command, "command"), json, error);
      if (result !== OK) { throw readError(e, error); }
      return e.takeJson(json);
    });
  }

  /** The tick of its first turn after this tick. */
  stewardNextTurn(world: Handle<"world">): number {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_steward_next_turn", e.pointer(world, "world"));
      return Number(result);
    });
  }

  /**
   * A mark in the world, and so in its saves and digest, that tells programs to let the steward
   * play.
   */
  stewardAppoint(world: Handle<"world">, appointed: boolean): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_steward_appoint", e.pointer(world, "world"), Number(check.bool(appointed, "appointed")), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

  stewardIsAppointed(world: Handle<"world">): boolean {
    const { e } = this;
    return e.scope(() => {
      const result = e.call("thorp_steward_is_appointed", e.pointer(world, "world"));
      return result !== 0;
    });
  }

  /**
   * THORP_ERROR_CONTENT describes the first name in the plan that nothing defines, as
   * `file:line:column: warning: text`. The steward still plays the rest of it.
   */
  stewardCheck(rules: Handle<"rules">): void {
    const { e } = this;
    e.scope(() => {
      const error = e.borrow(512);
      const result = e.call("thorp_steward_check", e.pointer(rules, "rules"), error);
      if (result !== OK) { throw readError(e, error); }
    });
  }

}
