// Draws what the camera sees, back to front, and tells what lies under a click.
import type { Cell, Entity, Id, JsonObject, Rect, Town } from "../lib/index.js";
import { drawBuilding, drawFlames, drawPile, isFlat, type Setting } from "./buildings.js";
import type { Camera } from "./camera.js";
import { drawCreature, positionOf } from "./creatures.js";
import { pretty } from "./dom.js";
import { drawPieces, Land, type Piece } from "./land.js";
import { at, box, type Brush, type Season } from "./paint.js";
import { drawPlant } from "./plants.js";

const MARGIN = 3; // cells beyond the view from which something tall can reach into it
const CLICK_REACH = 1.1;
const LEAST_ZOOM_FOR_SIGNS = 16;

/** What it takes to draw a world, whether that runs in this page or in another program. */
export interface Sight {
  /** The one that `terrain`, `view` and `structures` show. */
  readonly floor: number;
  rules: { names(section: "terrain" | "statuses"): string[] };
  world: {
    readonly tick: number;
    town(): Town;
    terrain(): Uint8Array;
    view(area: Rect): Entity[];
    structures(area: Rect): Piece[];
    entity(id: Id): Entity | null;
    explain(id: Id): JsonObject;
    status(id: Id, status: string): boolean;
  };
}

export function seasonOf({ month }: Town): Season {
  return (["spring", "summer", "autumn"] as const)[Math.floor(month / 3)] ?? "winter";
}

function depthOf(entity: Entity): number {
  if (entity.kind === "creature") {
    return positionOf(entity).y;
  }
  return entity.kind === "building" && isFlat(entity)
    ? -1
    : entity.area.y + entity.area.height - 0.25;
}

export class Scene {
  private readonly land = new Land();
  private readonly stocks = new Map<Id, JsonObject>();
  private shown: Entity[] = [];
  private darkness = 0;
  private drawn = "";

  constructor(
    private readonly brush: Brush,
    private readonly camera: Camera,
    private readonly game: Sight,
  ) {}

  /** Reads again what changes too seldom to be read for each frame. */
  refresh(): void {
    const { world, rules } = this.game;
    this.land.update(world.terrain(), world.town().width, rules.names("terrain"));
    this.stocks.clear();
    this.drawn = "";
  }

  /** The creature there in the open, or else the nearest thing within `reach`; 0 for nothing. */
  entityAt(cell: Cell, reach: number): Id {
    const distance = (entity: Entity) => {
      const { x, y, width, height } = entity.area;
      if (entity.kind === "building") {
        const gap = (at: number, from: number, length: number) =>
          Math.max(from - at, at - from - length, 0);
        return Math.hypot(gap(cell.x, x, width), gap(cell.y, y, height));
      }
      const feet = positionOf(entity);
      return Math.hypot(feet.x - cell.x, feet.y - 0.6 - cell.y);
    };
    const near = this.shown
      .filter(({ kind }) => kind === "creature" || kind === "building")
      .sort((a, b) => distance(a) - distance(b));
    const creature = near.find((each) => each.kind === "creature" && distance(each) < CLICK_REACH);
    return (creature ?? near.find((each) => distance(each) <= reach))?.id ?? 0;
  }

  /** Nights are left out at a speed that would make them flicker. */
  draw(selected: Id, withNights: boolean): void {
    const { brush } = this;
    const { world } = this.game;
    const town = world.town();
    const isOutdoors = this.game.floor === 0;
    const night = withNights && isOutdoors && this.hasStatus(0, "night") ? 1 : 0;
    this.darkness += (night - this.darkness) * 0.04;
    const state = JSON.stringify([
      world.tick,
      selected,
      this.camera.area,
      this.darkness.toFixed(2),
    ]);
    if (state === this.drawn) {
      return;
    }
    this.drawn = state;
    const setting = {
      season: isOutdoors ? seasonOf(town) : "summer",
      darkness: this.darkness,
      tick: world.tick,
      stockOf: this.stockOf,
    };

    const scale = this.aim();
    const seen = this.camera.area;
    const [x, y] = [Math.floor(seen.x) - MARGIN, Math.floor(seen.y) - MARGIN];
    const area = {
      x,
      y,
      width: Math.ceil(seen.width) + 2 * MARGIN,
      height: Math.ceil(seen.height) + 2 * MARGIN,
    };
    this.land.draw(brush, area, setting.season);
    drawPieces(brush, world.structures(area));
    this.shown = world.view(area).filter(({ inside }) => inside === 0);
    for (const entity of this.shown.sort((a, b) => depthOf(a) - depthOf(b) || a.id - b.id)) {
      this.drawEntity(entity, setting, scale);
    }
    box(
      brush,
      `rgb(18 26 78 / ${(0.4 * this.darkness).toFixed(3)})`,
      x,
      y,
      area.width,
      area.height,
    );
    this.drawOverlays(world.entity(selected));
  }

