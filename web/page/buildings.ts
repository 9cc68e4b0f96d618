// Draws buildings, sites and piles, with the origin at their top left corner.
import type { Entity, JsonObject } from "../lib/index.js";
import {
  box,
  type Brush,
  colourOf,
  goodsColour,
  lookOf,
  type Looks,
  oval,
  pick,
  polygon,
  type Season,
  SHADOW,
  SNOW,
  TIMBER,
} from "./paint.js";

export interface Setting {
  season: Season;
  /** From 0 by day to 1 at night. */
  darkness: number;
  tick: number;
  stockOf(building: Entity): JsonObject;
}

type Painter = (brush: Brush, building: Entity, setting: Setting) => void;

const ROOFS: Looks<[string, ...string[]]> = [
  [/stone_house/, ["#66748a", "#5c6b7c"]],
  [/house|home|hut/, ["#c0603a", "#b5532f", "#c9763d"]],
  [/barn|granary/, ["#d2a84e"]],
  [/smith|mine/, ["#565a63"]],
  [/forest|gather|hunt|herb/, ["#6f8449"]],
  [/wood|mill/, ["#8e6540"]],
];

function door(brush: Brush, { area, entrance }: Entity): void {
  const [x, y] = [entrance.x - area.x, entrance.y - area.y];
  oval(brush, "#c9b07c99", x + 0.5, y + 0.35, 0.6, 0.4);
  if (y >= area.height - 1) {
    box(brush, "#553820", x + 0.16, area.height - 1.08, 0.68, 1, 0.14);
  }
}

function smoke(brush: Brush, x: number, y: number, tick: number): void {
  for (const offset of [0, 1 / 3, 2 / 3]) {
    const age = (tick / 600 + offset) % 1;
    oval(
      brush,
      `rgb(255 255 255 / ${String(0.5 * (1 - age))})`,
      x + age * 0.6,
      y - age * 1.5,
      0.16 + age * 0.3,
    );
  }
}

const house: Painter = (brush, building, { season, darkness, tick }) => {
  const { width, height } = building.area;
  const name = building.type ?? "";
  const eaves = height - 1.45;
  box(brush, SHADOW, 0.4, 0.5, width, height - 0.3, 0.3);
  box(
    brush,
    /stone|smith|chapel/.test(name) ? "#c4c0b4" : "#ecd9ae",
    0.2,
    eaves,
    width - 0.4,
    1.37,
  );
  for (let x = 0; x < width; x++) {
    box(brush, TIMBER, 0.2 + (x * (width - 0.52)) / (width - 1), eaves, 0.12, 1.37);
    if (x > 0 && building.area.x + x !== building.entrance.x && x < width - 1) {
      box(
        brush,
        darkness > 0.3 && building.residents > 0 ? "#ffe27a" : "#6f93a8",
        x + 0.28,
        eaves + 0.45,
        0.44,
        0.46,
        0.06,
      );
    }
  }
  door(brush, building);
  const roof = pick(lookOf(ROOFS, name) ?? [colourOf(name, 30, 46)], building.id);
  const ridge = eaves * 0.32;
  box(brush, "#00000030", 0.2, eaves, width - 0.4, 0.32);
  box(brush, roof, 0, -0.15, width, eaves + 0.3, 0.14);
  box(
    brush,
    season === "winter" ? SNOW : "#ffffff30",
    0,
    -0.15,
    width,
    ridge + (season === "winter" ? 0.7 : 0.15),
    0.14,
  );
  for (let y = ridge; y < eaves; y += 0.42) {
    box(brush, "#00000018", 0, y, width, 0.07);
  }
  polygon(brush, "#00000024", [width, -0.1], [width, eaves + 0.1], [width - 0.8, ridge]);
  polygon(brush, "#ffffff1c", [0, -0.1], [0, eaves + 0.1], [0.8, ridge]);
  if (building.residents > 0 || name.includes("smith")) {
    box(brush, "#7d746a", width - 1.5, ridge - 0.6, 0.45, 0.85, 0.05);
    smoke(brush, width - 1.28, ridge - 0.7, tick + building.id * 37);
  }
};

function fence(brush: Brush, width: number, height: number): void {
  brush.strokeStyle = TIMBER;
  brush.lineWidth = 0.08;
  brush.strokeRect(0.1, 0.1, width - 0.2, height - 0.2);
  for (let x = 0; x <= width; x++) {
    for (const y of [0.1, height - 0.1]) {
      box(brush, TIMBER, Math.min(x + 0.02, width - 0.18), y - 0.26, 0.16, 0.38, 0.04);
    }
  }
}

function heap(brush: Brush, item: string | null, x: number, y: number): void {
  oval(brush, SHADOW, x + 0.55, y + 0.8, 0.48, 0.16);
  for (const [left, top] of [
    [0.1, 0.46],
    [0.5, 0.46],
    [0.3, 0.16],
  ] as const) {
    box(brush, goodsColour(item), x + left, y + top, 0.38, 0.36, 0.13);
    box(brush, "#ffffff38", x + left + 0.08, y + top + 0.06, 0.18, 0.12, 0.06);
  }
}

