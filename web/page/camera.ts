// Which part of the map the canvas shows, moved by pointer, wheel, pinch and keys.
import type { Cell, Rect } from "../lib/index.js";

const [LEAST_ZOOM, MOST_ZOOM] = [7, 64];
const CLICK_SLACK = 5;
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export class Camera {
  /** CSS pixels per cell. */
  zoom = 22;
  private centre: Cell = { x: 0, y: 0 };
  private map = { width: 0, height: 0 };
  private readonly pointers = new Map<number, PointerEvent>();
  private dragged = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly clicked: (at: Cell, reach: number) => void,
  ) {
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.dragged = this.pointers.set(event.pointerId, event).size > 1 ? Infinity : 0;
    };
    canvas.onpointermove = this.drag.bind(this);
    canvas.onpointercancel = (event) => this.pointers.delete(event.pointerId);
    canvas.onpointerup = (event) => {
      if (this.pointers.delete(event.pointerId) && this.dragged < CLICK_SLACK) {
        clicked(this.cellAt(event), 0);
      }
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoomAt(event, Math.exp(-clamp(event.deltaY, -100, 100) / 400));
    };
    canvas.onkeydown = this.press.bind(this);
  }

  frame(map: { width: number; height: number }): void {
    this.map = map;
    this.lookAt({ x: map.width / 2, y: map.height / 2 });
  }

  lookAt({ x, y }: Cell): void {
    this.centre = { x: clamp(x, 0, this.map.width), y: clamp(y, 0, this.map.height) };
  }

  /** In cells and their fractions. */
  get area(): Rect {
    const width = this.canvas.clientWidth / this.zoom;
    const height = this.canvas.clientHeight / this.zoom;
    return { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
  }

  shows({ x, y }: Cell): boolean {
    const { area } = this;
    return (
      Math.abs(x - this.centre.x) < area.width / 2 - 1 &&
      Math.abs(y - this.centre.y) < area.height / 2 - 2
    );
  }

  /** In CSS pixels from the window's corner. */
  onScreen({ x, y }: Cell): Cell {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: left + (x - this.area.x) * this.zoom, y: top + (y - this.area.y) * this.zoom };
  }

  private cellAt({ offsetX, offsetY }: MouseEvent): Cell {
    return { x: this.area.x + offsetX / this.zoom, y: this.area.y + offsetY / this.zoom };
  }

  private pan(right: number, down: number): void {
    this.lookAt({ x: this.centre.x + right / this.zoom, y: this.centre.y + down / this.zoom });
  }

  private zoomAt(event: MouseEvent, factor: number): void {
    const before = this.cellAt(event);
    this.zoom = clamp(this.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    const after = this.cellAt(event);
    this.pan((before.x - after.x) * this.zoom, (before.y - after.y) * this.zoom);
  }

  private drag(event: PointerEvent): void {
    const last = this.pointers.get(event.pointerId);
    if (!last) {
      return;
    }
    const distance = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.x - b.x, a.y - b.y);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    if (other) {
      this.zoomAt(other, (distance(event, other) + 1) / (distance(last, other) + 1));
    } else {
      this.pan(last.x - event.x, last.y - event.y);
    }
    this.dragged += distance(event, last);
    this.pointers.set(event.pointerId, event);
  }

  private press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (arrow) {
      event.preventDefault();
      this.pan(arrow[0] * 60, arrow[1] * 60);
    } else if (event.key === "Enter") {
      this.clicked(this.centre, Infinity);
    } else if (["+", "=", "-"].includes(event.key) && !event.ctrlKey && !event.metaKey) {
      this.zoom = clamp(this.zoom * (event.key === "-" ? 0.8 : 1.25), LEAST_ZOOM, MOST_ZOOM);
    }
  }
}
