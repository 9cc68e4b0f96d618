// Written by scripts/generate-bindings. Do not edit.
import type { Area, Id, Place } from "../types.js";

export interface CommandKeys {
  acceptNomads: Record<string, never>;
  addAttribute: {
    attribute: string;
    value: number;
    target?: Id | string;
  };
  addStock: {
    stock: Readonly<Record<string, number>>;
    target?: Id | string;
    at?: Place;
    faction?: number;
  };
  answer: {
    request: number;
    result?: "pass" | "fail";
  };
  build: {
    type: string;
    /** Its top-left cell. */
    at: Place;
    /** Quarter turns clockwise. */
    rotation?: number;
    size?: Place;
    faction?: number;
    /** Labels what it makes. A `target` is a label or an entity's number. */
    id?: string;
    /** Of what it makes. */
    hostValue?: number | bigint | string;
  };
  buildRoad: {
    rect: Area;
    /** The stock ones are `dirt_road`, the default, `stone_road`, `bridge` and `remove_road`. */
    type?: string;
    faction?: number;
  };
  cancel: {
    target?: Id | string;
    rect?: Area;
    faction?: number;
  };
  chooseWork: {
    target: Id | string;
    job?: string;
  };
  clear: {
    target?: Id | string;
    rect?: Area;
    faction?: number;
    plants?: readonly string[];
  };
  demolish: {
    target: Id | string;
  };
  ignite: {
    target: Id | string;
  };
  infect: {
    target: Id | string;
    disease?: string;
  };
  keepStock: {
    target: Id | string;
    goods: string;
    amount: number;
  };
  lock: {
    target: Id | string;
    admits?: readonly string[];
  };
  move: {
    target: Id | string;
    to: Place;
  };
  order: {
    target: Id | string;
    goal: string;
    /** An entity for the slot `target`. */
    on?: Id | string;
    priority?: "LOWEST" | "WANT_NORMAL" | "WANT_URGENT" | "JOB_NORMAL" | "JOB_URGENT" | "NEED_NORMAL" | "NEED_URGENT" | "HIGHEST";
    /** A cell for the slot `point`, to which the stock goal `Go to` walks. */
    to?: Place;
  };
  paint: {
    rect: Area;
    terrain: string;
  };
  pause: {
    target: Id | string;
  };
  place: {
    type: string;
    /** Its top-left cell. */
    at: Place;
    /** Quarter turns clockwise. */
    rotation?: number;
    size?: Place;
    faction?: number;
    attributes?: Readonly<Record<string, number>>;
    statuses?: readonly string[];
    stock?: Readonly<Record<string, number>>;
    /** Labels what it makes. A `target` is a label or an entity's number. */
    id?: string;
    /** Of what it makes. */
    hostValue?: number | bigint | string;
  };
  plant: {
    type: string;
    rect: Area;
    percent?: number;
    /** As a share of its life; random if absent. */
    age?: number;
  };
  postJob: {
    type: string;
    at?: Place;
    target?: Id | string;
    spots?: number;
    urgency?: number;
    profession?: string;
    faction?: number;
    /** Labels what it makes. A `target` is a label or an entity's number. */
    id?: string;
    /** Of what it makes. */
    hostValue?: number | bigint | string;
  };
  prioritise: {
    target?: Id | string;
    rect?: Area;
    faction?: number;
    off?: boolean;
  };
  refuseNomads: Record<string, never>;
  remove: {
    target: Id | string;
  };
  reportWalk: {
    target: Id | string;
    at: Place;
    state?: "walking" | "arrived" | "stuck";
  };
  resume: {
    target: Id | string;
  };
  setAttribute: {
    attribute: string;
    value: number;
    target?: Id | string;
  };
  setHeadCount: {
    profession: string;
    count: number;
  };
  setHostValue: {
    target: Id | string;
    value: number | bigint | string;
  };
  setLimit: {
    goods: string;
    limit?: number;
    unlimited?: boolean;
  };
  setMovement: {
    target: Id | string;
    movement?: string;
  };
  setNeed: {
    target: Id | string;
    need: string;
    value: number;
  };
  setSchedule: {
    schedule: string;
    from: number;
    to: number;
    categories?: readonly ("ANY" | "NOURISHMENT" | "WORK" | "SLEEP" | "FREE_TIME" | "SCARED" | "MILITARY_DUTY")[];
  };
  setStaff: {
    target: Id | string;
    count: number;
  };
  setStatus: {
    status: string;
    target?: Id | string;
    /** For ever if absent; 0 removes it. */
    hours?: number;
  };
  spawn: {
    at: Place;
    kind?: string;
    stage?: string;
    profession?: string;
    faction?: number;
    /** If absent, its partner's or parent's. */
    home?: Id | string;
    workplace?: Id | string;
    movement?: string;
    /** One that its kind lacks is refused. */
    needs?: Readonly<Record<string, number>>;
    attributes?: Readonly<Record<string, number>>;
    statuses?: readonly string[];
    carrying?: Readonly<Record<string, number>>;
    equipped?: readonly string[];
    traits?: readonly string[];
    /**
     * In years of life. It sets the stage, unless that is given. If absent, `listed_age`; 3 for a
     * child and 9 for a student.
     */
    age?: number;
    /** If absent, its partner's opposite, or else each in turn. */
    sex?: "female" | "male";
    /** The latest adult listed without `joins`. It needs no ids, so it suits a generated city. */
    joins?: "partner" | "child";
    /** Up to 200 bytes. What follows the first space is the family name. Drawn if absent. */
    name?: string;
    /** The id of an adult listed earlier. */
    partner?: Id | string;
    /** One or two such ids. The first is a minor's guardian. */
    parents?: readonly (Id | string)[];
    /** Labels what it makes. A `target` is a label or an entity's number. */
    id?: string;
    /** Of what it makes. */
    hostValue?: number | bigint | string;
  };
  steer: {
    target: Id | string;
    off?: boolean;
  };
  trade: {
    target: Id | string;
    take: Readonly<Record<string, number>>;
    give?: Readonly<Record<string, number>>;
  };
  unlock: {
    target: Id | string;
  };
}

