// The goals that the visitor can edit, each with the versions of it that were applied.
import type { Diagnostic, Json } from "../lib/index.js";
import type { Game } from "./game.js";

const EXAMPLE = `// A new goal. Apply it and watch, then
// try "NEED_NORMAL" or another radius.
{
  "name": "Stretch your legs",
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

export function pathOf(goal: string): string {
  return `goals/${encodeURIComponent(goal) || "unnamed"}.json`;
}

/** "" if it has none. Like the engine, it passes over comments and trailing commas. */
export function nameIn(text: string): string {
  const keepStrings = (match: string) => (match.startsWith('"') ? match : " ");
  const plain = text
    .replace(/"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g, keepStrings)
    .replace(/"(?:[^"\\]|\\.)*"|,(?=\s*[\]}])/g, keepStrings);
  try {
    const { name } = JSON.parse(plain) as { name?: unknown };
    return typeof name === "string" && name.trim() ? name : "";
  } catch {
    return "";
  }
}

interface Version {
  name: string;
  text: string;
}

export class Sheet {
  /** What was typed and not applied. */
  draft: string | null = null;
  /** The last is in force. */
  versions: Version[] = [];

  constructor(
    readonly original: Version,
    readonly kind: "template" | "stock" | "new",
  ) {}

  get current(): Version {
    return this.versions.at(-1) ?? this.original;
  }

  get isEdited(): boolean {
    return this.kind === "new" || this.current.text !== this.original.text;
  }
}

/** A change that throws has changed nothing. */
export class GoalBook {
  readonly template = new Sheet({ name: "", text: EXAMPLE }, "template");
  sheets = [this.template];

  constructor(private readonly game: Game) {
    for (const name of game.rules.names("goals")) {
      const definition = game.rules.definition("goals", name) as Record<string, Json>;
      this.sheets.push(new Sheet({ name, text: `${format({ name, ...definition })}\n` }, "stock"));
    }
  }

  find(name: string): Sheet | undefined {
    return this.sheets.find(({ current }) => current.name.toLowerCase() === name.toLowerCase());
  }

  /** A goal of the visitor's can be renamed. Any other, under another name, is a new one. */
  apply(from: Sheet, text: string): { sheet: Sheet; warnings: Diagnostic[] } {
    const name = nameIn(text);
    if (!name) {
      this.game.checkEdits({ [pathOf(name)]: text }); // it can say where a slip is
      throw new Error('This is not a goal. It must be one object, with a "name" and its "steps".');
    }
    const isNew = from.kind !== "new" && name !== from.current.name;
    const sheet = isNew ? new Sheet({ name, text }, "new") : from;
    const warnings = this.enforce(sheet, [...sheet.versions, { name, text }]);
    from.draft = null;
    return { sheet, warnings };
  }

  /** Goes back by one version. Before its first, a new goal is no more. */
  undo(sheet: Sheet): Diagnostic[] {
    return this.enforce(sheet, sheet.versions.slice(0, -1));
  }

  private enforce(sheet: Sheet, versions: Version[]): Diagnostic[] {
    const last = versions.at(-1);
    const namesake = last && this.find(last.name);
    if (namesake && namesake !== sheet) {
      throw new Error(
        `There is already a goal "${namesake.current.name}". Choose it from the list, or use another name.`,
      );
    }
    const others = this.sheets.filter((each) => each !== sheet && each.isEdited);
    const files = [...others.map(({ current }) => current), ...(last ? [last] : [])];
    const warnings = this.game.applyEdits(
      Object.fromEntries(files.map(({ name, text }) => [pathOf(name), text])),
    );
    sheet.versions = versions;
    if (!this.sheets.includes(sheet)) {
      this.sheets.splice(1, 0, sheet);
    }
    this.sheets = this.sheets.filter((each) => each.kind !== "new" || each.versions.length > 0);
    return warnings;
  }
}
