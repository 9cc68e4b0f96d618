// Starts the town, runs it in step with the display, and connects the controls.
import { type Entity, type Id, loadStock, Thorp, ThorpError } from "../lib/index.js";
import { Camera } from "./camera.js";
import { brushOf, byId, element, messageOf, pretty, showTab } from "./dom.js";
import { Editor } from "./editor.js";
import { type Links, renderExplanation } from "./explain.js";
import { Game } from "./game.js";
import { Scene } from "./scene.js";
import { showNews, showStatus, townsfolk } from "./status.js";

const TICKS_PER_MILLISECOND = 60 / 1000;
const LONGEST_FRAME = 100; // milliseconds; a slow machine runs slower instead of falling behind
const PANEL_INTERVAL = 300;
const FASTEST_WITH_NIGHTS = 20;
const HEAD_START = 55500; // ticks: a summer morning, with the first houses up
const TABS = ["why", "edit"];

const notice = byId("notice", HTMLElement);

function setting(name: string, fallback: number, most: bigint): bigint {
  const text = new URLSearchParams(location.search).get(name) ?? String(fallback);
  if (!/^\d+$/.test(text) || BigInt(text) > most) {
    throw new RangeError(
      `${name} must be a whole number from 0 to ${String(most)}, not "${text}".`,
    );
  }
  return BigInt(text);
}

class Page implements Links {
  private readonly camera: Camera;
  private readonly scene: Scene;
  private readonly editor: Editor;
  private readonly why = byId("why", HTMLElement);
  private readonly speeds = [...byId("speeds", HTMLElement).querySelectorAll("button")];
  private selected: Id = 0;
  private explained = "";
  private speed = 0;
  private owedTicks = 0;
  private lastFrame = performance.now();
  private lastPanels = 0;

  constructor(private readonly game: Game) {
    const canvas = byId("map", HTMLCanvasElement);
    this.camera = new Camera(canvas, (cell) => {
      this.show(this.scene.entityAt(cell) || this.selected);
    });
    this.scene = new Scene(brushOf(canvas), this.camera, game);
    this.editor = new Editor(game, this.showPanels.bind(this));
    for (const button of this.speeds) {
      button.onclick = this.setSpeed.bind(this, Number(button.value));
    }
    byId("why-tab", HTMLElement).onclick = showTab.bind(null, TABS, "why");
    byId("edit-tab", HTMLElement).onclick = showTab.bind(null, TABS, "edit");
    byId("next", HTMLElement).onclick = this.selectNext.bind(this);
    byId("restart", HTMLElement).onclick = () => {
      game.restart(BigInt.asUintN(64, game.seed + 1n));
      this.arrive();
    };
    this.arrive();
  }

  select(id: Id): void {
    const area = this.game.world.entity(id)?.area;
    if (area) {
      this.camera.lookAt({ x: area.x + area.width / 2, y: area.y + area.height / 2 });
    }
    this.show(id);
  }

  openGoal(goal: string): void {
    this.editor.open(goal);
    showTab(TABS, "edit");
  }

  nameOf(id: Id): string {
    const { world } = this.game;
    const type = world.entity(id)?.type;
    const name = type ? world.explain(id).name : "gone";
    return typeof name === "string" ? name : `${pretty(type ?? "")} ${String(id)}`;
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    for (const button of this.speeds) {
      button.ariaPressed = String(Number(button.value) === speed);
    }
    this.showPanels();
  }

  frame(now: number): void {
    const elapsed = Math.min(Math.max(now - this.lastFrame, 0), LONGEST_FRAME);
    this.lastFrame = now;
    this.owedTicks += elapsed * TICKS_PER_MILLISECOND * this.speed;
    if (this.owedTicks >= 1) {
      showNews(this.game.world.step(Math.floor(this.owedTicks)));
      this.owedTicks %= 1;
    }
    if (this.speed > 0 && now - this.lastPanels > PANEL_INTERVAL) {
      this.lastPanels = now;
      this.showPanels();
    }
    this.scene.draw(this.selected, this.speed <= FASTEST_WITH_NIGHTS);
  }

  private arrive(): void {
    const town = this.game.world.town();
    const distance = ({ area }: Entity) =>
      Math.hypot(area.x - town.width / 2, area.y - town.height / 2);
    this.camera.frame(town);
    this.show(townsfolk(this.game).sort((a, b) => distance(a) - distance(b))[0]?.id ?? 0);
  }

  private selectNext(): void {
    const ids = townsfolk(this.game).map(({ id }) => id);
    this.select(ids[(ids.indexOf(this.selected) + 1) % ids.length] ?? 0);
  }

  private show(id: Id): void {
    this.selected = id;
    showTab(TABS, "why");
    this.showPanels();
  }

  private showPanels(): void {
    this.scene.refresh();
    showStatus(this.game, this.speed === 0);
    // Replacing a link under a pressed button would swallow the click.
    if (this.why.matches(":active") && this.speed > 0) {
      return;
    }
    try {
      const why = this.game.world.explain(this.selected);
      if (JSON.stringify(why) !== this.explained) {
        this.explained = JSON.stringify(why);
        this.why.replaceChildren(...renderExplanation(why, this));
      }
    } catch (error) {
      if (!(error instanceof ThorpError)) {
        throw error;
      }
      this.explained = "";
      this.why.replaceChildren(element("p", "", "That one is gone. Click someone else."));
    }
  }
}

async function start(): Promise<void> {
  const seed = setting("seed", 1, 2n ** 64n - 1n);
  const ticks = Number(setting("ticks", HEAD_START, 100_000_000n));
  const speed = Number(
    setting("speed", matchMedia("(prefers-reduced-motion)").matches ? 0 : 1, 1000n),
  );
  const game = new Game(...(await Promise.all([Thorp.load(), loadStock()])), seed);
  while (game.world.tick < ticks) {
    game.world.step(Math.min(ticks - game.world.tick, HEAD_START));
    await new Promise((resolve) => setTimeout(resolve));
  }
  const page = new Page(game);
  page.setSpeed(speed);
  notice.textContent = "";
  for (;;) {
    page.frame(await new Promise(requestAnimationFrame));
  }
}

start().catch((error: unknown) => {
  notice.textContent = `The town has stopped: ${messageOf(error)}`;
});
