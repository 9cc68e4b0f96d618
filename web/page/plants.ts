// Draws plants and rocks. There are thousands, so each look is painted once and then stamped.
import type { Entity } from "../lib/index.js";
import {
  box,
  type Brush,
  goodsColour,
  lookOf,
  type Looks,
  oval,
  polygon,
  scatter,
  type Season,
  SHADOW,
  SNOW,
  TIMBER,
} from "./paint.js";

/** Paints one with its foot at the origin. */
type Painter = (brush: Brush, name: string, season: Season, variant: number) => void;

const VARIANTS = 4;
const STAMP = { left: -1.25, top: -2.5, width: 2.5, height: 3 };
const LEAVES: Record<Season, string[]> = {
  spring: ["#5c9e48", "#6aab4e"],
  summer: ["#478a3f", "#559540"],
  autumn: ["#d18a2e", "#bd5c2c"],
  winter: ["#b9c7c6", "#c6d1cf"],
};

const tree: Painter = (brush, _name, season, variant) => {
  oval(brush, SHADOW, 0.2, 0, 0.75, 0.28);
  box(brush, TIMBER, -0.11, -0.8, 0.22, 0.85, 0.05);
  const leaves = LEAVES[season][variant];
  if (leaves) {
    oval(brush, leaves, -0.36, -1, 0.52);
    oval(brush, leaves, 0.38, -1.02, 0.5);
    oval(brush, "#00000018", 0.38, -1.02, 0.5);
    oval(brush, leaves, 0, -1.42, 0.62);
    oval(brush, "#ffffff28", -0.18, -1.6, 0.32, 0.26);
    return;
  }
  for (const [foot, reach] of [
    [-0.4, 0.75],
    [-0.9, 0.6],
    [-1.4, 0.42],
  ] as const) {
    polygon(
      brush,
      variant % 2 ? "#33704a" : "#3d7c4d",
      [-reach, foot],
      [reach, foot],
      [0, foot - 0.95],
    );
    polygon(
      brush,
      season === "winter" ? SNOW : "#00000020",
      [0, foot],
      [reach, foot],
      [0, foot - 0.95],
    );
  }
};

const rock: Painter = (brush, name, season) => {
  oval(brush, SHADOW, 0.08, 0.06, 0.48, 0.16);
  const colour = /iron|ore/.test(name) ? "#96705c" : "#999a96";
  polygon(brush, colour, [-0.42, 0.08], [-0.3, -0.34], [0.08, -0.48], [0.38, -0.24], [0.42, 0.08]);
  polygon(
    brush,
    season === "winter" ? SNOW : "#ffffff44",
    [-0.3, -0.34],
    [0.08, -0.48],
    [0.2, -0.22],
    [-0.2, -0.14],
  );
};

const bush: Painter = (brush, name, season) => {
  oval(brush, SHADOW, 0.06, 0.04, 0.42, 0.14);
  oval(brush, season === "winter" ? "#a9b8ac" : "#4f8a48", 0, -0.2, 0.38, 0.3);
  for (const [x, y] of season === "winter"
    ? []
    : ([
        [-0.18, -0.2],
        [0.03, -0.34],
        [0.18, -0.14],
      ] as const)) {
    oval(brush, goodsColour(name), x, y, 0.065);
  }
};

const sprouts: Painter = (brush, name) => {
  for (const [x, y] of [
    [-0.2, 0],
    [0.04, -0.14],
    [0.2, 0.06],
  ] as const) {
    box(brush, "#e9e6c4", x - 0.03, y - 0.16, 0.06, 0.16);
    oval(brush, goodsColour(name), x, y - 0.18, 0.12, 0.08);
  }
};

const PAINTERS: Looks<Painter> = [
  [/tree|oak|pine|birch/, tree],
  [/boulder|rock|stone|iron|ore|lump/, rock],
  [/patch|mushroom|herb|flower/, sprouts],
];

const stamps = new Map<string, HTMLCanvasElement>();

function stampOf(
  name: string,
  season: Season,
  variant: number,
  pixelsPerCell: number,
): HTMLCanvasElement {
  const scale = 2 ** Math.ceil(Math.log2(pixelsPerCell));
  const key = [name, season, variant, scale].join();
  let stamp = stamps.get(key);
  if (!stamp) {
    stamp = document.createElement("canvas");
    [stamp.width, stamp.height] = [STAMP.width * scale, STAMP.height * scale];
    const brush = stamp.getContext("2d");
    if (brush) {
      brush.setTransform(scale, 0, 0, scale, -STAMP.left * scale, -STAMP.top * scale);
      (lookOf(PAINTERS, name) ?? bush)(brush, name, season, variant);
    }
    stamps.set(key, stamp);
  }
  return stamp;
}

export function drawPlant(
  brush: Brush,
  plant: Entity,
  season: Season,
  pixelsPerCell: number,
): void {
  const chance = scatter(plant.id);
  const size = (0.4 + 0.6 * plant.progress) * (0.85 + ((chance * 31) % 0.3));
  const x = plant.area.x + 0.35 + ((chance * 57) % 0.3);
  const stamp = stampOf(plant.type ?? "", season, Math.floor(chance * VARIANTS), pixelsPerCell);
  const { left, top, width, height } = STAMP;
  brush.drawImage(
    stamp,
    x + left * size,
    plant.area.y + 0.75 + top * size,
    width * size,
    height * size,
  );
}
