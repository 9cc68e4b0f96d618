// The engine's structs as a program sees them: names for numbers, and booleans for flags.
import * as check from "./check.js";
import type { Content } from "./content.js";
import * as constants from "./generated/constants.js";
import type * as raw from "./generated/raw.js";
import type {
  Area,
  Claim,
  Entity,
  EntityKind,
  Job,
  Lot,
  Place,
  Pose,
  Room,
  Structure,
  ZoneCell,
} from "./types.js";

export const KINDS: Record<EntityKind, { number: number; section: string }> = {
  creature: { number: constants.CREATURE, section: "kinds" },
  building: { number: constants.BUILDING, section: "buildings" },
  pile: { number: constants.PILE, section: "items" },
  job: { number: constants.JOB, section: "jobs" },
  plant: { number: constants.PLANT, section: "plants" },
};
const STATES: Record<number, Entity["state"]> = {
  [constants.SITE]: "site",
  [constants.BUILT]: "built",
  [constants.DEMOLISHING]: "demolishing",
};
export const CLAIM_TYPES: Record<Claim["type"], number> = {
  goods: constants.CLAIM_GOODS,
  room: constants.CLAIM_ROOM,
  place: constants.CLAIM_PLACE,
  job: constants.CLAIM_JOB,
  sole: constants.CLAIM_SOLE,
  target: constants.CLAIM_TARGET,
  point: constants.CLAIM_POINT,
};
const LAYERS = ["floor", "wall", "door", "furniture"] as const;
const PURPOSES = ["stockpile", "growing", "area"] as const;
const KIND_NAMES = Object.keys(KINDS) as EntityKind[];
const CLAIM_NAMES = Object.keys(CLAIM_TYPES) as Claim["type"][];
const STRIDES = 256;

const isList = (place: Place | Area): place is Extract<Place | Area, readonly unknown[]> =>
  Array.isArray(check.object(place, "a cell or rectangle"));

export function cellOf(place: Place): raw.Cell {
  const [x, y, floor = 0] = isList(place) ? place : [place.x, place.y, place.floor];
  return { x, y, floor };
}

export function rectOf(area: Area): raw.Rect {
  const [x, y, width, height, floor = 0] = isList(area)
    ? area
    : [area.x, area.y, area.width, area.height, area.floor];
  return { x, y, width, height, floor };
}

function between(from: raw.Cell, to: raw.Cell, stride: number): raw.Cell {
  const share = stride / STRIDES;
  return {
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    floor: from.floor,
  };
}

/** @internal */
export function entityOf(content: Content, e: raw.Entity): Entity {
  const number = content.raw.idKind(e.id);
  const kind = KIND_NAMES.find((name) => KINDS[name].number === number) ?? "pile";
  return {
    ...e,
    ...between(e.area, e.next, e.stride),
    kind,
    type: content.name(KINDS[kind].section, e.type),
    stride: e.stride / STRIDES,
    stage: content.name("stages", e.stage),
    profession: content.name("professions", e.profession),
    goal: content.name("goals", e.goal),
    tool: content.name("items", e.tool),
    load: content.name("items", e.load),
    job: content.name("jobs", e.job),
    choice: content.name("jobs", e.choice),
    state: kind === "building" ? (STATES[e.state] ?? null) : null,
    progress: e.progress / 1000,
    paused: e.paused !== 0,
    female: e.female !== 0,
    prioritised: e.prioritised !== 0,
    regrowing: e.regrowing !== 0,
    steered: e.steered !== 0,
    health: e.health / 1000,
    drafted: e.drafted !== 0,
    downed: e.downed !== 0,
    hostile: e.hostile !== 0,
  };
}

/** @internal */
export function poseOf(content: Content, pose: raw.Pose): Pose {
  return {
    ...pose,
    ...between(pose.at, pose.next, pose.stride),
    stride: pose.stride / STRIDES,
    type: content.name("kinds", pose.type) ?? "",
    animation: content.name("animations", pose.animation),
    indoors: pose.indoors !== 0,
  };
}

/** @internal */
export function jobOf(content: Content, job: raw.Job): Job {
  return {
    ...job,
    type: content.name("jobs", job.type) ?? "",
    goods: content.name("items", job.goods),
    profession: content.name("professions", job.profession),
  };
}

/** @internal */
export function claimOf(content: Content, claim: raw.Claim): Claim {
  return {
    ...claim,
    type: CLAIM_NAMES.find((name) => CLAIM_TYPES[name] === claim.type) ?? "target",
    item: content.name("items", claim.item),
    facility: content.name("facilities", claim.facility),
  };
}

/** @internal */
export function structureOf(content: Content, structure: raw.Structure): Structure {
  return {
    ...structure,
    type: content.name("structures", structure.type) ?? "",
    layer: LAYERS[structure.layer] ?? "furniture",
    state: STATES[structure.state] ?? null,
    item: content.name("items", structure.item),
    material: content.name("materials", structure.material),
  };
}

/** @internal */
export function roomOf(content: Content, room: raw.Interior): Room {
  return { ...room, role: content.name("room_roles", room.role) };
}

/** @internal */
export function zoneCellOf(cell: raw.ZoneCell): ZoneCell {
  return { ...cell, purpose: PURPOSES[cell.purpose] ?? "area" };
}

/** @internal */
export function lotOf(content: Content, lot: raw.Lot): Lot {
  return {
    ...lot,
    item: content.name("items", lot.item) ?? "",
    material: content.name("materials", lot.material),
    liquid: content.name("items", lot.liquid),
    wear: lot.wear / 1000,
  };
}
