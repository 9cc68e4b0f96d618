// Draws the terrain: one outline for each kind, traced again only when the map changes.
import type { Rect, Structure } from "../lib/index.js";
import { box, type Brush, colourOf, lookOf, type Looks, scatter, type Season } from "./paint.js";

interface Surface {
  fill: string;
  edge: string;
  frozen?: string;
}

const GRASS: Record<Season, string> = {
  spring: "#9cc46b",
  summer: "#8db95c",
  autumn: "#b7b562",
  winter: "#e3ebed",
};
const SURFACES: Looks<Surface> = [
  [/water|lake|river/, { fill: "#5fa8cc", edge: "#e2d6a2", frozen: "#a9cde0" }],
  [/ford|shallow/, { fill: "#93c6d2", edge: "#e2d6a2", frozen: "#c4dde8" }],
  [/stone_road|pave/, { fill: "#bdb8ac", edge: "#a09b8e" }],
  [/road|path|bridge/, { fill: "#d3b784", edge: "#bfae74" }],
  [/cave/, { fill: "#cdbd9f", edge: "#5d5a55" }],
  [/stairs|ramp|channel/, { fill: "#e0a64b", edge: "#5d5a55" }],
  [/vein|seam/, { fill: "#6b5750", edge: "#7a7a72" }],
  [/rock|mountain/, { fill: "#94938d", edge: "#7a7a72", frozen: "#bcc2c6" }],
  [/hill/, { fill: "#a8b06c", edge: "#99a962", frozen: "#d2dbdd" }],
];
const TUFT_SPACING = 3;

/** For each layer, its colour and how far it stays from the cell's edge. */
const PIECES: Record<Structure["layer"], [string, number]> = {
  floor: ["#d8cdb6", 0.02],
  wall: ["#4f463d", 0],
  door: ["#9a6234", 0.12],
  furniture: ["#b4532f", 0.22],
};

export type Piece = Pick<Structure, "at" | "layer" | "state">;

/** What is built cell by cell. What is only ordered is faint. */
export function drawPieces(brush: Brush, pieces: Piece[]): void {
  for (const { at, layer, state } of pieces) {
    const [colour, inset] = PIECES[layer];
    const side = 1 - 2 * inset;
    box(brush, state === "site" ? `${colour}55` : colour, at.x + inset, at.y + inset, side, side);
  }
}

export class Land {
  private cells: Uint8Array = new Uint8Array();
  private size = { width: 0, height: 0 };
  private layers: [Surface, Path2D][] = [];

  update(cells: Uint8Array, width: number, names: string[]): void {
    const isSame = (cell: number, i: number) => cell === this.cells[i];
    if (cells === this.cells || (cells.length === this.cells.length && cells.every(isSame))) {
      return;
    }
    this.cells = cells;
    this.size = { width, height: cells.length / width };
    // The first terrain is the grass under all others.
    this.layers = names
      .slice(1)
      .map((name, i) => [
        lookOf(SURFACES, name) ?? { fill: colourOf(name, 25, 60), edge: colourOf(name, 25, 52) },
        this.trace(i + 2),
      ]);
  }

  private trace(terrain: number): Path2D {
    const path = new Path2D();
    const { width } = this.size;
    for (let start = this.cells.indexOf(terrain); start >= 0;) {
      let end = start + 1;
      while (end % width !== 0 && this.cells[end] === terrain) {
        end++;
      }
      path.rect((start % width) + 0.2, Math.floor(start / width) + 0.2, end - start - 0.4, 0.6);
      start = this.cells.indexOf(terrain, end);
    }
    return path;
  }

  draw(brush: Brush, area: Rect, season: Season): void {
    box(brush, GRASS[season], 0, 0, this.size.width, this.size.height);
    this.drawTufts(brush, area);
    brush.lineJoin = "round";
    for (const [surface, path] of this.layers) {
      brush.strokeStyle = season === "winter" ? "#ccd7db" : surface.edge;
      brush.lineWidth = 1.1;
      brush.stroke(path);
    }
    for (const [surface, path] of this.layers) {
      brush.strokeStyle = season === "winter" ? (surface.frozen ?? surface.fill) : surface.fill;
      brush.lineWidth = 0.7;
      brush.stroke(path);
    }
  }

  private drawTufts(brush: Brush, area: Rect): void {
    const first = (from: number) => Math.max(0, from - (from % TUFT_SPACING));
    const right = Math.min(area.x + area.width, this.size.width - TUFT_SPACING);
    const bottom = Math.min(area.y + area.height, this.size.height - TUFT_SPACING);
    brush.fillStyle = "#2f5a1c22";
    for (let y = first(area.y); y < bottom; y += TUFT_SPACING) {
      for (let x = first(area.x); x < right; x += TUFT_SPACING) {
        const chance = scatter(y * this.size.width + x);
        const [left, top] = [x + chance * TUFT_SPACING, y + ((chance * 97) % 1) * TUFT_SPACING];
        brush.fillRect(left, top, 0.08, 0.26);
        brush.fillRect(left + 0.16, top + 0.08, 0.08, 0.18);
      }
    }
  }
}
