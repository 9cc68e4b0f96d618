// The engine folds a cell's floor into its y. Programs see the two apart.
import * as check from "./check.js";
import { FLOOR_ROWS, MAX_FLOORS } from "./generated/constants.js";

const HALF = FLOOR_ROWS / 2;

export const floorOf = (y: number): number => Math.floor((y + HALF) / FLOOR_ROWS);
export const rowOf = (y: number): number => y - floorOf(y) * FLOOR_ROWS;

export function folded(row: number, floor = 0): number {
  const above = check.integer(floor, "floor", 0, MAX_FLOORS - 1) * FLOOR_ROWS;
  return above + check.integer(row, "y", -HALF, HALF - 1);
}
