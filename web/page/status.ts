// The readouts round the map: the date, what people are doing, the news and the digest.
import type { Cell, Entity, JsonObject, WorldEvent } from "../lib/index.js";
import { byId, element, meter, pretty } from "./dom.js";
import type { Game } from "./game.js";
import { colourOf } from "./paint.js";
import { patch } from "./patch.js";
import { seasonOf } from "./scene.js";

const MOST_ACTIVITIES = 7;
const ROOM = 24; // pixels round the selection
const MOST_NEWS = 3;
const NEWS_MILLISECONDS = 8000;
const HEADLINES: Record<string, ((name: string) => string) | undefined> = {
  built: (type) => `${pretty(type)} finished`,
  born: () => "A child is born",
  married: () => "A wedding",
  fire: () => "Fire!",
  nomads_arrived: () => "Nomads have come",
};

export function townsfolk({ world, rules }: Game): Entity[] {
  const kinds = rules
    .names("kinds")
    .filter((kind) => (rules.definition("kinds", kind) as JsonObject).townsfolk);
  const creatures = world.ids("creature").flatMap((id) => world.entity(id) ?? []);
  return creatures.filter(({ type }) => kinds.includes(type ?? ""));
}

function countGoals(people: Entity[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const goal of people.map((person) => person.goal ?? "Nothing")) {
    counts.set(goal, (counts.get(goal) ?? 0) + 1);
  }
  return counts;
}

export function showActivity(counts: Map<string, number>, who: string): void {
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const busiest = [...counts]
    .filter(([, count]) => count > 0)
    .sort(([a, m], [b, n]) => n - m || a.localeCompare(b));
  patch(byId("activity", HTMLElement), [
    element("h3", "", `${String(total)} ${who}, right now`),
    ...busiest
      .slice(0, MOST_ACTIVITIES)
      .map(([goal, count]) => meter(goal, count, total, colourOf(goal))),
  ]);
}

/** Fades whatever lies on the map over this point of the window. */
export function uncover(point: Cell | null): void {
  for (const card of document.querySelectorAll(".card, #news")) {
    const { x, y, width, height } = card.getBoundingClientRect();
    const covers =
      point !== null &&
      Math.abs(point.x - x - width / 2) < width / 2 + ROOM &&
      Math.abs(point.y - y - height / 2) < height / 2 + ROOM;
    card.classList.toggle("covering", covers);
  }
}

function showDigest({ world, seed, isStock }: Game, isPaused: boolean): void {
  const footer = byId("digest", HTMLElement);
  const command = `thorp run --seed ${String(seed)} --ticks ${String(world.tick)}`;
  const native = isStock
    ? [", the same as ", element("code", "", command)]
    : [", under your goals"];
  const parts = isPaused
    ? ["Digest ", element("code", "", world.digest()), ...native]
    : [`Seed ${String(seed)}. Pause to see the digest of the town.`];
  // Left alone while it is the same, so that it can be selected and copied.
  if (footer.textContent !== element("p", "", ...parts).textContent) {
    footer.replaceChildren(...parts);
  }
}

export function showStatus(game: Game, isPaused: boolean): void {
  const town = game.world.town();
  const hour = String(town.hour).padStart(2, "0");
  byId("date", HTMLElement).textContent =
    `${pretty(seasonOf(town))} of year ${String(town.year + 1)}, ${hour}:00`;
  showActivity(countGoals(townsfolk(game)), "people");
  showDigest(game, isPaused);
}

export function showNews(events: WorldEvent[]): void {
  const news = byId("news", HTMLElement);
  for (const { type, name } of events) {
    const headline = HEADLINES[type]?.(name ?? "building");
    if (headline) {
      const item = news.appendChild(element("li", "", headline));
      setTimeout(item.remove.bind(item), NEWS_MILLISECONDS);
    }
  }
  news.replaceChildren(...[...news.children].slice(-MOST_NEWS));
}
