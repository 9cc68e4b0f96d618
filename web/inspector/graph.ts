// Draws a goal's actions and the ways between them, from the top down.
import type { Json, JsonObject } from "../lib/index.js";
import { element } from "../page/dom.js";
import { describe, isObject } from "../page/words.js";

interface Step {
  label: string;
  ways: { to: Step; word: string }[];
  row: number;
  x: number;
}

const [WIDTH, ROW_HEIGHT, BOX_HEIGHT, LETTER_WIDTH, GAP] = [390, 62, 24, 7, 16];

const listOf = (value: Json | undefined): Json[] => [value ?? []].flat();
const stepOf = (label: string): Step => ({ label, ways: [], row: 0, x: 0 });
const widthOf = ({ label }: Step) => label.length * LETTER_WIDTH + GAP;
const topOf = ({ row }: Step) => row * ROW_HEIGHT + 2;

/** The start comes first. A way is numbered if its list has several, since they run in that order. */
function readSteps({ steps, initialActions, actionRelationships }: JsonObject): Step[] {
  const start = stepOf("start");
  const chain = [start];
  for (const each of listOf(steps)) {
    const step = stepOf(describe(isObject(each) ? (each.name ?? each.do) : each));
    chain.at(-1)?.ways.push({ to: step, word: "" });
    chain.push(step);
  }
  const named = new Map<string, Step>();
  const stepNamed = (name: string) => {
    const step = named.get(name.toLowerCase()) ?? stepOf(name);
    named.set(name.toLowerCase(), step);
    return step;
  };
  const connect = (from: Step, names: Json[], word: string) => {
    for (const [i, name] of names.entries()) {
      const number = names.length > 1 ? ` ${String(i + 1)}` : "";
      from.ways.push({ to: stepNamed(describe(name)), word: word + number });
    }
  };
  connect(start, listOf(initialActions), "");
  for (const [name, lists] of Object.entries(
    isObject(actionRelationships) ? actionRelationships : {},
  )) {
    if (isObject(lists) && !name.startsWith("x-")) {
      connect(stepNamed(name), listOf(lists.pass), "pass");
      connect(stepNamed(name), listOf(lists.fail), "fail");
    }
  }
  return [...chain, ...named.values()];
}

/** Puts each step below all that lead to it, leaving loops aside. Returns the picture's width. */
function layOut(steps: Step[]): number {
  const [entered, order] = [new Set<Step>(), [] as Step[]];
  const enter = (step: Step) => {
    if (!entered.has(step)) {
      entered.add(step);
      step.ways.map(({ to }) => to).forEach(enter);
      order.unshift(step);
    }
  };
  steps.forEach(enter);
  for (const [i, step] of order.entries()) {
    for (const { to } of step.ways.filter((way) => order.indexOf(way.to) > i)) {
      to.row = Math.max(to.row, step.row + 1);
    }
  }
  const rowOf = (step: Step) => steps.filter(({ row }) => row === step.row);
  const span = (row: Step[]) => row.reduce((sum, step) => sum + widthOf(step) + GAP, 0);
  const width = Math.max(WIDTH, ...steps.map((step) => span(rowOf(step))));
  for (const step of steps) {
    const row = rowOf(step);
    step.x = (width - span(row) + widthOf(step) + GAP) / 2 + span(row.slice(0, row.indexOf(step)));
  }
  return width;
}

function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

/** A way to the next row is straight. One further down swings out to the right, and one back to the left. */
function drawWay(from: Step, to: Step, word: string, nth: number): SVGElement {
  const side = to.row === from.row + 1 ? 0 : to.row > from.row ? 1 : -1;
  const edge = (step: Step) => step.x + (side * widthOf(step)) / 2;
  const [x1, x2] = [edge(from), edge(to)];
  const y1 = topOf(from) + (side ? BOX_HEIGHT * 0.7 : BOX_HEIGHT);
  const y2 = topOf(to) + (side ? BOX_HEIGHT * 0.3 : 0);
  const swing = side * (30 + 14 * Math.abs(to.row - from.row) + 10 * nth);
  const points = [x1 + swing, y1, x2 + swing, y2, x2, y2];
  const path = `M${[x1, y1].join()}${side ? `C${points.join()}` : `L${[x2, y2].join()}`}`;
  return shape(
    "g",
    { class: word.startsWith("fail") ? "way fail" : "way" },
    shape("path", { d: path, "marker-end": "url(#arrow)" }),
    shape("text", { x: (x1 + x2) / 2 + swing * 0.75, y: (y1 + y2) / 2 }, word),
  );
}

function drawStep(step: Step, isRunning: boolean): SVGElement {
  const [width, y] = [widthOf(step), topOf(step)];
  return shape(
    "g",
    { class: isRunning ? "step running" : "step" },
    shape("rect", { x: step.x - width / 2, y, width, height: BOX_HEIGHT, rx: 7 }),
    shape("text", { x: step.x, y: y + BOX_HEIGHT / 2 }, step.label),
  );
}

/** `action` is the name of the one to mark, or "". */
export function renderGoal(goal: JsonObject, action: string): Element[] {
  const steps = readSteps(goal);
  const width = layOut(steps);
  const height = Math.max(...steps.map(topOf)) + BOX_HEIGHT + 2;
  const arrow = shape(
    "marker",
    {
      id: "arrow",
      viewBox: "0 0 8 8",
      refX: 8,
      refY: 4,
      markerWidth: 7,
      markerHeight: 7,
      orient: "auto",
    },
    shape("path", { d: "M0 0 8 4 0 8z" }),
  );
  const selectors = listOf(goal.selectors).map((each) =>
    JSON.stringify(each, null, 1).replace(/\s+/g, " "),
  );
  return [
    element("h3", "", "Actions"),
    shape(
      "svg",
      { viewBox: [0, 0, width, height].join(" "), role: "img", "aria-label": "The goal's actions" },
      arrow,
      ...steps.flatMap((step) =>
        step.ways.map(({ to, word }, nth) => drawWay(step, to, word, nth)),
      ),
      ...steps.map((step) => drawStep(step, step.label.toLowerCase() === action.toLowerCase())),
    ),
    element("h3", "", selectors.length > 0 ? "Selectors" : "Only a job or an order starts it"),
    element("ul", "", ...selectors.map((each) => element("li", "", element("code", "", each)))),
  ];
}
