// Turns the members of an explanation into names and sentences.
import type { Id, Json, JsonObject, Telling } from "../lib/index.js";
import { link } from "./dom.js";

/** What the page or the inspector knows beyond the explanation. */
export interface Links {
  /** Whether ids, ticks and cells are of use to the reader. */
  readonly showsNumbers: boolean;
  select(id: Id): void;
  openGoal(goal: string): void;
  isEdited(goal: string): boolean;
  nameOf(id: Id): string;
  text(section: string, name: string): string;
  say(reason: string, because: JsonObject, about: Telling["about"]): string;
}

export type Phrase = (Node | string)[];

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function listIn(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : value ? [value] : [];
}

/** A value in words. Whatever is null, false, zero or empty comes out as "". */
export function describe(value: Json | undefined): string {
  if (Array.isArray(value)) {
    return value.map((each) => (each === 0 ? "0" : describe(each))).join(", ");
  }
  if (isObject(value)) {
    const members = Object.entries(value).map(([key, member]) => {
      const text = key === "id" || key.endsWith("because") ? "" : describe(member);
      return [key.replaceAll("_", " "), text && isObject(member) ? `(${text})` : text];
    });
    return members
      .filter(([, text]) => text)
      .map((pair) => pair.join(" "))
      .join(", ");
  }
  return value === true ? "yes" : value ? String(value) : "";
}

/** "A, B and C". */
function joined(parts: Phrase): Phrase {
  return parts.flatMap((part, i) =>
    i === 0 ? [part] : [i < parts.length - 1 ? ", " : " and ", part],
  );
}

/** Each of these gives an empty phrase if there is nothing to name. */
export class Words {
  private readonly about: Telling["about"];

  constructor(
    readonly links: Links,
    { sex }: JsonObject,
  ) {
    this.about = !sex ? "it" : sex === "female" ? "her" : "him";
  }

  entities(value: Json | undefined): Phrase {
    const { links } = this;
    const ids = listIn(value).filter((id) => typeof id === "number");
    return joined(
      ids.map((id) => link(links.nameOf(id), links.select.bind(links, id), String(id))),
    );
  }

  names(section: string, value: Json | undefined): Phrase {
    const names = listIn(value).filter((name) => typeof name === "string");
    return joined(names.map((name) => this.links.text(section, name).toLowerCase()));
  }

  goods(value: Json | undefined): Phrase {
    const held = Object.entries(isObject(value) ? value : {}).filter(([, count]) => count);
    return joined(
      held.map(
        ([item, count]) => `${this.links.text("goods", item).toLowerCase()} (${describe(count)})`,
      ),
    );
  }

  reason(reason: Json | undefined, because: Json | undefined): string {
    return isObject(because)
      ? this.links.say(describe(reason), because, this.about)
      : describe(reason);
  }
}