/** @internal The keys that hold a cell or a rectangle. */
export const PLACES: Record<keyof CommandKeys, string[]> = {
  acceptNomads: [],
  addAttribute: [],
  addStock: ["at"],
  answer: [],
  build: ["at", "size"],
  buildRoad: ["rect"],
  cancel: ["rect"],
  chooseWork: [],
  clear: ["rect"],
  demolish: [],
  ignite: [],
  infect: [],
  keepStock: [],
  lock: [],
  move: ["to"],
  order: ["to"],
  paint: ["rect"],
  pause: [],
  place: ["at", "size"],
  plant: ["rect"],
  postJob: ["at"],
  prioritise: ["rect"],
  refuseNomads: [],
  remove: [],
  reportWalk: ["at"],
  resume: [],
  setAttribute: [],
  setHeadCount: [],
  setHostValue: [],
  setLimit: [],
  setMovement: [],
  setNeed: [],
  setSchedule: [],
  setStaff: [],
  setStatus: [],
  spawn: ["at"],
  steer: [],
  trade: [],
  unlock: [],
};

/** Each runs at once, and returns the entity that it made, or 0. A refusal is thrown. */
export abstract class Commands {
  protected abstract give<Name extends keyof CommandKeys>(name: Name, keys: CommandKeys[Name]): Id;

  /** Puts the waiting band on the map, as families. */
  acceptNomads(keys: CommandKeys["acceptNomads"] = {}): Id {
    return this.give("acceptNomads", keys);
  }

  /** Adds to an attribute of the `target`, or of the town, within its range. */
  addAttribute(keys: CommandKeys["addAttribute"]): Id {
    return this.give("addAttribute", keys);
  }

  /** Adds goods to a `target`, whatever its capacity, or `at` a cell. */
  addStock(keys: CommandKeys["addStock"]): Id {
    return this.give("addStock", keys);
  }

  /** Ends a `request` on the next tick. The first answer counts, and later ones are refused. */
  answer(keys: CommandKeys["answer"]): Id {
    return this.give("answer", keys);
  }

  /** Lays out a site. */
  build(keys: CommandKeys["build"]): Id {
    return this.give("build", keys);
  }

  /** Posts a paving job on each suitable cell, at most 4,096. */
  buildRoad(keys: CommandKeys["buildRoad"]): Id {
    return this.give("buildRoad", keys);
  }

  /**
   * Removes a site or calls off a demolition; or withdraws clearing, paving or a posted job. At
   * most 16,384 cells.
   */
  cancel(keys: CommandKeys["cancel"] = {}): Id {
    return this.give("cancel", keys);
  }

  /** Picks one of a workplace's `choices`; without `job`, its default. */
  chooseWork(keys: CommandKeys["chooseWork"]): Id {
    return this.give("chooseWork", keys);
  }

  /**
   * Has plants, boulders and ore taken away, or only those in `plants`. What is ripe is kept. At
   * most 16,384 cells.
   */
  clear(keys: CommandKeys["clear"] = {}): Id {
    return this.give("clear", keys);
  }

  /** Has builders take a building down. */
  demolish(keys: CommandKeys["demolish"]): Id {
    return this.give("demolish", keys);
  }

  /** Sets a building on fire. */
  ignite(keys: CommandKeys["ignite"]): Id {
    return this.give("ignite", keys);
  }

  /** Gives a creature the `disease`, or the first, even if it is immune. */
  infect(keys: CommandKeys["infect"]): Id {
    return this.give("infect", keys);
  }

  /** Sets a level at a building whose stocking is `adjustable`. */
  keepStock(keys: CommandKeys["keepStock"]): Id {
    return this.give("keepStock", keys);
  }

