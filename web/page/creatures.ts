// Draws people and animals, with the origin at their feet.
import type { Cell, Entity } from "../lib/index.js";
import {
  box,
  type Brush,
  goodsColour,
  lookOf,
  type Looks,
  oval,
  pick,
  polygon,
  SHADOW,
  TIMBER,
} from "./paint.js";

const FURS: Looks<string> = [
  [/deer|elk|horse/, "#b07c48"],
  [/wolf|dog/, "#6c7078"],
  [/sheep|goat/, "#f2eee2"],
  [/cow|pig|boar|bear/, "#6f5038"],
];
// No green, which would vanish in the grass.
const CLOTHES = [
  "#d1453b",
  "#e8913a",
  "#f0d054",
  "#3f7fd0",
  "#8c5cc4",
  "#e07fa8",
  "#f3ead6",
  "#48b8c4",
] as const;

export function positionOf({ area, next, stride }: Entity): Cell {
  return {
    x: area.x + 0.5 + (next.x - area.x) * stride,
    y: area.y + 0.8 + (next.y - area.y) * stride,
  };
}

function drawAnimal(brush: Brush, fur: string, swing: number): void {
  box(brush, fur, -0.34 + swing, -0.34, 0.1, 0.34);
  box(brush, fur, 0.2 - swing, -0.34, 0.1, 0.34);
  oval(brush, fur, 0, -0.44, 0.44, 0.22);
  oval(brush, fur, 0.46, -0.7, 0.2, 0.14);
  polygon(brush, fur, [0.2, -0.5], [0.3, -1], [0.5, -0.6]);
  oval(brush, "#ffffffaa", -0.42, -0.54, 0.07);
}

function drawPerson(brush: Brush, person: Entity, swing: number, tick: number): void {
  box(brush, "#453729", -0.17 + swing, -0.32, 0.14, 0.32, 0.05);
  box(brush, "#453729", 0.03 - swing, -0.32, 0.14, 0.32, 0.05);
  box(brush, "#2c2419", -0.29, -0.9, 0.58, 0.66, 0.2);
  box(brush, pick(CLOTHES, person.profession ?? person.type ?? ""), -0.24, -0.85, 0.48, 0.56, 0.17);
  oval(brush, pick(["#3b2a1e", "#7a4a24", "#d8b25c", "#9c3f1e"], person.id), -0.02, -1.09, 0.25);
  oval(brush, pick(["#f4cfa4", "#dca878", "#a9744c"], -person.id), 0.04, -1.02, 0.2);
  if (person.load) {
    box(brush, goodsColour(person.load), 0.08, -0.74, 0.42, 0.36, 0.1);
  } else if (person.tool ?? /chop|hammer|pick/.test(person.animation ?? "")) {
    brush.translate(0.2, -0.55);
    brush.rotate(0.7 + 0.6 * Math.sin(tick / 14));
    box(brush, TIMBER, -0.04, -0.55, 0.08, 0.55);
    box(brush, "#c9ced4", -0.08, -0.6, 0.28, 0.15);
  }
}

export function drawCreature(brush: Brush, creature: Entity, tick: number): void {
  const size = /child|baby|young/.test(creature.stage ?? "") ? 0.8 : 1.15;
  const swing = 0.12 * Math.sin(creature.stride * 2 * Math.PI);
  brush.scale(creature.facing > 4 ? -size : size, size);
  oval(brush, SHADOW, 0, 0, 0.38, 0.13);
  const fur = lookOf(FURS, creature.type);
  if (fur) {
    drawAnimal(brush, fur, swing);
    return;
  }
  if (creature.animation === "sleep") {
    brush.transform(0, -1, 1, 0, 0.6, -0.2);
  }
  drawPerson(brush, creature, swing, tick);
}
