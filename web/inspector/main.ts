// The inspector: asks the host for what is in view, and for whichever panel is open.
import type { Cell, Id, JsonObject } from "../lib/index.js";
import { Camera } from "../page/camera.js";
import { brushOf, byId, element, link, messageOf, meter, pretty, showTab } from "../page/dom.js";
import { renderExplanation } from "../page/explain.js";
import { colourOf } from "../page/paint.js";
import { patch } from "../page/patch.js";
import { Scene } from "../page/scene.js";
import { showActivity } from "../page/status.js";
import { describe, type Links } from "../page/words.js";
import { renderGoal } from "./graph.js";
import { ask, type Creatures, type Follies, Remote, type Seen } from "./remote.js";

// In milliseconds.
const [FRAME_INTERVAL, PANEL_INTERVAL, PATIENCE] = [50, 500, 2000];
const PAGE_LENGTH = 100;
const TABS = ["why", "creatures", "goals", "follies"] as const;
type Tab = (typeof TABS)[number];

const notice = byId("notice", HTMLElement);
const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function titleOf({ name, type, kind, id }: Seen): string {
  return name ?? `${pretty(type ?? kind)} ${String(id)}`;
}

/** Moving a link from under a pressed button would swallow the click. */
function fill(id: string, children: Element[]): void {
  const panel = byId(id, HTMLElement);
  if (!panel.querySelector("button:active")) {
    patch(panel, children);
  }
}

class Inspector implements Links {
  readonly showsNumbers = true;
  private explained: Id = 0;
  private readonly camera: Camera;
  private readonly scene: Scene;
  private readonly goal = byId("goal", HTMLSelectElement);
  private readonly doing = byId("doing", HTMLSelectElement);
  private readonly floor = byId("floor", HTMLSelectElement);
  private tab: Tab = "creatures";
  private selected: Id = 0;
  private sought: Id = 0;
  private skipped = 0;
  private panelsDue = 0;

  constructor(private readonly remote: Remote) {
    const canvas = byId("map", HTMLCanvasElement);
    this.camera = new Camera(canvas, (cell, reach) => {
      this.selected = this.scene.entityAt(cell, reach) || this.selected;
      this.open("why");
    });
    this.scene = new Scene(brushOf(canvas), this.camera, remote);
    for (const tab of TABS) {
      byId(`${tab}-tab`, HTMLElement).onclick = this.open.bind(this, tab);
    }
    this.goal.onchange = this.open.bind(this, "goals");
    this.doing.onchange = this.turnTo.bind(this, 0);
    this.open(this.tab);
  }

  select(id: Id): void {
    this.selected = this.sought = id;
    this.open("why");
  }

  openGoal(goal: string): void {
    this.goal.selectedIndex = this.remote.rules.names("goals").indexOf(goal);
    this.open("goals");
  }

  isEdited(): boolean {
    return false;
  }

  text(_section: string, name: string): string {
    return pretty(name);
  }

  say(reason: string): string {
    return reason;
  }

  nameOf(id: Id): string {
    const entity = this.remote.entities.recall(id);
    return entity ? titleOf(entity) : `${entity === null ? "Gone" : "Number"} ${String(id)}`;
  }

  async update(): Promise<void> {
    const asked = this.selected;
    if (await this.remote.update(this.camera.area, this.floor.selectedIndex, asked)) {
      this.takeContent();
    }
    const { tick, town, selected } = this.remote.frame;
    const unshown = this.remote.frame.unshown + this.remote.frame.unshownStructures;
    if (this.sought && this.sought === asked) {
      this.sought = 0;
      if (selected) {
        this.lookAt(selected.area);
      }
    }
    const date = `Year ${String(town.year + 1)}, month ${String(town.month + 1)}, ${String(town.hour)}:00`;
    byId("date", HTMLElement).textContent = `${date} · tick ${String(tick)}`;
    notice.textContent = unshown ? `Zoom in: ${String(unshown)} things here are not shown.` : "";
    this.scene.refresh();
    this.scene.draw(this.selected, false);
    if (performance.now() >= this.panelsDue) {
      this.panelsDue = performance.now() + PANEL_INTERVAL;
      await this.showPanels();
    }
  }

  private lookAt(cell: Cell): void {
    this.camera.lookAt(cell);
    this.floor.selectedIndex = cell.floor ?? 0;
  }