  /** Locks a walkable building. With no `admits` nobody passes. */
  lock(keys: CommandKeys["lock"]): Id {
    return this.give("lock", keys);
  }

  /** Puts a creature on another cell at once. */
  move(keys: CommandKeys["move"]): Id {
    return this.give("move", keys);
  }

  /** Queues a goal for a creature. It interrupts from `NEED_URGENT` up. */
  order(keys: CommandKeys["order"]): Id {
    return this.give("order", keys);
  }

  /**
   * Changes terrain. Whoever it would bury steps back, or else moves to the nearest open cell, as
   * goods do.
   */
  paint(keys: CommandKeys["paint"]): Id {
    return this.give("paint", keys);
  }

  /** Stops all work at a building. A finished house is still lived in, stocked and heated. */
  pause(keys: CommandKeys["pause"]): Id {
    return this.give("pause", keys);
  }

  /** Puts up a finished building. */
  place(keys: CommandKeys["place"]): Id {
    return this.give("place", keys);
  }

  /** Puts plants on the map at once. */
  plant(keys: CommandKeys["plant"]): Id {
    return this.give("plant", keys);
  }

  /**
   * Posts a job, `at` a cell or on a `target`, that ends with one bout of work and a `job_done`
   * event.
   */
  postJob(keys: CommandKeys["postJob"]): Id {
    return this.give("postJob", keys);
  }

  /**
   * Puts the jobs of buildings, piles and plants, roadworks and posted jobs first on the board, or
   * with `off` back in line. At most 16,384 cells; a building is in a rectangle if its entrance is.
   */
  prioritise(keys: CommandKeys["prioritise"] = {}): Id {
    return this.give("prioritise", keys);
  }

  /** Sends the waiting band away. */
  refuseNomads(keys: CommandKeys["refuseNomads"] = {}): Id {
    return this.give("refuseNomads", keys);
  }

  /**
   * Takes anything away at once. What it held falls to the ground; a pile's goods count as
   * consumed. A job that serves a building or a pile is refused: it goes with what it serves.
   */
  remove(keys: CommandKeys["remove"]): Id {
    return this.give("remove", keys);
  }

  /** Says where the host has brought a steered creature, and whether that ends its walk. */
  reportWalk(keys: CommandKeys["reportWalk"]): Id {
    return this.give("reportWalk", keys);
  }

  /** Restarts a paused building. */
  resume(keys: CommandKeys["resume"]): Id {
    return this.give("resume", keys);
  }

  /** Sets an attribute of the `target`, or of the town. */
  setAttribute(keys: CommandKeys["setAttribute"]): Id {
    return this.give("setAttribute", keys);
  }

  /** Hires from the pool, or dismisses to it, and keeps the count as people come and go. */
  setHeadCount(keys: CommandKeys["setHeadCount"]): Id {
    return this.give("setHeadCount", keys);
  }

  /** Sets an entity's 64 bits for the host. */
  setHostValue(keys: CommandKeys["setHostValue"]): Id {
    return this.give("setHostValue", keys);
  }

  /**
   * Stops production while the town holds that many. With neither `limit` nor `unlimited`, the
   * content's applies again.
   */
  setLimit(keys: CommandKeys["setLimit"]): Id {
    return this.give("setLimit", keys);
  }

  /** Changes a creature's class; without `movement` it has none. */
  setMovement(keys: CommandKeys["setMovement"]): Id {
    return this.give("setMovement", keys);
  }

  /** Sets a creature's need. */
  setNeed(keys: CommandKeys["setNeed"]): Id {
    return this.give("setNeed", keys);
  }

  /**
   * Gives the hours `from` to `to`, which may wrap, other `categories`, or without any the
   * content's. A running goal is not cut short.
   */
  setSchedule(keys: CommandKeys["setSchedule"]): Id {
    return this.give("setSchedule", keys);
  }

  /** Sets how many a workplace employs, up to its `workers`. */
  setStaff(keys: CommandKeys["setStaff"]): Id {
    return this.give("setStaff", keys);
  }

  /** Gives the `target`, or the town, a status. */
  setStatus(keys: CommandKeys["setStatus"]): Id {
    return this.give("setStatus", keys);
  }

  /** Adds a creature. A stock citizen is a young adult labourer with a tool, a coat and full needs. */
  spawn(keys: CommandKeys["spawn"]): Id {
    return this.give("spawn", keys);
  }

  /** Lets the host move a creature, or with `off` gives it back. */
  steer(keys: CommandKeys["steer"]): Id {
    return this.give("steer", keys);
  }

  /** Barters with the merchant at a trading post. */
  trade(keys: CommandKeys["trade"]): Id {
    return this.give("trade", keys);
  }

  /** Lets everyone pass. */
  unlock(keys: CommandKeys["unlock"]): Id {
    return this.give("unlock", keys);
  }

}
