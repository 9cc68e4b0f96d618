// The message over the map. Each one has a way on.
import { byId, element } from "./dom.js";

const notice = byId("notice", HTMLElement);

function show(role: string, parts: HTMLElement[], ways: Record<string, () => void>): void {
  const buttons = Object.entries(ways).map(([label, onclick]) =>
    Object.assign(element("button", "", label), { onclick }),
  );
  notice.role = role;
  notice.replaceChildren(...parts, ...buttons);
}

export function clearNotice(): void {
  if (notice.contains(document.activeElement)) {
    byId("map", HTMLElement).focus();
  }
  notice.replaceChildren();
}

export function showNotice(sentences: string[], ways: Record<string, () => void>): void {
  show(
    "alert",
    sentences.map((sentence) => element("p", "", sentence)),
    ways,
  );
}

/** Returns what moves the bar on. */
export function showProgress(
  most: number,
  ways: Record<string, () => void>,
): (value: number, text: string) => void {
  const line = element("p", "");
  const bar = Object.assign(element("progress", ""), { max: most, ariaLabel: "Ticks simulated" });
  show("group", [line, bar], ways);
  return (value, text) => {
    bar.value = value;
    line.textContent = text;
  };
}