  private takeContent(): void {
    const goals = this.remote.rules.names("goals");
    const { town } = this.remote.frame;
    this.camera.frame(town);
    this.floor.hidden = town.floors === 1;
    this.floor.replaceChildren(
      ...Array.from(
        { length: town.floors },
        (_, i) => new Option(i ? `Floor ${String(i)}` : "Surface"),
      ),
    );
    this.goal.replaceChildren(...goals.map((name) => new Option(name)));
    this.doing.replaceChildren(
      ...["Doing anything", "Nothing", ...goals].map((name) => new Option(name)),
    );
  }

  private open(tab: Tab): void {
    this.tab = tab;
    this.panelsDue = 0;
    showTab(TABS, tab);
  }

  private turnTo(skipped: number): void {
    this.skipped = skipped;
    this.open("creatures");
  }

  private async showPanels(): Promise<void> {
    const creatures = await ask<Creatures>("creatures", {
      goal: this.doing.selectedIndex - 1,
      skip: this.skipped,
    });
    const goals = ["Nothing", ...this.remote.rules.names("goals")];
    showActivity(new Map(goals.map((goal, i) => [goal, creatures.counts[i] ?? 0])), "creatures");
    if (this.tab === "creatures") {
      fill("creatures", this.renderCreatures(creatures));
    } else if (this.tab === "follies") {
      fill("follies", this.renderFollies(await ask("follies")));
    } else {
      await this.showReasons(await ask("why", { id: this.selected }));
    }
  }

  private async showReasons(why: JsonObject | null): Promise<void> {
    if (this.tab === "why") {
      if (this.explained !== this.selected) {
        this.explained = this.selected;
        byId("why", HTMLElement).scrollTop = 0;
      }
      const absence = this.selected ? "That one is gone." : "Click a creature or a building.";
      fill("why", why ? renderExplanation(why, this) : [element("p", "", absence)]);
    } else if (this.goal.selectedIndex >= 0) {
      const goal = await ask<JsonObject>("goal", { number: this.goal.selectedIndex + 1 });
      fill("graph", renderGoal(goal, why?.goal === this.goal.value ? describe(why.action) : ""));
    }
  }

  private renderCreatures({ listed, matching }: Creatures): Element[] {
    const rows = listed.map((each) =>
      element(
        "li",
        "",
        element("span", "tag", each.goal ?? ""),
        link(titleOf(each), this.select.bind(this, each.id), String(each.id)),
      ),
    );
    const next = this.skipped + PAGE_LENGTH < matching ? this.skipped + PAGE_LENGTH : 0;
    const turn =
      next || this.skipped ? [link(next ? "Next" : "First", this.turnTo.bind(this, next))] : [];
    return [
      element("h3", "", `${String(listed.length)} of ${String(matching)} `, ...turn),
      element("ul", "", ...rows),
    ];
  }

  private renderFollies({ latest, overview: { follies } }: Follies): Element[] {
    if (!follies) {
      return [
        element("p", "", "The game is not watching for follies. It can, with thorp_world_watch."),
      ];
    }
    const { total = 0, ...kinds } = follies;
    const visit = (id: Id, at: Cell) => {
      this.lookAt(at);
      this.selected = id;
      this.open("why");
    };
    const rows = latest.map(({ tick, subject, at, kind, reason }) =>
      element(
        "li",
        "",
        element("span", "tag", `tick ${String(tick)}`),
        link(`${pretty(kind)}: ${this.nameOf(subject)}`, visit.bind(null, subject, at)),
        element("small", "", reason ?? ""),
      ),
    );
    return [
      element("h3", "", `${String(total)} in all`),
      ...Object.entries(kinds).map(([kind, count]) =>
        meter(pretty(kind), count, total || 1, colourOf(kind)),
      ),
      element("h3", "", "Latest"),
      element("ul", "", ...rows),
    ];
  }
}

async function start(): Promise<void> {
  let inspector: Inspector | undefined;
  for (;;) {
    const impatience = setTimeout(() => {
      notice.textContent = "The game is not answering. It may be stopped in a debugger.";
    }, PATIENCE);
    try {
      inspector ??= new Inspector(await Remote.connect());
      await Promise.all([inspector.update(), sleep(FRAME_INTERVAL)]);
    } catch (error) {
      clearTimeout(impatience);
      notice.textContent = `Waiting for the game: ${messageOf(error)}`;
      await sleep(PATIENCE);
    }
    clearTimeout(impatience);
    await new Promise(requestAnimationFrame); // so that a hidden tab costs the game nothing
  }
}

void start();
