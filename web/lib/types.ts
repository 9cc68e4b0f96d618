// The plain data that goes into and comes out of the engine.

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

/** x grows eastward and y southward. */
export interface Cell {
  x: number;
  y: number;
}

export interface Rect extends Cell {
  width: number;
  height: number;
}

export interface Town {
  width: number;
  height: number;
  /** These four count from 0, and the day within the year. */
  year: number;
  month: number;
  day: number;
  hour: number;
  ticksPerHour: number;
  ticksPerDay: number;
  ticksPerYear: number;
  population: number;
}

export type EntityKind = "creature" | "building" | "pile" | "job" | "plant";

/** Members that do not apply to an entity's kind are 0 or null. */
export interface Entity {
  id: Id;
  kind: EntityKind;
  /** Its name in the content, such as "citizen" or "barn". */
  type: string | null;
  area: Rect;
  /** 0 is north, 2 east, 4 south and 6 west. */
  facing: number;
  faction: number;
  hostValue: bigint;
  /** The cell that a creature is stepping into, and how far the step has come, from 0 to 1. */
  next: Cell;
  stride: number;
  stage: string | null;
  profession: string | null;
  goal: string | null;
  tool: string | null;
  /** The first item that a creature carries or a pile holds. */
  load: string | null;
  animation: string | null;
  home: Id;
  workplace: Id;
  inside: Id;
  entrance: Cell;
  state: "site" | "built" | "demolishing" | null;
  paused: boolean;
  residents: number;
  workers: number;
  /** Of a site's work or a plant's growth, from 0 to 1. */
  progress: number;
}

export interface WorldEvent {
  tick: number;
  /** Such as "death" or "built". */
  type: string;
  name: string | null;
  action: string | null;
  detail: string | null;
  subject: Id;
  other: Id;
  at: Cell;
  player: number;
  /** For a "request" event, the number to answer. */
  sequence: number;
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
