// What may not be done while the engine is waiting for a callback to return.
import type { Engine } from "./engine.js";

/** @internal */
export function outsideCallbacks(engine: Engine, deed: string): void {
  if (engine.running.callbacks > 0) {
    throw new Error(`An action or condition cannot ${deed}.`);
  }
}

/** @internal */
export function outsideConditions(engine: Engine): void {
  if (engine.running.conditions > 0) {
    throw new Error("A condition may only read the world.");
  }
}
