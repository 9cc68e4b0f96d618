// Builds elements. Children that are strings become text, never markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`The page has no #${id}.`);
  }
  return found;
}

export function brushOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const brush = canvas.getContext("2d");
  if (!brush) {
    throw new Error("This browser cannot draw on a canvas.");
  }
  return brush;
}

export function showTab(tabs: readonly string[], chosen: string): void {
  for (const name of tabs) {
    byId(`${name}-tab`, HTMLElement).ariaSelected = String(name === chosen);
    byId(`${name}-panel`, HTMLElement).hidden = name !== chosen;
  }
}

/** Tells `patch` which element of one update is which of the next. */
export function keyed(key: string, made: HTMLElement): HTMLElement {
  made.dataset.key = key;
  return made;
}

export function link(text: string, follow: () => void, key = text): HTMLElement {
  const button = element("button", "link", text);
  button.onclick = follow;
  return keyed(key, button);
}

export function meter(label: string, value: number, most: number, colour: string): HTMLElement {
  const bar = element("div", "");
  bar.style.width = `${String((100 * value) / most)}%`;
  bar.style.background = colour;
  const number = element("span", "", String(Math.round(value)));
  return element("div", "meter", element("span", "", label), element("div", "track", bar), number);
}

/** "wood_house" and "FOOD" become "Wood house" and "Food". */
export function pretty(name: string): string {
  const words = (/[a-z]/.test(name) ? name : name.toLowerCase()).replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
