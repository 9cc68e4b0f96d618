// The plain data that goes into and comes out of the engine.
import type * as raw from "./generated/raw.js";

export type { Holding, Town } from "./generated/raw.js";

/** Floors count down from the surface, which is 0 and the default. The engine always gives one. */
export type Cell = Changed<raw.Cell, { floor?: number }>;
export type Rect = Changed<raw.Rect, { floor?: number }>;

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** Text, the bytes of a file in UTF-8 or UTF-16, or an object to be written as JSON. */
export type Document = string | Uint8Array | object;

export interface Mod {
  name: string;
  /** By path. They apply in sorted order, as the files of a folder do. */
  files: Record<string, Document>;
}

export interface Diagnostic {
  file: string;
  /** Counted from 1. The column counts characters, not UTF-16 units. */
  line: number;
  column: number;
  severity: "error" | "warning";
  code: string;
  message: string;
}

/** Names an entity, and is not reused when it is gone. */
export type Id = number;

/** A cell, or its x, y and floor. */
export type Place = Cell | readonly [x: number, y: number, floor?: number];
/** A rectangle, or its x, y, width, height and floor. */
export type Area =
  Rect | readonly [x: number, y: number, width: number, height: number, floor?: number];

export type EntityKind = "creature" | "building" | "pile" | "job" | "plant";

/** A struct of the engine, with some members in another form. */
type Changed<Struct, Members> = Omit<Struct, keyof Members> & Members;

/** Members that do not apply to an entity's kind are 0, false or null. */
export type Entity = Changed<
  raw.Entity,
  {
    kind: EntityKind;
    /** Its place in cells, with the fraction of a step. */
    x: number;
    y: number;
    floor: number;
    /** Its name in the content, such as "citizen" or "barn". */
    type: string | null;
    /** How far a creature's step into `next` has come, from 0 to 1. */
    stride: number;
    stage: string | null;
    profession: string | null;
    goal: string | null;
    tool: string | null;
    /** The first item that a creature carries or a pile holds. */
    load: string | null;
    job: string | null;
    choice: string | null;
    state: "site" | "built" | "demolishing" | null;
    /** Of a site's work or a plant's growth, from 0 to 1. */
    progress: number;
    paused: boolean;
    female: boolean;
    prioritised: boolean;
    regrowing: boolean;
    steered: boolean;
    /** From 0 to 1, for a creature that has a body. */
    health: number;
    drafted: boolean;
    downed: boolean;
    hostile: boolean;
  }
>;

/** What it takes to draw a creature. The members are those of Entity. */
export type Pose = Changed<
  raw.Pose,
  { x: number; y: number; floor: number; type: string; animation: string | null; indoors: boolean }
>;

export type Job = Changed<
  raw.Job,
  { type: string; goods: string | null; profession: string | null }
>;

/** A floor, wall, door or piece of furniture in one cell. */
export type Structure = Changed<
  raw.Structure,
  {
    type: string;
    layer: "floor" | "wall" | "door" | "furniture";
    state: Entity["state"];
    item: string | null;
    material: string | null;
  }
>;

/** A space that walls, doors and rock enclose. */
export type Room = Changed<raw.Interior, { role: string | null }>;

export type ZoneCell = Changed<raw.ZoneCell, { purpose: "stockpile" | "growing" | "area" }>;

/** Units of one item that are alike. `wear` is from 0 to 1. */
export type Lot = Changed<
  raw.Lot,
  { item: string; material: string | null; liquid: string | null }
>;

/** What is promised to a creature's running goal. */
export interface Claim {
  type: "goods" | "room" | "place" | "job" | "sole" | "target" | "point";
  target?: Id;
  item?: string | null;
  facility?: string | null;
  amount?: number;
  at?: Place;
}

/** `type` is such as "death" or "built". For a "request", `sequence` is the number to answer. */
export type WorldEvent = Changed<raw.Event, { type: string }>;

export interface Telling {
  /** Such as "pt-BR"; English by default. */
  language?: string;
  about?: "it" | "him" | "her";
}

export interface Command {
  do: string;
  [key: string]: unknown;
}

export interface WorldOptions {
  /** 1 by default. */
  seed?: number | bigint;
  /** The map and what stands on it; by default the content's own start. */
  scenario?: Document;
  /** Your own map, as rows of terrain. */
  terrain?: readonly (readonly string[])[];
  /** A random number, to tell two towns of one seed apart. */
  identity?: number | bigint;
  /** Lets the steward play the town. A save remembers it. */
  steward?: boolean;
}

/** A failure that the engine reported. `code` is the thorp_result of thorp/base.h. */
export class ThorpError extends Error {
  override readonly name = "ThorpError";

  constructor(
    message: string,
    readonly code: number,
    /** All that is wrong, if the content is at fault. */
    readonly diagnostics: readonly Diagnostic[] = [],
  ) {
    super(message);
  }
}
