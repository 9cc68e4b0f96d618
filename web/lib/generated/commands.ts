// Written by scripts/generate-bindings. Do not edit.
import type { Area, Id, Place } from "../types.js";

export interface CommandKeys {
  acceptNomads: Record<string, never>;
  addAttribute: {
    attribute: string;
    value: number;
    target?: Id | string;
  };
  addBill: {
    target: Id | string;
    job: string;
    times?: number;
    until?: number;
    /** In the bench's list, where 0 is worked on first. A new bill goes last. */
    position?: number;
    paused?: boolean;
    /** Of the input that the outputs are made of. */
    material?: string;
    /** Of the input that the outputs are made of. */
    leastQuality?: number;
  };
  addStock: {
    stock: Readonly<Record<string, number>>;
    target?: Id | string;
    at?: Place;
    faction?: number;
    material?: string;
    quality?: number;
    /** In percent. */
    wear?: number;
    maker?: Id | string;
    /** From now. */
    spoilsHours?: number;
    liquid?: string;
    /** Units of `liquid` in each vessel; full if absent. */
    filled?: number;
  };
  addThought: {
    target: Id | string;
    thought: string;
  };
  allow: {
    target: Id | string;
    zone?: Id | string;
    /** Becomes an area that lasts while the `target` keeps to it. A job's `radius` still holds. */
    rect?: Area;
    floor?: number;
  };
  answer: {
    request: number;
    result?: "pass" | "fail";
  };
  attack: {
    target: Id | string;
    on: Id | string;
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
    floor?: number;
    /** The stock ones are `dirt_road`, the default, `stone_road`, `bridge` and `remove_road`. */
    type?: string;
    faction?: number;
  };
  buildStructure: {
    type: string;
    rect: Area;
    floor?: number;
    faction?: number;
    outline?: boolean;
    madeOf?: string;
  };
  cancel: {
    target?: Id | string;
    rect?: Area;
    floor?: number;
    faction?: number;
  };
  chooseWork: {
    target: Id | string;
    job?: string;
  };
  clear: {
    target?: Id | string;
    rect?: Area;
    floor?: number;
    faction?: number;
    plants?: readonly string[];
  };
  demolish: {
    target: Id | string;
  };
  demolishStructure: {
    rect: Area;
    floor?: number;
    faction?: number;
    layers?: readonly ("floor" | "wall" | "door" | "furniture")[];
  };
  dig: {
    rect: Area;
    floor?: number;
    into?: string;
    faction?: number;
  };
  doJob: {
    target: Id | string;
    job: Id | string;
  };
  draft: {
    target: Id | string;
    to?: Place;
  };
  dumpLiquid: {
    target: Id | string;
  };
  equip: {
    target: Id | string;
    item: string;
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
    floor?: number;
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
  placeStructure: {
    type: string;
    rect: Area;
    floor?: number;
    faction?: number;
    outline?: boolean;
    madeOf?: string;
  };
  plant: {
    type: string;
    rect: Area;
    floor?: number;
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
    floor?: number;
    faction?: number;
    off?: boolean;
  };
  refuseNomads: Record<string, never>;
  remove: {
    target: Id | string;
  };
  removeBill: {
    target: Id | string;
    bill: number;
  };
  removeStock: {
    target: Id | string;
    stock: Readonly<Record<string, number>>;
    material?: string;
    leastQuality?: number;
    /** The percent that must be left of their wear and of their shelf life. */
    leastCondition?: number;
    /** Only vessels that hold it. */
    liquid?: string;
    /** Only vessels that hold nothing; with `liquid`, either. */
    empty?: boolean;
  };
  removeStructure: {
    rect: Area;
    floor?: number;
    faction?: number;
    layers?: readonly ("floor" | "wall" | "door" | "furniture")[];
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
  setBill: {
    target: Id | string;
    bill: number;
    times?: number;
    until?: number;
    /** In the bench's list, where 0 is worked on first. A new bill goes last. */
    position?: number;
    paused?: boolean;
    forever?: boolean;
  };
  setFilter: {
    target: Id | string;
    refuses?: readonly string[];
    /** Outranks `refuses`. Goods in neither stay as they were. */
    takes?: readonly string[];
  };
  setHeadCount: {
    profession: string;
    count: number;
    /**
     * Counts that faction apart. The profession then has no count for all factions, and one without
     * `faction` ends those apart.
     */
    faction?: number;
  };
  setHome: {
    target: Id | string;
    home?: Id | string;
  };
  setHostValue: {
    target: Id | string;
    value: number | bigint | string;
  };
  setLimit: {
    goods: string;
    limit?: number;
    unlimited?: boolean;
    /** For that faction's jobs, in place of the town's limit. */
    faction?: number;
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
  setProfession: {
    target: Id | string;
    profession?: string;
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
  setWorkPriority: {
    target: Id | string;
    work: string;
    priority?: number;
  };
  setWorkplace: {
    target: Id | string;
    workplace?: Id | string;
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
    /** Levels. */
    skills?: Readonly<Record<string, number>>;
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
  startRaid: {
    raid: string;
    count?: number;
    at?: Place;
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
  transferStock: {
    target: Id | string;
    stock: Readonly<Record<string, number>>;
    to?: Id | string;
    at?: Place;
    material?: string;
    leastQuality?: number;
    /** The percent that must be left of their wear and of their shelf life. */
    leastCondition?: number;
    /** Only vessels that hold it. */
    liquid?: string;
    /** Only vessels that hold nothing; with `liquid`, either. */
    empty?: boolean;
  };
  undraft: {
    target: Id | string;
  };
  unequip: {
    target: Id | string;
    equipment: string;
  };
  unlock: {
    target: Id | string;
  };
  unzone: {
    target?: Id | string;
    rect?: Area;
    floor?: number;
    faction?: number;
  };
  wound: {
    target: Id | string;
    wound: string;
    damage: number;
    part?: string;
  };
  zone: {
    target?: Id | string;
    rect?: Area;
    floor?: number;
    /** A `stockpile` unless it `grows` a plant. It cannot be changed. */
    purpose?: "stockpile" | "growing" | "area";
    /** Goods; all if empty. */
    accepts?: readonly string[];
    /** It draws goods from lower ones. A store has 0, as has a new zone. */
    priority?: number;
    grows?: string;
    faction?: number;
    /** Labels what it makes. A `target` is a label or an entity's number. */
    id?: string;
    /** Of what it makes. */
    hostValue?: number | bigint | string;
  };
}

/** @internal The keys that hold a cell or a rectangle. */
export const PLACES: Record<keyof CommandKeys, string[]> = {
  acceptNomads: [],
  addAttribute: [],
  addBill: [],
  addStock: ["at"],
  addThought: [],
  allow: ["rect"],
  answer: [],
  attack: [],
  build: ["at", "size"],
  buildRoad: ["rect"],
  buildStructure: ["rect"],
  cancel: ["rect"],
  chooseWork: [],
  clear: ["rect"],
  demolish: [],
  demolishStructure: ["rect"],
  dig: ["rect"],
  doJob: [],
  draft: ["to"],
  dumpLiquid: [],
  equip: [],
  ignite: [],
  infect: [],
  keepStock: [],
  lock: [],
  move: ["to"],
  order: ["to"],
  paint: ["rect"],
  pause: [],
  place: ["at", "size"],
  placeStructure: ["rect"],
  plant: ["rect"],
  postJob: ["at"],
  prioritise: ["rect"],
  refuseNomads: [],
  remove: [],
  removeBill: [],
  removeStock: [],
  removeStructure: ["rect"],
  reportWalk: ["at"],
  resume: [],
  setAttribute: [],
  setBill: [],
  setFilter: [],
  setHeadCount: [],
  setHome: [],
  setHostValue: [],
  setLimit: [],
  setMovement: [],
  setNeed: [],
  setProfession: [],
  setSchedule: [],
  setStaff: [],
  setStatus: [],
  setWorkPriority: [],
  setWorkplace: [],
  spawn: ["at"],
  startRaid: ["at"],
  steer: [],
  trade: [],
  transferStock: ["at"],
  undraft: [],
  unequip: [],
  unlock: [],
  unzone: ["rect"],
  wound: [],
  zone: ["rect"],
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

  /**
   * Orders a `job` from a bench: so many `times`, `until` the town has so many of its first output,
   * or with neither for ever.
   */
  addBill(keys: CommandKeys["addBill"]): Id {
    return this.give("addBill", keys);
  }

  /** Adds goods to a `target`, whatever its capacity, or `at` a cell. */
  addStock(keys: CommandKeys["addStock"]): Id {
    return this.give("addStock", keys);
  }

  /** Has the `target` remember a thought. */
  addThought(keys: CommandKeys["addThought"]): Id {
    return this.give("addThought", keys);
  }

  /**
   * Keeps a creature's errands, or a workplace's harvesting, planting and hunting, to a `zone` or a
   * `rect`; with neither, frees it. A building without such work is refused one.
   */
  allow(keys: CommandKeys["allow"]): Id {
    return this.give("allow", keys);
  }

  /** Ends a `request` on the next tick. The first answer counts, and later ones are refused. */
  answer(keys: CommandKeys["answer"]): Id {
    return this.give("answer", keys);
  }

  /** Has the `target` attack the creature `on`, to the kill. */
  attack(keys: CommandKeys["attack"]): Id {
    return this.give("attack", keys);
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
   * Orders one on each cell of `rect` that suits, or of its `outline`. A wall displaces no order
   * for a door or furniture.
   */
  buildStructure(keys: CommandKeys["buildStructure"]): Id {
    return this.give("buildStructure", keys);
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

  /** Orders the faction's structures of those `layers` taken down; by default all but floors. */
  demolishStructure(keys: CommandKeys["demolishStructure"]): Id {
    return this.give("demolishStructure", keys);
  }

  /** Orders a rect dug `into` a terrain that some job lays, by default the first. */
  dig(keys: CommandKeys["dig"]): Id {
    return this.give("dig", keys);
  }

  /** Has it break off anything below `NEED_URGENT` for a bout of the `job`, whatever its profession. */
  doJob(keys: CommandKeys["doJob"]): Id {
    return this.give("doJob", keys);
  }

  /**
   * Takes the `target` off its work to stand guard, where it is or at `to`. On the way there it
   * stops for no fight.
   */
  draft(keys: CommandKeys["draft"]): Id {
    return this.give("draft", keys);
  }

  /** Orders the vessels in a building or pile to be emptied. */
  dumpLiquid(keys: CommandKeys["dumpLiquid"]): Id {
    return this.give("dumpLiquid", keys);
  }

  /** Has a creature put on an `item` that it carries. */
  equip(keys: CommandKeys["equip"]): Id {
    return this.give("equip", keys);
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

  /** As `build_structure`, but at once and free. */
  placeStructure(keys: CommandKeys["placeStructure"]): Id {
    return this.give("placeStructure", keys);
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

  /** Removes the bill with that number. */
  removeBill(keys: CommandKeys["removeBill"]): Id {
    return this.give("removeBill", keys);
  }

  /** Uses up goods of a creature, building or pile, even if someone was coming for them. */
  removeStock(keys: CommandKeys["removeStock"]): Id {
    return this.give("removeStock", keys);
  }

  /** As `demolish_structure`, but at once, and nothing is given back. */
  removeStructure(keys: CommandKeys["removeStructure"]): Id {
    return this.give("removeStructure", keys);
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

  /** Changes the bill with that number. New `times` or `until`, or `forever`, start its count again. */
  setBill(keys: CommandKeys["setBill"]): Id {
    return this.give("setBill", keys);
  }

  /**
   * Changes which goods a shared store takes. What it `refuses` is hauled to wherever has room, and
   * can be used meanwhile.
   */
  setFilter(keys: CommandKeys["setFilter"]): Id {
    return this.give("setFilter", keys);
  }

  /** Hires from the pool, or dismisses to it, and keeps the count as people come and go. */
  setHeadCount(keys: CommandKeys["setHeadCount"]): Id {
    return this.give("setHeadCount", keys);
  }

  /** Gives it a home that it keeps. */
  setHome(keys: CommandKeys["setHome"]): Id {
    return this.give("setHome", keys);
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
   * Gives it a profession that it keeps, and moves the head counts with it. Without one, the town
   * may change it again.
   */
  setProfession(keys: CommandKeys["setProfession"]): Id {
    return this.give("setProfession", keys);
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

  /**
   * Sets its priority for a type of work: 1 is first, 4 last, and 0 never. It then takes such jobs
   * from any profession's board. Without `priority`, the type's own holds again.
   */
  setWorkPriority(keys: CommandKeys["setWorkPriority"]): Id {
    return this.give("setWorkPriority", keys);
  }

  /**
   * Gives it a workplace that it keeps, and that profession, in place of a worker who was not given
   * it.
   */
  setWorkplace(keys: CommandKeys["setWorkplace"]): Id {
    return this.give("setWorkplace", keys);
  }

  /** Adds a creature. A stock citizen is a young adult labourer with a tool, a coat and full needs. */
  spawn(keys: CommandKeys["spawn"]): Id {
    return this.give("spawn", keys);
  }

  /** Brings the raid now, unannounced, to the map's edge or to `at`. */
  startRaid(keys: CommandKeys["startRaid"]): Id {
    return this.give("startRaid", keys);
  }

  /** Lets the host move a creature, or with `off` gives it back. */
  steer(keys: CommandKeys["steer"]): Id {
    return this.give("steer", keys);
  }

  /** Barters with the merchant at a trading post. */
  trade(keys: CommandKeys["trade"]): Id {
    return this.give("trade", keys);
  }

  /** Moves goods `to` another holder, whatever its capacity, or to a pile `at` a cell. */
  transferStock(keys: CommandKeys["transferStock"]): Id {
    return this.give("transferStock", keys);
  }

  /** Lets it go back to its life. */
  undraft(keys: CommandKeys["undraft"]): Id {
    return this.give("undraft", keys);
  }

  /** Has a creature take something off, and carry it. */
  unequip(keys: CommandKeys["unequip"]): Id {
    return this.give("unequip", keys);
  }

  /** Lets everyone pass. */
  unlock(keys: CommandKeys["unlock"]): Id {
    return this.give("unlock", keys);
  }

  /**
   * Takes a `rect` out of the `target`, or out of all of the faction's zones; or removes the
   * `target`.
   */
  unzone(keys: CommandKeys["unzone"] = {}): Id {
    return this.give("unzone", keys);
  }

  /** Wounds the `target`, past any armour. */
  wound(keys: CommandKeys["wound"]): Id {
    return this.give("wound", keys);
  }

  /**
   * Makes a zone; or, if the `id` or `target` names one, adds cells to it and changes what is
   * given.
   */
  zone(keys: CommandKeys["zone"] = {}): Id {
    return this.give("zone", keys);
  }

}
