// Shows the engine's explanation. Members are shown by their shape, so a new mechanism's appear too.
import type { Id, Json, JsonObject } from "../lib/index.js";
import { element, link, meter, pretty } from "./dom.js";

export interface Links {
  select(id: Id): void;
  openGoal(goal: string): void;
  nameOf(id: Id): string;
}

const SHOWN_APART = new Set([
  "id",
  "label",
  "name",
  "entity",
  "kind",
  "type",
  "alive",
  "at",
  "needs",
  "goals",
  "goal",
  "action",
]);
const IDS = new Set([
  "home",
  "workplace",
  "inside",
  "partner",
  "mother",
  "father",
  "guardian",
  "wards",
]);

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value in words. Whatever is null, false, zero or empty comes out as "". */
export function describe(value: Json | undefined): string {
  if (Array.isArray(value)) {
    return value.map((each) => (each === 0 ? "0" : describe(each))).join(", ");
  }
  if (isObject(value)) {
    const members = Object.entries(value).map(([key, member]) => {
      const text = describe(member);
      return [key.replaceAll("_", " "), text && isObject(member) ? `(${text})` : text];
    });
    return members
      .filter(([, text]) => text)
      .map((pair) => pair.join(" "))
      .join(", ");
  }
  return value === true ? "yes" : value ? String(value) : "";
}

function needMeters(needs: JsonObject): HTMLElement[] {
  return Object.entries(needs).map(([need, value]) =>
    meter(pretty(need), Number(value), 100, `hsl(${String(Number(value))} 45% 45%)`),
  );
}

function goalList(heading: string, goals: JsonObject[], links: Links): HTMLElement[] {
  const rank = ({ state }: JsonObject) => (state === "running" ? 0 : state === "ready" ? 1 : 2);
  const items = goals
    .sort((a, b) => rank(a) - rank(b))
    .map(({ goal, state, priority, reason }) => {
      const name = describe(goal);
      const tag = element(
        "span",
        "tag",
        [describe(state), describe(priority)].filter(Boolean).join(" · "),
      );
      const open = link(name, () => {
        links.openGoal(name);
      });
      return element("li", describe(state), tag, open, element("small", "", describe(reason)));
    });
  return items.length > 0 ? [element("h3", "", heading), element("ul", "", ...items)] : [];
}

function fact(key: string, value: Json, links: Links): HTMLElement[] {
  if (isObject(value) && Object.keys(value).some((member) => IDS.has(member))) {
    return Object.entries(value).flatMap(([member, each]) => fact(member, each, links));
  }
  const text = describe(value);
  const ids = IDS.has(key) ? [value].flat().filter((id) => typeof id === "number") : [];
  const named = ids.map((id) =>
    element("div", "", link(links.nameOf(id), links.select.bind(links, id))),
  );
  return text
    ? [element("dt", "", pretty(key)), element("dd", "", ...(named.length > 0 ? named : [text]))]
    : [];
}

function table(key: string, rows: Json[]): HTMLElement[] {
  const items = rows.map((row) => element("li", "", element("small", "", describe(row))));
  return [element("h3", "", pretty(key)), element("ul", "", ...items)];
}

export function renderExplanation(why: JsonObject, links: Links): HTMLElement[] {
  const { name, label, kind, type, entity, id, goal, action, needs, goals, alive } = why;
  const what = `${pretty(describe(kind ?? type ?? entity))} ${describe(id)}`;
  const title = describe(name ?? label);
  const doing = goal
    ? `Now: ${describe(goal)}${action ? `, at the step ${describe(action)}` : ""}.`
    : "";
  const allGoals = Array.isArray(goals) ? goals.filter(isObject) : [];
  const others = Object.entries(why).filter(([key]) => !SHOWN_APART.has(key));
  const isTable = (value: Json): value is Json[] => Array.isArray(value) && isObject(value[0]);
  return [
    title ? element("h2", "", `${title} `, element("small", "", what)) : element("h2", "", what),
    element("p", "", alive === false ? "Dead." : doing),
    ...(isObject(needs) ? needMeters(needs) : []),
    ...goalList(
      "Goals on offer, and why",
      allGoals.filter(({ priority }) => priority),
      links,
    ),
    element(
      "dl",
      "",
      ...others.flatMap(([key, value]) => (isTable(value) ? [] : fact(key, value, links))),
    ),
    ...goalList(
      "Other goals, and why not",
      allGoals.filter(({ priority }) => !priority),
      links,
    ),
    ...others.flatMap(([key, value]) => (isTable(value) ? table(key, value) : [])),
  ];
}
