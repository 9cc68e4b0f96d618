// The goal editor: shows a goal as JSON, applies it to the running town, and points at mistakes.
import { type Diagnostic, type Json, ThorpError } from "../lib/index.js";
import { byId, element, link, messageOf } from "./dom.js";
import type { Game } from "./game.js";

const EXAMPLE_NAME = "Stretch your legs";
const EXAMPLE = `// A new goal. Apply it and watch, then
// try "NEED_NORMAL" or another radius.
{
  "name": "${EXAMPLE_NAME}",
  "selectors": [{
    "priority": "JOB_URGENT",
    "conditions": [{
      "need": "FOOD",
      "operator": "GREATER_THAN",
      "value": 50
    }]
  }],
  "steps": [
    {"do": "find_point", "radius": 10},
    "GoToLocation",
    {"do": "wait", "hours": 0.1}
  ]
}
`;
const WIDTH = 46;

/** Indented JSON, with whatever is short on one line. */
function format(value: Json, indent = "", room = WIDTH): string {
  if (typeof value !== "object" || value === null) {
    return JSON.stringify(value);
  }
  const inner = `${indent}  `;
  const parts = Object.entries(value).map(([key, member]) => {
    const label = Array.isArray(value) ? "" : `${JSON.stringify(key)}: `;
    return label + format(member, inner, WIDTH - inner.length - label.length);
  });
  const [open, close] = Array.isArray(value) ? ["[", "]"] : ["{", "}"];
  const line = open + parts.join(", ") + close;
  return line.length <= room
    ? line
    : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

function pathOf(goal: string): string {
  return `goals/${encodeURIComponent(goal)}.json`;
}

export class Editor {
  private readonly menu = byId("goal", HTMLSelectElement);
  private readonly source = byId("source", HTMLTextAreaElement);
  private readonly lines = byId("lines", HTMLElement);
  private readonly findings = byId("findings", HTMLElement);
  private readonly originals = new Map([[EXAMPLE_NAME, EXAMPLE]]);
  /** What was typed, applied or not, so that a look at another goal loses nothing. */
  private readonly drafts = new Map<string, string>();

  constructor(
    private readonly game: Game,
    private readonly changed: () => void,
  ) {
    this.menu.append(new Option(`A new goal: ${EXAMPLE_NAME}`, EXAMPLE_NAME));
    this.listGoals();
    this.menu.onchange = () => {
      this.open(this.menu.value);
    };
    this.source.oninput = () => {
      this.drafts.set(this.menu.value, this.source.value);
      this.numberLines([]);
    };
    this.source.onscroll = () => (this.lines.scrollTop = this.source.scrollTop);
    this.source.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        this.apply();
      }
    };
    byId("apply", HTMLElement).onclick = this.apply.bind(this);
    byId("revert", HTMLElement).onclick = this.revert.bind(this);
    this.open(EXAMPLE_NAME);
  }

  open(goal: string): void {
    this.menu.value = goal;
    this.source.value = this.drafts.get(goal) ?? this.originals.get(goal) ?? "";
    this.findings.replaceChildren();
    this.numberLines([]);
  }

  private listGoals(): void {
    const { rules } = this.game;
    for (const goal of rules.names("goals").filter((name) => !this.originals.has(name))) {
      const definition = rules.definition("goals", goal) as Record<string, Json>;
      this.originals.set(goal, `${format({ name: goal, ...definition })}\n`);
      this.menu.append(new Option(goal, goal));
    }
  }

  private apply(): void {
    const edits = { ...this.game.edits, [pathOf(this.menu.value)]: this.source.value };
    this.change(edits, "Applied. People weigh it when they next choose what to do.");
  }

  private revert(): void {
    const goal = this.menu.value;
    const others = Object.entries(this.game.edits).filter(([path]) => path !== pathOf(goal));
    if (!(pathOf(goal) in this.game.edits) || this.change(Object.fromEntries(others), "")) {
      this.drafts.delete(goal);
      this.open(goal);
    }
  }

  private change(edits: Record<string, string>, success: string): boolean {
    try {
      this.report(this.game.applyEdits(edits), element("li", "", success));
    } catch (error) {
      const found = error instanceof ThorpError ? error.diagnostics : [];
      const reason = found.length > 0 ? "" : `${messageOf(error)} `;
      this.report(found, element("li", "error", `${reason}The town carries on as before.`));
      return false;
    }
    this.listGoals();
    this.changed();
    return true;
  }

  private report(found: readonly Diagnostic[], outcome: HTMLElement): void {
    const isHere = (diagnostic: Diagnostic) => diagnostic.file === pathOf(this.menu.value);
    const items = found.map((diagnostic) => {
      const { file, line, column, severity, message } = diagnostic;
      const place = `line ${String(line)}, column ${String(column)}`;
      const where = isHere(diagnostic)
        ? link(place, this.moveCaret.bind(this, diagnostic))
        : `${decodeURIComponent(file)}, ${place}`;
      return element(
        "li",
        severity,
        severity === "error" ? "Error at " : "Warning at ",
        where,
        `: ${message}`,
      );
    });
    this.findings.replaceChildren(...items, outcome);
    this.numberLines(found.filter(isHere).map(({ line }) => line));
  }

  private numberLines(faulty: number[]): void {
    const numbers = this.source.value.split("\n").map((_, i) => i + 1);
    this.lines.replaceChildren(
      ...numbers.map((line) => element("div", faulty.includes(line) ? "error" : "", String(line))),
    );
  }

  private moveCaret({ line, column }: Diagnostic): void {
    const lines = this.source.value.split("\n");
    // The engine counts characters, and a text area counts UTF-16 units.
    const start = Array.from(lines[line - 1] ?? "")
      .slice(0, column - 1)
      .join("");
    const at = [...lines.slice(0, line - 1), start].join("\n").length;
    this.source.focus();
    this.source.setSelectionRange(at, at + 1);
    this.source.scrollTop = (this.source.scrollHeight * (line - 3)) / lines.length;
  }
}
