// Brush strokes and colours. Lengths are in cells. A look is chosen by a word in the content's
// name, and a name that is not known gets a colour of its own.

export type Brush = CanvasRenderingContext2D;
export type Season = "spring" | "summer" | "autumn" | "winter";
export type Looks<T> = readonly (readonly [RegExp, T])[];

export const SHADOW = "#1c2a1433";
export const SNOW = "#f4f8fa";
export const TIMBER = "#6d4a2d";

export function lookOf<T>(looks: Looks<T>, name: string | null): T | undefined {
  return looks.find(([pattern]) => pattern.test(name ?? ""))?.[1];
}

/** A steady number from 0 to 1. */
export function scatter(key: string | number): number {
  let hash = 2166136261;
  for (const character of String(key)) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 2654435761);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0) / 2 ** 32;
}

export function pick<T>(choices: readonly [T, ...T[]], key: string | number): T {
  return choices[Math.floor(scatter(key) * choices.length)] ?? choices[0];
}

export function colourOf(name: string | null, saturation = 45, lightness = 48): string {
  return `hsl(${String(scatter(name ?? "") * 360)} ${String(saturation)}% ${String(lightness)}%)`;
}

const GOODS: Looks<string> = [
  [/log|wood/, "#94653a"],
  [/stone/, "#a9a9a2"],
  [/iron|tool/, "#6e7885"],
  [/coal/, "#333338"],
  [/berr|apple/, "#c8364a"],
  [/wheat|bread|flour|ale|grain/, "#e2bd5c"],
  [/cabbage|herb/, "#6fae58"],
  [/mushroom|root|potato/, "#cf9d6a"],
  [/fish/, "#8fb7cc"],
];

export function goodsColour(name: string | null): string {
  return lookOf(GOODS, name) ?? colourOf(name, 55, 58);
}

export function box(
  brush: Brush,
  colour: string,
  x: number,
  y: number,
  width: number,
  height: number,
  radius = 0,
): void {
  brush.fillStyle = colour;
  brush.beginPath();
  brush.roundRect(x, y, width, height, radius);
  brush.fill();
}

export function oval(
  brush: Brush,
  colour: string,
  x: number,
  y: number,
  across: number,
  down = across,
): void {
  brush.fillStyle = colour;
  brush.beginPath();
  brush.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  brush.fill();
}

export function polygon(brush: Brush, colour: string, ...corners: [number, number][]): void {
  brush.fillStyle = colour;
  brush.beginPath();
  for (const [x, y] of corners) {
    brush.lineTo(x, y);
  }
  brush.fill();
}

/** Draws with the origin at x, y. */
export function at(brush: Brush, x: number, y: number, draw: () => void): void {
  brush.save();
  brush.translate(x, y);
  draw();
  brush.restore();
}
