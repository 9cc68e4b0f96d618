// The goal editor: shows a goal as JSON, applies it to the running town, and points at mistakes.
import { type Diagnostic, ThorpError } from "../lib/index.js";
import { byId, element, link, messageOf } from "./dom.js";
import type { Game } from "./game.js";
import { GoalBook, nameIn, pathOf, type Sheet } from "./goal-book.js";

function labelOf({ kind, current, isEdited, draft }: Sheet): string {
  const marks = [
    isEdited && (kind === "new" ? "yours" : "edited"),
    draft !== null && "not applied",
  ];
  const name = kind === "template" ? "A new goal" : current.name;
  return marks.some(Boolean) ? `${name} (${marks.filter(Boolean).join(", ")})` : name;
}

export class Editor {
  private readonly menu = byId("goal", HTMLSelectElement);
  private readonly source = byId("source", HTMLTextAreaElement);
  private readonly lines = byId("lines", HTMLElement);
  private readonly findings = byId("findings", HTMLElement);
  private readonly book: GoalBook;
  private sheet: Sheet;

  constructor(
    game: Game,
    private readonly changed: () => void,
  ) {
    this.book = new GoalBook(game);
    this.sheet = this.book.template;
    this.menu.onchange = () => {
      this.turnTo(this.book.sheets[this.menu.selectedIndex] ?? this.sheet);
    };
    this.source.oninput = () => {
      const { value } = this.source;
      this.sheet.draft = value === this.sheet.current.text ? null : value;
      this.listGoals();
      this.numberLines([]);
    };
    this.source.onscroll = () => (this.lines.scrollTop = this.source.scrollTop);
    this.source.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        this.attempt(this.apply.bind(this));
      }
    };
    byId("apply", HTMLElement).onclick = this.attempt.bind(this, this.apply.bind(this));
    byId("undo", HTMLElement).onclick = this.attempt.bind(this, this.undo.bind(this));
    this.turnTo(this.sheet);
  }

  open(goal: string): void {
    this.turnTo(this.book.find(goal) ?? this.sheet);
    this.menu.focus();
  }

  isEdited(goal: string): boolean {
    return this.book.find(goal)?.isEdited ?? false;
  }

  private turnTo(sheet: Sheet): void {
    this.sheet = sheet;
    this.source.value = sheet.draft ?? sheet.current.text;
    this.findings.replaceChildren();
    this.listGoals();
    this.numberLines([]);
  }

  private listGoals(): void {
    const { options } = this.menu;
    options.length = this.book.sheets.length;
    for (const [i, sheet] of this.book.sheets.entries()) {
      (options.item(i) ?? new Option()).text = labelOf(sheet);
    }
    this.menu.selectedIndex = this.book.sheets.indexOf(this.sheet);
  }

  private apply(): [string, Diagnostic[]] {
    const from = this.sheet;
    if (from.draft === null && from.kind !== "template") {
      return ["Nothing to apply: this is the goal in force.", []];
    }
    const { sheet, warnings } = this.book.apply(from, this.source.value);
    this.turnTo(sheet);
    const copied =
      sheet !== from && from.kind === "stock"
        ? ` as a new goal, beside "${from.current.name}"`
        : "";
    return [`Applied${copied}. People weigh it when they next choose what to do.`, warnings];
  }

  /** What was typed goes first, and then one applied version at a time. */
  private undo(): [string, Diagnostic[]] {
    const { sheet, book } = this;
    if (sheet.draft !== null) {
      sheet.draft = null;
      this.turnTo(sheet);
      return ["Undid what you typed. The town is as it was.", []];
    }
    if (sheet.versions.length === 0) {
      return ["Nothing to undo.", []];
    }
    const warnings = book.undo(sheet);
    const isGone = !book.sheets.includes(sheet);
    this.turnTo(isGone ? book.template : sheet);
    return [isGone ? `Removed "${sheet.current.name}".` : "Undid the last Apply.", warnings];
  }

  private attempt(change: () => [string, Diagnostic[]]): void {
    try {
      const [outcome, warnings] = change();
      this.report(warnings, element("li", "", outcome));
    } catch (error) {
      const found = error instanceof ThorpError ? error.diagnostics : [];
      const reason = found.length > 0 ? "" : `${messageOf(error)} `;
      this.report(found, element("li", "error", `${reason}The town carries on as before.`));
    }
    this.changed();
  }

  private report(found: readonly Diagnostic[], outcome: HTMLElement): void {
    const path = pathOf(nameIn(this.source.value));
    const isHere = (diagnostic: Diagnostic) => diagnostic.file === path;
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
    this.findings.scrollIntoView({ block: "nearest" });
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
