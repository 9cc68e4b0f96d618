// Starts the town, runs it in step with the display, and connects the controls.
import {
  type Cell,
  type Entity,
  type Id,
  type JsonObject,
  loadStock,
  type Telling,
  Thorp,
  ThorpError,
} from "../lib/index.js";
import { readAddress, type Settings, writeAddress } from "./address.js";
import { Camera } from "./camera.js";
import { Chooser } from "./chooser.js";
import { brushOf, byId, element, messageOf, showTab } from "./dom.js";
import { Editor } from "./editor.js";
import { renderExplanation } from "./explain.js";
import { Game } from "./game.js";
import { clearNotice, showNotice, showProgress } from "./notice.js";
import { patch } from "./patch.js";
import { Scene } from "./scene.js";
import { showNews, showStatus, townsfolk, uncover } from "./status.js";
import type { Links } from "./words.js";

const TICKS_PER_MILLISECOND = 60 / 1000;
// In milliseconds. A slow machine runs slower instead of falling behind.
const [LONGEST_FRAME, PANEL_INTERVAL, SLICE, GLIMPSE_INTERVAL] = [100, 300, 50, 1500];
const TICKS_AT_ONCE = 750;
const FASTEST_WITH_NIGHTS = 20;
const TABS = ["why", "edit"];

function middleOf({ area }: Entity): Cell {
  return { x: area.x + area.width / 2, y: area.y + area.height / 2 };
}

function enableControls(enabled: boolean): void {
  for (const controls of document.querySelectorAll("fieldset")) {
    controls.disabled = !enabled;
  }
}

class Page implements Links {
  readonly showsNumbers = false;
  private readonly camera: Camera;
  private readonly scene: Scene;
  private readonly editor: Editor;
  private readonly chooser: Chooser;
  private readonly why = byId("why", HTMLElement);
  private readonly speeds = [...byId("speeds", HTMLElement).querySelectorAll("button")];
  private selected: Id = 0;
  private speed = 0;
  /** The tick that the town is being hurried to. */
  private awaited = 0;
  private owedTicks = 0;
  private lastFrame = performance.now();
  private lastPanels = 0;

  constructor(private readonly game: Game) {
    const canvas = byId("map", HTMLCanvasElement);
    this.camera = new Camera(canvas, (cell, reach) => {
      this.show(this.scene.entityAt(cell, reach) || this.selected);
    });
    this.scene = new Scene(brushOf(canvas), this.camera, game);
    this.editor = new Editor(game, this.showPanels.bind(this));
    this.chooser = new Chooser(game, this.select.bind(this));
    for (const button of this.speeds) {
      button.onclick = () => {
        this.stopHurrying();
        this.setSpeed(Number(button.value));
      };
    }
    byId("why-tab", HTMLElement).onclick = showTab.bind(null, TABS, "why");
    byId("edit-tab", HTMLElement).onclick = showTab.bind(null, TABS, "edit");
    byId("next", HTMLElement).onclick = this.selectNext.bind(this);
    byId("restart", HTMLElement).onclick = this.restart.bind(this);
    this.camera.frame(game.world.town());
    showTab(TABS, "why");
  }

  select(id: Id): void {
    const entity = this.game.world.entity(id);
    if (entity) {
      this.camera.lookAt(middleOf(entity));
    }
    this.show(id);
  }

  openGoal(goal: string): void {
    showTab(TABS, "edit");
    this.editor.open(goal);
  }

  isEdited(goal: string): boolean {
    return this.editor.isEdited(goal);
  }

  nameOf(id: Id): string {
    return this.game.nameOf(id);
  }

  text(section: string, name: string): string {
    return this.game.text(section, name);
  }

  say(_reason: string, because: JsonObject, about: Telling["about"]): string {
    return this.game.world.say(because, { about });
  }

  async run({ ticks, speed, faults }: Settings): Promise<never> {
    this.setSpeed(speed);
    enableControls(true);
    await this.hurryTo(ticks);
    if (!this.game.world.entity(this.selected)) {
      this.selectMidmost();
    }
    this.showPanels();
    this.scene.draw(this.selected, false);
    clearNotice();
    if (faults.length > 0) {
      showNotice(faults, { "Carry on": clearNotice });
    }
    for (;;) {
      this.frame(await new Promise(requestAnimationFrame));
    }
  }

