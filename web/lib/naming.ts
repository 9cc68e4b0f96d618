// The engine's structs as a program sees them: names for numbers, and booleans for flags.
import type { Content } from "./content.js";
import * as constants from "./generated/constants.js";
import type * as raw from "./generated/raw.js";
import type { Area, Cell, Claim, Entity, EntityKind, Job, Place, Pose, Rect } from "./types.js";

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
const KIND_NAMES = Object.keys(KINDS) as EntityKind[];
const CLAIM_NAMES = Object.keys(CLAIM_TYPES) as Claim["type"][];
const STRIDES = 256;

const isList = (place: Place | Area): place is Exclude<Place | Area, Cell> => Array.isArray(place);

export function cellOf(place: Place): Cell {
  return isList(place) ? { x: place[0], y: place[1] } : place;
}

export function rectOf(area: Area): Rect {
  return isList(area) ? { x: area[0], y: area[1], width: area[2], height: area[3] } : area;
}

function between(from: Cell, to: Cell, stride: number): Cell {
  const share = stride / STRIDES;
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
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
