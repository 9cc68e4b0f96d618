// Actions and conditions that are written in JavaScript. web/glue.c calls them.
import * as check from "./check.js";
import type { Content } from "./content.js";
import { type Argument, Handle, type Pointer } from "./engine.js";
import { ACTION_MAX_STATE, ACTION_PASS, ACTION_WALKING } from "./generated/constants.js";
import { outsideConditions } from "./guard.js";
import { cellOf, CLAIM_TYPES } from "./naming.js";
import type { Claim, Id, JsonObject, Place } from "./types.js";
import { World } from "./world.js";

/** What an action receives. It and its `world` are good until the action returns. */
export interface ActionCall<State extends string = never> {
  readonly world: World;
  readonly creature: Id;
  /** The job that the creature holds, or 0. */
  readonly job: Id;
  /** An order's "on", or else what the job is at, or 0. */
  readonly target: Id;
  /** The action as the content wrote it. */
  readonly parameters: JsonObject;
  readonly state: Record<State, number>;
  /** Sets off, and gives what the action is to return. `wake` is then called on arrival. */
  walk: (to: Id | Place, within?: number) => number;
  /** Fills a slot for later actions, or with null empties it. Gives why it cannot, or null. */
  claim: (slot: string, claim: Claim | null) => string | null;
}

/** `start` and `wake` return the ticks until `wake` is due, PASS, FAIL, or what `walk` gave. */
export interface Action<State extends string = never> {
  /** The names of whole numbers that start at 0 and are saved with the world. */
  state?: readonly State[];
  /** Raise it when the meaning of `state` changes. */
  version?: number;
  start: (call: ActionCall<State>) => number;
  /** Without it, the action passes after its wait. */
  wake?: (call: ActionCall<State>) => number;
  /** Hears that the action was cut short. */
  cancel?: (call: ActionCall<State>) => void;
}

/** A reason is a clause in lower case. */
export type Condition = (
  world: World,
  subject: Id,
  parameters: JsonObject,
) => boolean | { holds: boolean; reason: string };

export interface Callbacks<States extends Record<string, string>> {
  actions?: { [Name in keyof States]: Action<States[Name]> };
  conditions?: Record<string, Condition>;
}

const PHASES = ["start", "wake", "cancel"] as const;
const [INT_MIN, INT_MAX, INT_SIZE] = [-(2 ** 31), 2 ** 31 - 1, 4];
/** A callback may ask the world something that calls another, but not without end. */
const DEEPEST = 4;

type Lend = <Type extends string>(type: Type, pointer: Pointer) => Handle<Type>;
type Body = (lend: Lend, ...args: number[]) => number;

/** Gives the context by which the engine is to call `body`. */
function register(content: Content, isCondition: boolean, body: Body): number {
  const { engine } = content;
  const context = ++engine.lastContext;
  content.contexts.push(context);
  engine.callbacks.set(context, (...args: Argument[]) => {
    const before = { ...engine.running };
    if (before.callbacks >= DEEPEST) {
      throw new RangeError("Actions and conditions call one another too deeply.");
    }
    const lent: Handle<string>[] = [];
    const lend: Lend = (type, pointer) => {
      const handle = new Handle(engine, type, pointer, true);
      lent.push(handle);
      return handle;
    };
    engine.running.callbacks++;
    engine.running.conditions += Number(isCondition);
    try {
      return body(lend, ...args.map((arg) => (typeof arg === "bigint" ? Number(arg) : arg >>> 0)));
    } finally {
      Object.assign(engine.running, before);
      for (const handle of lent) {
        handle.pointer = 0;
      }
    }
  });
  return context;
}

function parametersAt(content: Content, at: Pointer): JsonObject {
  const written = content.engine.json(at);
  return typeof written === "object" && !Array.isArray(written) ? (written ?? {}) : {};
}