  private hasStatus(id: Id, status: string): boolean {
    return this.game.rules.names("statuses").includes(status) && this.game.world.status(id, status);
  }

  private readonly stockOf = ({ id }: Entity): JsonObject => {
    const stock = this.stocks.get(id) ?? ((this.game.world.explain(id).stock ?? {}) as JsonObject);
    this.stocks.set(id, stock);
    return stock;
  };

  /** Clears the canvas and makes the cell its unit. Returns the pixels per cell. */
  private aim(): number {
    const { canvas } = this.brush;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      [canvas.width, canvas.height] = [width, height];
    }
    this.brush.resetTransform();
    this.brush.clearRect(0, 0, width, height);
    const scale = this.camera.zoom * devicePixelRatio;
    const { x, y } = this.camera.area;
    this.brush.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
    return scale;
  }

  private drawEntity(entity: Entity, setting: Setting, scale: number): void {
    const { brush } = this;
    if (entity.kind === "plant") {
      drawPlant(brush, entity, setting.season, scale);
      return;
    }
    const { x, y } = entity.kind === "creature" ? positionOf(entity) : entity.area;
    at(brush, x, y, () => {
      if (entity.kind === "creature") {
        drawCreature(brush, entity, setting.tick);
      } else if (entity.kind === "building") {
        drawBuilding(brush, entity, setting);
      } else {
        drawPile(brush, entity);
      }
    });
  }

  private drawOverlays(selected: Entity | null): void {
    for (const building of this.shown.filter(({ kind }) => kind === "building")) {
      const { x, y, width } = building.area;
      if (this.hasStatus(building.id, "burning")) {
        at(this.brush, x, y, drawFlames.bind(null, this.brush, building, this.game.world.tick));
      }
      if (
        this.camera.zoom >= LEAST_ZOOM_FOR_SIGNS &&
        width > 2 &&
        !building.type?.includes("house")
      ) {
        this.drawSign(
          pretty(building.type ?? ""),
          { x: x + width / 2, y: y + 0.2 },
          "#2c241999",
          "white",
        );
      }
    }
    if (selected?.area.floor === this.game.floor) {
      this.drawSelection(selected);
    }
  }

  private drawSelection(selected: Entity): void {
    const { brush } = this;
    const { x, y, width, height } = selected.area;
    const feet = positionOf(selected);
    brush.strokeStyle = "#fff3b0";
    brush.lineWidth = 2.5 / this.camera.zoom;
    brush.beginPath();
    if (selected.kind === "creature") {
      brush.ellipse(feet.x, feet.y, 0.7, 0.34, 0, 0, 2 * Math.PI);
    } else {
      brush.roundRect(x - 0.2, y - 0.35, width + 0.4, height + 0.55, 0.4);
    }
    brush.stroke();
    if (selected.goal) {
      const text = selected.inside ? `${selected.goal} (indoors)` : selected.goal;
      this.drawSign(text, { x: feet.x, y: feet.y - 1.7 }, "#fffaf0", "#33291d");
    }
  }

  private drawSign(text: string, { x, y }: Cell, paper: string, ink: string): void {
    const { brush } = this;
    at(brush, x, y, () => {
      brush.scale(1 / this.camera.zoom, 1 / this.camera.zoom);
      brush.font = "11px system-ui, sans-serif";
      const width = brush.measureText(text).width;
      box(brush, paper, -width / 2 - 7, -18, width + 14, 18, 9);
      brush.fillStyle = ink;
      brush.fillText(text, -width / 2, -5);
    });
  }
}