  /** In slices, so that the page answers meanwhile. */
  private async hurryTo(ticks: number): Promise<void> {
    const { game } = this;
    const { ticksPerYear } = game.world.town();
    const yearOf = (tick: number) => String(Math.floor(tick / ticksPerYear) + 1);
    const advance = showProgress(ticks, { "Stop here": this.stopHurrying.bind(this) });
    let lastGlimpse = performance.now();
    this.awaited = ticks;
    while (game.world.tick < this.awaited) {
      const start = performance.now();
      while (game.world.tick < this.awaited && performance.now() - start < SLICE) {
        game.world.step(Math.min(this.awaited - game.world.tick, TICKS_AT_ONCE));
      }
      advance(game.world.tick, `Simulating year ${yearOf(game.world.tick)} of ${yearOf(ticks)}…`);
      if (start - lastGlimpse > GLIMPSE_INTERVAL) {
        lastGlimpse = start;
        this.showPanels();
        this.scene.draw(this.selected, false);
      }
      await new Promise((resolve) => setTimeout(resolve));
    }
    this.awaited = 0;
  }

  private stopHurrying(): void {
    if (this.awaited > 0) {
      this.awaited = 0;
      writeAddress(this.game.seed, this.game.world.tick);
    }
  }

  private restart(): void {
    this.awaited = 0;
    this.game.restart(BigInt.asUintN(64, this.game.seed + 1n));
    writeAddress(this.game.seed, 0);
    clearNotice();
    this.camera.frame(this.game.world.town());
    this.selectMidmost();
    this.chooser.list();
  }

  private setSpeed(speed: number): void {
    this.speed = speed;
    for (const button of this.speeds) {
      button.ariaPressed = String(Number(button.value) === speed);
    }
    this.showPanels();
  }

  private frame(now: number): void {
    const elapsed = Math.min(Math.max(now - this.lastFrame, 0), LONGEST_FRAME);
    this.lastFrame = now;
    this.owedTicks += elapsed * TICKS_PER_MILLISECOND * this.speed;
    if (this.owedTicks >= 1) {
      showNews(this.game.world.step(Math.floor(this.owedTicks)));
      this.owedTicks %= 1;
    }
    // Moving a link from under a pressed button would swallow the click.
    const isDue = this.speed > 0 && now - this.lastPanels > PANEL_INTERVAL;
    if (isDue && !this.why.querySelector("button:active")) {
      this.lastPanels = now;
      this.showPanels();
    }
    this.scene.draw(this.selected, this.speed <= FASTEST_WITH_NIGHTS);
    const selected = this.game.world.entity(this.selected);
    uncover(selected && this.camera.onScreen(middleOf(selected)));
  }

  private selectMidmost(): void {
    const town = this.game.world.town();
    const distance = ({ area }: Entity) =>
      Math.hypot(area.x - town.width / 2, area.y - town.height / 2);
    const [midmost] = townsfolk(this.game).sort((a, b) => distance(a) - distance(b));
    this.take(midmost?.id ?? 0);
    if (midmost && !this.camera.shows(middleOf(midmost))) {
      this.camera.lookAt(middleOf(midmost));
    }
  }

  private selectNext(): void {
    const ids = townsfolk(this.game).map(({ id }) => id);
    this.select(ids[(ids.indexOf(this.selected) + 1) % ids.length] ?? 0);
  }

  private show(id: Id): void {
    showTab(TABS, "why");
    this.take(id);
  }

  private take(id: Id): void {
    if (id !== this.selected) {
      this.why.scrollTop = 0;
    }
    this.selected = id;
    this.chooser.show(id);
    this.showPanels();
  }

  private showPanels(): void {
    this.scene.refresh();
    showStatus(this.game, this.speed === 0);
    patch(this.why, this.explanation());
  }

  private explanation(): HTMLElement[] {
    try {
      return this.selected ? renderExplanation(this.game.world.explain(this.selected), this) : [];
    } catch (error) {
      if (!(error instanceof ThorpError)) {
        throw error;
      }
      return [element("p", "", "That one is gone. Choose another.")];
    }
  }
}

async function start(): Promise<void> {
  const settings = readAddress();
  let trouble = "The engine could not be loaded";
  try {
    const game = new Game(...(await Promise.all([Thorp.load(), loadStock()])), settings.seed);
    trouble = "The town has stopped";
    await new Page(game).run(settings);
  } catch (error) {
    enableControls(false);
    showNotice([`${trouble}: ${messageOf(error)}`], {
      "Try again": location.reload.bind(location),
      "Open the usual town": location.assign.bind(location, location.pathname),
    });
  }
}

void start();
