// Actions and conditions in JavaScript, through the installed package.
import assert from "node:assert/strict";
import { test } from "node:test";
import { installed } from "./installed.js";

const { Thorp, PASS } = installed;
const thorp = await Thorp.load();

/**
 * A gnome who does `Act` and then the steps `after`, whenever `Ready` holds.
 * @template {string} State
 * @param {import("thorp").Action<State>} action
 * @param {import("thorp").Condition} ready
 * @param {string[]} after
 */
function open(action, ready = () => true, after = []) {
  const goal = {
    name: "Try",
    cooldown: 100,
    selectors: { priority: "HIGHEST", conditions: { type: "Ready", level: 3 } },
    steps: [{ do: "Act", power: 1.5, tags: ["a", "b"] }, ...after],
  };
  const content = {
    kinds: [{ name: "gnome" }],
    items: [{ name: "pie" }],
    attributes: [{ name: "skill" }],
    buildings: [{ name: "larder", door: false, storage: { capacity: 10, shared: true } }],
    goals: [goal],
  };
  const rules = thorp.createRules([{ name: "test", files: { "test.json": content } }], {
    actions: { Act: action },
    conditions: { Ready: ready },
  });
  const world = rules.createWorld({ scenario: { map: { size: [16, 16] } } });
  return { rules, world, gnome: world.spawn({ at: [1, 1] }) };
}

test("an action has its parameters, and its state goes through a save and through growing memory", () => {
  /** @type {number[]} */
  const seen = [];
  /** @param {import("thorp").ActionCall<"up" | "down">} call */
  function count({ world, creature, parameters, state }) {
    assert.deepEqual([parameters.power, parameters.tags], [1.5, ["a", "b"]]);
    seen.push((state.down -= 70000));
    const value = 1 + world.random(6, creature, "die");
    world.addAttribute({ target: creature, attribute: "skill", value });
    world.setChunk("ballast", new Uint8Array(state.up === 0 ? 16 << 20 : 1));
    return ++state.up < 3 ? 10 : PASS;
  }
  const { rules, world, gnome } = open({ state: ["up", "down"], start: count, wake: count });
  const memory = thorp.memory;
  world.step(15);
  assert.ok(thorp.memory > memory);
  const copy = rules.loadWorld(world.save());
  world.step(50);
  copy.step(50);
  assert.deepEqual(seen, [-70000, -140000, -210000, -210000]);
  assert.equal(copy.digest(), world.digest());
  assert.ok(world.attribute(gnome, "skill") >= 3);
});

test("an action claims and walks, and the engine's next action uses its claim", () => {
  /** @type {(string | null)[]} */
  let refusals = [];
  /** @param {import("thorp").ActionCall} call */
  function start({ claim, walk }) {
    refusals = [9, 2].map((amount) =>
      claim("source", { type: "goods", target: larder, item: "pie", amount }),
    );
    return walk(larder, 1);
  }
  const { world, gnome } = open({ start }, undefined, ["pick_up"]);
  /** @type {number} */
  const larder = world.place({ type: "larder", at: [9, 9], stock: { pie: 3 } });
  world.step(20);
  const { type, target, item, amount } = world.slot(gnome, "source") ?? assert.fail();
  assert.deepEqual([type, target, item, amount], ["goods", larder, "pie", 2]);
  assert.deepEqual([typeof refusals[0], refusals[1]], ["string", null]);
  world.step(600);
  assert.equal(world.stock(gnome, "pie"), 2);
});

test("cancel hears of an action that is cut short", () => {
  /** @type {number[]} */
  const cancelled = [];
  const { world, gnome } = open({
    start: () => 100,
    cancel: ({ creature }) => cancelled.push(creature),
  });
  world.step(5);
  world.remove({ target: gnome });
  world.step();
  assert.deepEqual(cancelled, [gnome]);
});

test("a condition gives its reason, and a long one is cut between characters", () => {
  let padding = "";
  const { world, gnome } = open({ start: () => PASS }, (lent, subject, { level }) => ({
    holds: false,
    reason: `${lent.entity(subject)?.type} is below level ${level}${padding}`,
  }));
  world.step(5);
  assert.match(JSON.stringify(world.explain(gnome).goals), /gnome is below level 3/);
  padding = "🌾".repeat(9999);
  assert.match(JSON.stringify(world.explain(gnome).goals), /level 3🌾+"/u);
});

test("an exception in a callback is thrown by the call that led to it, and the world goes on", () => {
  const thrown = [new Error("the first"), new Error("a later one")];
  let broken = false;
  const start = () => {
    throw thrown.shift();
  };
  const { rules, world, gnome } = open({ start }, () => !broken || assert.fail("no idea"));
  world.spawn({ at: [2, 2] });
  assert.throws(() => world.step(10), /the first/);
  assert.deepEqual([world.tick, thrown], [10, []]);
  broken = true;
  assert.throws(() => world.explain(gnome), /no idea/);
  const scenario = { map: { size: [256, 256] }, creatures: [{ at: [1, 1] }] };
  const sizes = Array.from({ length: 12 }, () => {
    assert.throws(() => rules.createWorld({ scenario }), /no idea/);
    return thorp.memory;
  });
  assert.equal(sizes.at(-1), sizes[2]);
  broken = false;
  world.step(10);
  world.audit();
});

test("a callback that misbehaves gets an exception", () => {
  /** @type {ReturnType<typeof open>} */
  let town;
  /** @type {(words: RegExp, start: (call: any) => any, ready?: (...given: any[]) => any) => void} */
  const fails = (words, start, ready) => {
    /** @type {typeof ready} */
    let armed;
    town = open({ state: ["n"], start }, (...given) => (armed ? armed(...given) : true));
    armed = ready;
    assert.throws(() => town.world.step(5), words);
    armed = undefined;
    town.world.audit();
  };
  fails(/result of Act/, () => undefined);
  fails(/result of Act/, async () => PASS);
  fails(/state "n"/, ({ state }) => (state.n = 0.5));
  fails(/does not list/, ({ state }) => (state.m = 1));
  fails(/cannot step/, () => town.world.step());
  fails(/cannot destroy a world/, () => town.world.destroy());
  fails(/cannot destroy rules/, () => town.rules.destroy());
  fails(/claim's type/, ({ claim }) => claim("source", { type: "all" }));
  const pass = () => PASS;
  fails(/result of Ready/, pass, () => 1);
  fails(/may only read/, pass, () => town.world.remove({ target: town.gnome }));
  fails(/too deeply/, pass, (world, subject) => world.explain(subject));
  assert.throws(() => open(/** @type {any} */ ({})), /Act.start/);
});

test("what a callback was lent cannot be used afterwards", () => {
  /** @type {import("thorp").ActionCall[]} */
  const kept = [];
  const { world } = open({ start: (call) => kept.push(call) });
  world.step(5);
  assert.throws(() => kept[0].world.tick, /callback that has returned/);
  assert.throws(() => kept[0].walk([3, 3]), /callback that has returned/);
  kept[0].world.destroy();
  world.step(5);
});