function deeds(content: Content, call: Handle<"action_call">): Pick<ActionCall, "walk" | "claim"> {
  const { raw, engine } = content;
  return {
    walk(to, within = 0) {
      outsideConditions(engine);
      return typeof to === "number"
        ? raw.actionWalk(call, to, cellOf([0, 0]), within)
        : raw.actionWalk(call, 0, cellOf(to), within);
    },
    claim(slot, claim) {
      outsideConditions(engine);
      if (claim && !Object.hasOwn(CLAIM_TYPES, claim.type)) {
        check.refuse(claim.type, "a claim's type", `one of ${Object.keys(CLAIM_TYPES).join(", ")}`);
      }
      return raw.actionClaim(
        call,
        slot,
        claim && {
          type: CLAIM_TYPES[claim.type],
          target: claim.target,
          item: claim.item ? content.number("items", claim.item) : 0,
          facility: claim.facility ? content.number("facilities", claim.facility) : 0,
          amount: claim.amount,
          at: claim.at && cellOf(claim.at),
        },
      );
    },
  };
}

function actionBody(
  content: Content,
  name: string,
  action: Action<string>,
  fields: string[],
): Body {
  const { engine } = content;
  return (lend, phase, call, world, creature, job, target, parameters, stateAt) => {
    const read = (i: number) => engine.view.getInt32(stateAt + i * INT_SIZE, true);
    const state = Object.fromEntries(fields.map((field, i) => [field, read(i)]));
    const step = PHASES[phase] ?? "start";
    if (!action[step]) {
      return ACTION_PASS;
    }
    const result = action[step]({
      world: new World(content, lend("world", world)),
      creature,
      job,
      target,
      parameters: parametersAt(content, parameters),
      state,
      ...deeds(content, lend("action_call", call)),
    });
    const stray = Object.keys(state).find((field) => !fields.includes(field));
    if (stray !== undefined) {
      throw new TypeError(`The action ${name} sets "${stray}", which its state does not list.`);
    }
    fields.forEach((field, i) => {
      const value = check.integer(state[field], `${name}'s state "${field}"`, INT_MIN, INT_MAX);
      engine.set32(stateAt + i * INT_SIZE, value);
    });
    return step === "cancel"
      ? ACTION_PASS
      : check.integer(result, `the result of ${name}`, ACTION_WALKING, INT_MAX);
  };
}

function conditionBody(content: Content, name: string, condition: Condition): Body {
  return (lend, world, subject, parameters, reasonAt, capacity) => {
    const lent = new World(content, lend("world", world));
    const answer = condition(lent, subject, parametersAt(content, parameters));
    const isPlain = typeof answer !== "object";
    const holds = check.bool(isPlain ? answer : answer.holds, `the result of ${name}`);
    const usual = `${name} ${holds ? "holds" : "does not hold"}`;
    const reason = isPlain ? usual : check.text(answer.reason, `the reason of ${name}`);
    if (capacity > 0) {
      const room = content.engine.bytes(reasonAt, capacity).fill(0);
      new TextEncoder().encodeInto(reason, room.subarray(0, -1));
    }
    return Number(holds);
  };
}

/** @internal */
export function addCallbacks<States extends Record<string, string>>(
  content: Content,
  callbacks: Callbacks<States>,
): void {
  check.options(callbacks, "the callbacks", ["actions", "conditions"]);
  const { actions, conditions = {} } = callbacks;
  const { engine } = content;
  const add = (call: string, name: string, written: unknown, ...rest: number[]) => {
    if (typeof written !== "function") {
      check.refuse(written, name + (call === "web_add_action" ? ".start" : ""), "a function");
    }
    engine.scope(() => {
      engine.callChecked(call, content.handle.pointer, engine.lendText(name, "a name"), ...rest);
    });
  };
  for (const [name, action] of Object.entries((actions ?? {}) as Record<string, Action<string>>)) {
    if (typeof action === "object") {
      check.options(action, name, ["state", "version", "start", "wake", "cancel"]);
    }
    const fields = [...(action.state ?? [])];
    const size = check.integer(fields.length * INT_SIZE, "a state's size", 0, ACTION_MAX_STATE);
    const version = check.integer(action.version ?? 0, "version", 0, INT_MAX);
    const context = register(content, false, actionBody(content, name, action, fields));
    add("web_add_action", name, action.start, context, size, version);
  }
  for (const [name, condition] of Object.entries(conditions)) {
    const context = register(content, true, conditionBody(content, name, condition));
    add("web_add_condition", name, condition, context);
  }
}
