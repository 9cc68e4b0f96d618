// A menu of everyone and everything that can be asked why, for those without a pointer.
import type { Entity, Id } from "../lib/index.js";
import { byId, element } from "./dom.js";
import type { Game } from "./game.js";
import { townsfolk } from "./status.js";

export class Chooser {
  private readonly menu = byId("chooser", HTMLSelectElement);
  private selected: Id = 0;

  constructor(
    private readonly game: Game,
    chosen: (id: Id) => void,
  ) {
    // It is listed when it is reached, and holds still while it is used.
    this.menu.onfocus = this.menu.onpointerdown = this.list.bind(this);
    this.menu.onchange = () => {
      this.selected = Number(this.menu.value);
      chosen(this.selected);
    };
  }

  show(id: Id): void {
    if (id !== this.selected) {
      this.selected = id;
      this.list();
    }
  }

  list(): void {
    const { world } = this.game;
    const all = (kind: "creature" | "building") =>
      world.ids(kind).flatMap((id) => world.entity(id) ?? []);
    const people = townsfolk(this.game);
    const ids = new Set(people.map(({ id }) => id));
    const animals = all("creature").filter(({ id }) => !ids.has(id));
    this.menu.replaceChildren(
      this.group("People", people),
      this.group("Buildings", all("building")),
      this.group("Animals", animals),
    );
    this.menu.value = String(this.selected);
  }

  /** Those that share a name are numbered. */
  private group(label: string, entities: Entity[]): HTMLElement {
    const named = entities
      .map(({ id }) => ({ id, name: this.game.nameOf(id) }))
      .sort((a, b) => a.name.localeCompare(b.name));
    let run = 0;
    const options = named.map(({ id, name }, i) => {
      run = named[i - 1]?.name === name ? run + 1 : 1;
      const isShared = run > 1 || named[i + 1]?.name === name;
      return new Option(isShared ? `${name} ${String(run)}` : name, String(id));
    });
    return Object.assign(element("optgroup", "", ...options), { label });
  }
}
