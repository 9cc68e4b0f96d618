// The structs of thorp/query.h and thorp/world.h as objects. Members are read in the C order.
import type { Content } from "./content.js";
import type { Struct } from "./engine.js";
import type { Entity, EntityKind, Town, WorldEvent } from "./types.js";

export const ENTITY_SIZE = 144;
export const EVENT_SIZE = 56;
export const TOWN_SIZE = 40;

export const KINDS: Record<EntityKind, { number: number; section: string }> = {
  creature: { number: 3, section: "kinds" },
  building: { number: 4, section: "buildings" },
  pile: { number: 5, section: "items" },
  job: { number: 6, section: "jobs" },
  plant: { number: 7, section: "plants" },
};
const KIND_BY_NUMBER = new Map(
  Object.entries(KINDS).map(([kind, { number }]) => [number, kind as EntityKind]),
);
const STATES = ["site", "built", "demolishing"] as const;

export function readEntity(next: Struct, content: Content): Entity {
  const id = next.long();
  const kind = KIND_BY_NUMBER.get(content.engine.call("thorp_id_kind", id)) ?? "pile";
  const stateOf = (state: number) => (kind === "building" ? (STATES[state] ?? null) : null);
  return {
    id: Number(id),
    kind,
    type: content.name(KINDS[kind].section, next.int()),
    area: { x: next.int(), y: next.int(), width: next.int(), height: next.int() },
    facing: next.int(),
    faction: next.int(),
    hostValue: next.long(),
    next: next.cell(),
    stride: next.int() / 256,
    stage: content.name("stages", next.int()),
    profession: content.name("professions", next.int()),
    goal: content.name("goals", next.int()),
    tool: content.name("items", next.int()),
    load: content.name("items", next.int()),
    animation: next.text(),
    home: Number(next.long()),
    workplace: Number(next.long()),
    inside: Number(next.long()),
    entrance: next.cell(),
    state: stateOf(next.int()),
    paused: next.int() !== 0,
    residents: next.int(),
    workers: next.int(),
    progress: next.int() / 1000,
  };
}

export function readEvent(next: Struct): WorldEvent {
  return {
    tick: Number(next.long()),
    type: next.text() ?? "",
    name: next.text(),
    action: next.text(),
    detail: next.text(),
    subject: Number(next.long()),
    other: Number(next.long()),
    at: next.cell(),
    player: next.int(),
    sequence: next.int(),
  };
}

export function readTown(next: Struct): Town {
  return {
    width: next.int(),
    height: next.int(),
    year: next.int(),
    month: next.int(),
    day: next.int(),
    hour: next.int(),
    ticksPerHour: next.int(),
    ticksPerDay: next.int(),
    ticksPerYear: next.int(),
    population: next.int(),
  };
}