const yard: Painter = (brush, building, setting) => {
  const { width, height } = building.area;
  box(brush, "#c8ae7c", 0, 0, width, height, 0.3);
  const held = Object.entries(setting.stockOf(building));
  const heaps = held.flatMap(([item, count]) =>
    Array<string>(Math.min(width, Math.ceil(Number(count) / 40))).fill(item),
  );
  heaps.slice(0, width * height).forEach((item, i) => {
    heap(brush, item, i % width, Math.floor(i / width));
  });
};

const field: Painter = (brush, { area: { width, height }, type }, { season }) => {
  const isTilled = !/pasture|orchard|cemetery|grave/.test(type ?? "");
  box(
    brush,
    season === "winter" ? "#d5dcdc" : isTilled ? "#96744a" : "#ffffff24",
    0,
    0,
    width,
    height,
    0.2,
  );
  const crop = { spring: "#8fc05a", summer: "#6aa744", autumn: "#e0bd55", winter: SNOW }[season];
  for (let y = 0.4; isTilled && y < height - 0.4; y += 0.7) {
    box(brush, crop, 0.35, y, width - 0.7, 0.3, 0.15);
  }
  fence(brush, width, height);
};

const pit: Painter = (brush, { area: { width, height } }) => {
  ["#b3ada0", "#99948a", "#7f7b73"].forEach((colour, depth) => {
    const inset = (depth * Math.min(width, height)) / 7;
    box(brush, colour, inset, inset * 1.2, width - 2 * inset, height - 2 * inset, 0.6);
  });
  heap(brush, "stone", 0.1, height - 1.1);
  heap(brush, "stone", width - 1.2, height - 1.2);
};

const block: Painter = (brush, { area: { width, height }, type }) => {
  box(
    brush,
    /wall/.test(type ?? "") ? "#9b988f" : colourOf(type, 30, 52),
    0,
    0,
    width,
    height,
    0.12,
  );
  box(brush, "#00000028", 0, height - 0.3, width, 0.3, 0.12);
};

const well: Painter = (brush, { area: { width, height } }) => {
  const [x, y, radius] = [width / 2, height * 0.62, width * 0.36];
  oval(brush, SHADOW, x + 0.15, y + 0.2, radius * 1.1, radius * 0.8);
  oval(brush, "#b3b0a6", x, y, radius, radius * 0.8);
  oval(brush, "#3f7fa6", x, y - 0.05, radius * 0.65, radius * 0.48);
  for (const side of [-1, 1]) {
    box(brush, TIMBER, x + side * radius * 0.85 - 0.06, y - 1, 0.12, 1);
  }
  polygon(brush, "#b5532f", [x - radius * 1.2, y - 0.8], [x + radius * 1.2, y - 0.8], [x, y - 1.5]);
};

const site: Painter = (brush, { area: { width, height }, progress }) => {
  box(brush, "#c8ae7cb0", 0, 0, width, height, 0.2);
  box(
    brush,
    "#d9b77c",
    0.2,
    0.2 + (height - 0.4) * (1 - progress),
    width - 0.4,
    (height - 0.4) * progress,
  );
  for (let x = 0.5; x < width; x++) {
    box(brush, "#6d4a2d55", x - 0.04, 0.2, 0.08, height - 0.4);
  }
  fence(brush, width, height);
};

const PAINTERS: Looks<Painter> = [
  [/stockpile|yard$|market/, yard],
  [/field|pasture|orchard|garden|cemetery/, field],
  [/quarry|(^|_)pit$/, pit],
  [/(^|_)well$/, well],
];

export function drawBuilding(brush: Brush, building: Entity, setting: Setting): void {
  const isSmall = Math.min(building.area.width, building.area.height) < 3;
  const painter = lookOf(PAINTERS, building.type) ?? (isSmall ? block : house);
  (building.state === "site" ? site : painter)(brush, building, setting);
}

/** People walk over these, so they are drawn first. */
export function isFlat(building: Entity): boolean {
  return building.state === "site" || lookOf(PAINTERS, building.type) !== undefined;
}

export function drawPile(brush: Brush, pile: Entity): void {
  heap(brush, pile.load, 0, 0);
}

export function drawFlames(brush: Brush, { area: { width, height } }: Entity, tick: number): void {
  for (let x = 0.5; x < width; x++) {
    const top = height / 2 - 1.6 - 0.5 * Math.sin(tick / 12 + x * 2.4);
    polygon(brush, "#ee6a24dd", [x - 0.6, height / 2], [x + 0.6, height / 2], [x, top]);
    polygon(brush, "#ffd24d", [x - 0.3, height / 2], [x + 0.3, height / 2], [x, top + 0.8]);
  }
}
