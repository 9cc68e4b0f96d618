// Shows the engine's explanation. A member that it does not know is shown by its shape, so a new
// mechanism's appear too.
import type { Json, JsonObject } from "../lib/index.js";
import { element, keyed, link, meter, pretty } from "./dom.js";
import { TELLERS } from "./facts.js";
import { describe, isObject, type Links, listIn, Words } from "./words.js";

const SHOWN_APART = new Set([
  ...["id", "label", "name", "entity", "kind", "type", "alive", "age", "needs"],
  ...["goals", "goal", "action", "jobs", "decisions", ...Object.keys(TELLERS)],
]);
/** The map or another member tells a visitor enough of these. */
const DETAILS = new Set([
  ...["at", "entrance", "state", "residents", "workers", "staff"],
  ...["sex", "stage", "profession", "equipment", "died_at"],
]);
/** Why a goal is no concern of this creature. */
const FOREIGN = new Set(["not-for-kind", "no-selectors"]);

const objectsIn = (value: Json | undefined) => listIn(value).filter(isObject);

function section(heading: string, items: HTMLElement[]): HTMLElement[] {
  const list = keyed(heading, element("ul", "", ...items));
  return items.length > 0 ? [keyed(heading, element("h3", "", heading)), list] : [];
}

function heading(why: JsonObject, links: Links): HTMLElement {
  const { id, name, label, kind, type, entity, profession, stage, age } = why;
  const sort = kind
    ? links.text("kinds", describe(kind))
    : links.text(`${describe(entity)}s`, describe(type ?? entity));
  const role = profession
    ? links.text("professions", describe(profession))
    : stage
      ? links.text("stages", describe(stage))
      : sort;
  const title = describe(name ?? label);
  const notes = [
    title && role,
    typeof age === "number" && `aged ${String(Math.floor(age))}`,
    links.showsNumbers && `id ${describe(id)}`,
  ];
  return element(
    "h2",
    "",
    `${title || sort} `,
    element("small", "", notes.filter(Boolean).join(", ")),
  );
}

function needMeters(needs: JsonObject, links: Links): HTMLElement[] {
  return Object.entries(needs).map(([need, value]) =>
    meter(links.text("needs", need), Number(value), 100, `hsl(${String(Number(value))} 45% 45%)`),
  );
}

function goalItems(goals: JsonObject[], words: Words): HTMLElement[] {
  const { links } = words;
  const rank = ({ state }: JsonObject) => (state === "running" ? 0 : state === "ready" ? 1 : 2);
  return goals
    .sort((a, b) => rank(a) - rank(b))
    .map(({ goal, state, priority, reason, because }) => {
      const name = describe(goal);
      const notes = [links.isEdited(name) && "edited", describe(state), describe(priority)];
      const tag = element("span", "tag", notes.filter(Boolean).join(" · "));
      const open = link(name, links.openGoal.bind(links, name));
      const why = element("small", "", words.reason(reason, because));
      return keyed(name, element("li", describe(state), tag, open, why));
    });
}

function jobItem({ job, goods, state, reason, because }: JsonObject, words: Words): HTMLElement {
  const what = goods ? [": ", ...words.names("goods", goods)] : [];
  return element(
    "li",
    state === "taken" ? "running" : "",
    element("span", "tag", describe(state)),
    words.links.text("jobs", describe(job)),
    ...what,
    element("small", "", words.reason(reason, because)),
  );
}

function decisionItem(
  { tick, goal, result, failed_action }: JsonObject,
  links: Links,
): HTMLElement {
  const step = failed_action ? ` at the step ${describe(failed_action)}` : "";
  const when = links.showsNumbers ? `, from tick ${describe(tick) || "0"}` : "";
  const outcome = describe(result).replaceAll("_", " ");
  return element("li", "", element("small", "", `${describe(goal)}: ${outcome}${step}${when}.`));
}

function sentences(why: JsonObject, words: Words): HTMLElement[] {
  const known = Object.entries(TELLERS).map(
    ([key, tell]) => [key, why[key] === undefined ? [] : tell(why[key], words, why)] as const,
  );
  const others = Object.entries(why)
    .filter(([key]) => !SHOWN_APART.has(key) && !key.endsWith("because"))
    .filter(([key]) => words.links.showsNumbers || !DETAILS.has(key))
    .map(([key, value]) => {
      const text = words.reason(value, why[`${key}_because`]).replace(/\.$/, "");
      return [key, text ? [`${pretty(key)}: ${text}.`] : []] as const;
    });
  return [...known, ...others]
    .filter(([, phrase]) => phrase.length > 0)
    .map(([key, phrase]) => keyed(key, element("p", "fact", ...phrase)));
}

export function renderExplanation(why: JsonObject, links: Links): HTMLElement[] {
  const { goal, action, needs, alive } = why;
  const words = new Words(links, why);
  const doing = goal
    ? `Now: ${describe(goal)}${action ? `, at the step ${describe(action)}` : ""}.`
    : "";
  const goals = objectsIn(why.goals);
  const offered = goals.filter(({ priority }) => priority);
  const others = goals.filter(
    ({ priority, because }) =>
      !priority && !(isObject(because) && FOREIGN.has(describe(because.code))),
  );
  return [
    heading(why, links),
    element("p", "", alive === false ? "Dead." : doing),
    ...(isObject(needs) ? needMeters(needs, links) : []),
    ...section("Goals on offer, and why", goalItems(offered, words)),
    keyed("facts", element("div", "facts", ...sentences(why, words))),
    ...section(
      "Work here",
      objectsIn(why.jobs).map((job) => jobItem(job, words)),
    ),
    ...section("Other goals, and why not", goalItems(others, words)),
    ...section(
      "Lately",
      objectsIn(why.decisions).map((each) => decisionItem(each, links)),
    ),
  ];
}
