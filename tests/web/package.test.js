// The npm package, as a project outside the checkout uses it.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createServer } from "vite";
import { installed, project, run } from "./installed.js";
import { launchBrowser, native, root } from "./support.js";

const { Thorp, ThorpError, loadDelve, loadStock } = installed;
const thorp = await Thorp.load();
const stock = await loadStock();
const rules = thorp.createRules([stock]);
const scenario = {
  map: { size: [32, 24], paint: [{ rect: [30, 2, 1, 1], terrain: "water" }] },
  buildings: [
    { id: "hut", type: "wood_house", at: [4, 5] },
    { id: "store", type: "barn", at: [14, 4], stock: { berries: 200 } },
  ],
  creatures: [
    { id: "Zoë 🌾", at: [10, 20], home: "hut", needs: { FOOD: 20 }, carrying: { log: 2 } },
  ],
};

test("the package and the engine have one version", () => {
  const manifest = JSON.parse(
    readFileSync(join(project, "node_modules/thorp/package.json"), "utf8"),
  );
  assert.equal(manifest.version, thorp.version);
});

/** @type {(page: string, language: string) => string[]} */
const blocks = (page, language) =>
  [...readFileSync(join(root, page), "utf8").matchAll(/```(\w+)\n(.*?)```/gs)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);

test("the page's programs print what it says and pass strict tsc, and wrong calls do not pass", () => {
  const programs = blocks("bindings/web/README.md", "js");
  const printed = blocks("bindings/web/README.md", "text");
  const mistakes = [
    'world.step("1")',
    'world.build({ type: "barn" })',
    'world.order({ target: 1, goal: "Eat", priority: "SOON" })',
    'thorp.createRules([], { actions: { A: { state: ["n"], start: ({ state }) => state.m } } })',
  ].map((call) => `// @ts-expect-error\n() => ${call};\n`);
  writeFileSync(join(project, "mine.json"), blocks("docs/getting-started.md", "json")[0]);
  for (const [i, program] of programs.entries()) {
    writeFileSync(join(project, `page-${i}.mjs`), program);
    writeFileSync(join(project, `page-${i}.ts`), program + mistakes.join(""));
    assert.equal(run("node", `page-${i}.mjs`), printed[i]);
  }
  assert.ok(programs[0].split("\n").length <= 30);
  assert.equal(printed[1], blocks("docs/getting-started.md", "text")[0]);
  const options =
    "--strict --noEmit --skipDefaultLibCheck --module node16 --target es2022 --types node";
  const types = ["--typeRoots", join(root, "node_modules/@types")];
  run(
    join(root, "node_modules/.bin/tsc"),
    ...options.split(" "),
    ...types,
    "page-0.ts",
    "page-1.ts",
  );
});

test("the package works under Vite's dev server, which moves its code", async (context) => {
  const script = `import { loadStock, Thorp } from "thorp";
    try {
      const rules = (await Thorp.load()).createRules([await loadStock()]);
      document.body.append("Ended: " + rules.createWorld({ seed: 7, steward: true }).digest());
    } catch (error) {
      document.body.append("Ended: " + error);
    }`;
  writeFileSync(join(project, "index.html"), `<body><script type="module">${script}</script>`);
  const server = await createServer({ root: project, server: { host: "127.0.0.1", port: 0 } });
  const browser = await launchBrowser();
  context.after(() => Promise.all([browser.close(), server.close()]));
  await server.listen();
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  const { digest } = native("run", "--seed", "7", "--ticks", "0");
  assert.equal(await page.getByText("Ended: ").innerText(), `Ended: ${digest}`);
});

test("the steward's town reaches the native digest and save, however it is stepped", () => {
  const seed = 2n ** 63n + 7n;
  const save = join(project, "native.thorp");
  const { digest } = native(
    "run",
    "--seed",
    `${seed}`,
    "--ticks",
    "100001",
    "--save",
    save,
    "--no-compress",
  );
  const world = rules.createWorld({ seed, steward: true });
  const events = [0, 1, 749, 0, 99251].flatMap((ticks) => world.step(ticks));
  assert.equal(world.digest(), digest);
  assert.ok(readFileSync(save).equals(world.save()));
  const built = events.find(({ type }) => type === "built");
  assert.equal(world.entity(built?.subject ?? 0)?.type, built?.name);

  const copy = thorp.createRules(readFileSync(save)).loadWorld(readFileSync(save));
  copy.step(20000);
  copy.audit();
  assert.equal(copy.digest(), native("run", "--load", save, "--ticks", "20000").digest);
});

test("a compressed save opens as it does natively, and the program continues the package's", () => {
  const [packed, own] = [join(project, "packed.thorp"), join(project, "own.thorp")];
  const { digest } = native("run", "--ticks", "3000", "--save", packed);
  const save = readFileSync(packed);
  assert.equal(save.readUInt32BE(), 0x28b52ffd);
  const world = thorp.createRules(save).loadWorld(new Uint8Array(save).buffer);
  assert.equal(world.digest(), digest);
  assert.deepEqual(rules.loadWorldDropping(save).dropped, []);
  world.step(500);
  writeFileSync(own, world.save());
  world.step(500);
  assert.equal(native("run", "--load", own, "--ticks", "500").digest, world.digest());
});

test("a compressed save that is cut short, damaged or a bomb is refused", () => {
  native("run", "--ticks", "0", "--save", join(project, "spoilt.thorp"));
  const save = readFileSync(join(project, "spoilt.thorp"));
  /** @type {(bytes: Uint8Array | number[], message: RegExp) => void} */
  const refused = (bytes, message) =>
    assert.throws(() => rules.loadWorld(Uint8Array.from(bytes)), { name: "ThorpError", message });
  for (const length of [4, 5, 12, 99, save.length - 1]) {
    refused(save.subarray(0, length), /cut short/);
  }
  refused([...save, ...Buffer.from("and more")], /damaged/);
  for (let at = 9; at < save.length; at += 1013) {
    refused(
      save.map((byte, i) => (i === at ? ~byte : byte)),
      /save/,
    );
  }
  const magic = [...save.subarray(0, 4)];
  const runOf128KiB = [0x02, 0x00, 0x10, 0x61];
  refused([...magic, 0, 7 << 3, ...Array(800).fill(runOf128KiB).flat()], /too large/);
  refused([...magic, 0, 20 << 3, ...runOf128KiB], /too large/);
  refused([...magic, 0xa0, 0, 0, 0, 0x40, ...runOf128KiB], /too large/);
});

test("typed commands do what their JSON does", () => {
  const [typed, plain] = [rules.createWorld({ scenario }), rules.createWorld({ scenario })];
  const hostValue = -(2n ** 63n) + 1n;
  const made = typed.spawn({
    at: { x: 3, y: 3 },
    needs: { FOOD: 12.5 },
    name: "Jo Ito",
    hostValue,
  });
  typed.buildRoad({ rect: { x: 0, y: 1, width: 3, height: 1 } });
  plain.command({
    do: "spawn",
    at: [3, 3],
    needs: { FOOD: 12.5 },
    name: "Jo Ito",
    host_value: `${hostValue}`,
  });
  plain.command({ do: "build_road", rect: [0, 1, 3, 1] });
  assert.equal(typed.digest(), plain.digest());
  assert.deepEqual(
    [typed.entity(made)?.hostValue, typed.entity(made)?.name],
    [hostValue, "Jo Ito"],
  );
  assert.deepEqual(
    typed.orders().map(({ id }) => typed.job(id)?.type),
    Array(3).fill("dirt_road"),
  );

  const { reason, because } = typed.refusal("build", { type: "barn", at: [4, 5] }) ?? assert.fail();
  assert.throws(
    () => typed.build({ type: "barn", at: [4, 5] }),
    (error) => `${error}`.includes(reason),
  );
  assert.match(typed.say(because), /^[A-Z].*\.$/);
  assert.equal(typed.refusal("pause", { target: "hut" }), null);
});

test("definitions have their defaults, and reasons are said in any language", () => {
  const de = { items: { log: "Stamm" }, "reason.no-path": "es gibt keinen Weg" };
  const files = { "a.json": { kinds: [{ name: "newt" }], translations: { de } } };
  const own = thorp.createRules([stock, { name: "mine", files }]);
  assert.deepEqual(own.definition("kinds", "newt"), { name: "newt" });
  assert.equal(Object(own.resolved("kinds", "newt")).speed, 2.5);
  assert.deepEqual(
    [own.resolved("kinds", "nothing"), own.text("items", "log", "de")],
    [null, "Stamm"],
  );
  const said = own.createWorld({ scenario }).say({ code: "no-path" }, { language: "de" });
  assert.equal(said, "Es gibt keinen Weg.");
});

test("poses, routes, inventories, statuses, chunks and the raw layer read the same world", () => {
  const world = rules.createWorld({ scenario });
  const zoe = world.find("Zoë 🌾");
  assert.equal(world.inventory(zoe).get("log")?.count, 2);
  world.step(37);
  const [{ x, y, id, type }] = world.poses();
  assert.deepEqual([x, y, id, type], [world.entity(zoe)?.x, world.entity(zoe)?.y, zoe, "citizen"]);
  assert.ok(y % 1 > 0 && world.route(zoe).length > 5);
  const [status] = rules.names("statuses");
  world.setStatus({ target: "hut", status, hours: 2 });
  world.setStatus({ status });
  assert.deepEqual(
    [world.find("hut"), 0].map((of) => world.statusLeft(of, status)),
    [1500, Infinity],
  );
  world.setChunk("mine", Uint8Array.of(0, 255));
  assert.deepEqual([world.chunk("mine"), world.chunk("other")], [Uint8Array.of(0, 255), null]);
  assert.deepEqual([world.terrainAt([30, 2]), world.connected([0, 0], [30, 2])], ["water", false]);
  assert.equal(thorp.raw.worldName(world.handle, zoe), world.entity(zoe)?.name);
  assert.equal(thorp.raw.saveDescribe(world.save()).tick, 37);
});

test("a wrong type or a stale id is an exception that names it", async () => {
  /** @type {any} */
  const world = rules.createWorld({ scenario });
  const zoe = world.find("Zoë 🌾");
  assert.throws(() => world.entity("hut"), { name: "TypeError", message: /id .* not "hut"/ });
  assert.throws(() => world.terrainAt([1, 2 ** 40]), { name: "RangeError", message: / y / });
  assert.throws(() => world.find({}), TypeError);
  assert.throws(() => world.spawn({ at: [1, 1], age: NaN }), /"age"/);
  assert.throws(() => world.build({ type: "barn", at: [1, 1], rotaton: 1 }), /mean "rotation"/);
  assert.throws(() => rules.createWorld({ terrain: [["ground"], []] }), /one length/);
  const other = await Thorp.load();
  assert.throws(() => other.raw.worldTick(world.handle), TypeError);
  world.remove({ target: zoe });
  assert.equal(world.entity(zoe), null);
  assert.throws(() => world.need(zoe, "FOOD"), /no entity/);
  assert.throws(() => world.move({ target: zoe, to: [1, 1] }), ThorpError);
});

test("a misspelt option is refused, and a Map is not taken as empty", () => {
  /** @type {any} */
  const loose = { rules, thorp };
  assert.throws(() => loose.rules.createWorld({ sead: 3 }), /one of seed.*not "sead"/);
  assert.throws(() => loose.rules.createWorld(7), TypeError);
  assert.throws(() => loose.thorp.createRules([], { action: {} }), /not "action"/);
  const actions = { Dig: { start: () => 1, wak: () => 1 } };
  assert.throws(() => loose.thorp.createRules([], { actions }), /of Dig .*not "wak"/);
  const world = loose.rules.createWorld({ scenario: { map: { size: [32, 32] } } });
  const barn = world.place({ type: "barn", at: [9, 9], stock: new Map([["bread", 3]]) });
  assert.equal(world.stock(barn, "bread"), 3);
});

test("every method survives any arguments, before and after its world is destroyed", () => {
  /** @type {any} */
  const world = rules.createWorld({ scenario });
  const numbers = [0, -1, 0.5, NaN, 2 ** 53, 1n, world.find("hut")];
  const values = [undefined, null, ...numbers, "", "FOOD", {}, [1, 1], [-9, -9, 5, -5], world];
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(world)).filter(
    (name) => !["constructor", "destroy", "step"].includes(name) && world[name] instanceof Function,
  );
  assert.ok(names.length > 30);
  const callAll = () => {
    for (const name of names) {
      for (const [a, b] of values.flatMap((a) => values.map((b) => [a, b]))) {
        try {
          world[name](a, b, b);
        } catch (error) {
          assert.ok(error instanceof Error && !(error instanceof WebAssembly.RuntimeError), name);
        }
      }
    }
  };
  callAll();
  world.audit();
  world.destroy();
  callAll();
});

test("entities, terrain and the town are read member for member", () => {
  const world = rules.createWorld({ scenario });
  const [zoe, hut] = [world.find("Zoë 🌾"), world.find("hut")];
  const { kind, type, area, profession, load, home } = world.entity(zoe) ?? assert.fail();
  assert.deepEqual(
    [kind, type, area, profession, load, home],
    [
      "creature",
      "citizen",
      { x: 10, y: 20, width: 1, height: 1, floor: 0 },
      "labourer",
      "log",
      hut,
    ],
  );
  const { entrance, state, residents, progress } = world.entity(hut) ?? assert.fail();
  assert.deepEqual(
    [[entrance.x, entrance.y], state, residents, progress],
    [world.explain(hut).entrance, "built", 1, 1],
  );
  assert.deepEqual(world.view({ x: 0, y: 18, width: 32, height: 6 }), [world.entity(zoe)]);
  assert.deepEqual(world.ids("building"), [hut, world.find("store")]);
  assert.deepEqual([world.need(zoe, "FOOD"), world.stock(0, "berries")], [20, 200]);
  assert.equal(rules.names("terrain")[(world.terrain()[2 * 32 + 30] ?? 0) - 1], "water");
  const { width, height, ticksPerYear, population } = world.town();
  assert.deepEqual([width, height, ticksPerYear, population], [32, 24, 216000, 1]);
});

test("a view holds every plant of a large map", () => {
  const world = rules.createWorld();
  const plants = world.view({ x: 0, y: 0, ...world.town() }).filter(({ kind }) => kind === "plant");
  assert.ok(plants.length > 1000);
  assert.deepEqual(new Set(plants.map(({ id }) => id)), new Set(world.ids("plant")));
});

test("a refused command says why and changes nothing", () => {
  const world = rules.createWorld({ scenario });
  const command = { do: "build", type: "wood_house", at: [20, 12] };
  assert.equal(world.preview(command), null);
  assert.equal(world.entity(world.command(command))?.state, "site");
  const digest = world.digest();
  assert.throws(() => world.command(command), {
    name: "ThorpError",
    message: world.preview(command),
  });
  assert.equal(world.digest(), digest);
});

test("JavaScript carries out an action by answering its request", () => {
  const ask = { do: "request", timeout_ticks: 300, parameters: { band: 3 } };
  const goal = { name: "Scan", selectors: [{ priority: "HIGHEST" }], steps: [ask] };
  const content = { kinds: [{ name: "probe" }], goals: [goal] };
  const own = thorp.createRules([{ name: "space", files: { "space.json": content } }]);
  const world = own.createWorld({
    scenario: { map: { size: [8, 8] }, creatures: [{ at: [2, 3] }] },
  });
  const request = world.step(100).find(({ type }) => type === "request") ?? assert.fail();
  assert.deepEqual(
    [JSON.parse(request.detail ?? ""), request.at],
    [{ band: 3 }, { x: 2, y: 3, floor: 0 }],
  );
  world.command({ do: "answer", request: request.sequence, result: "pass" });
  assert.equal(world.step().find(({ type }) => type === "request_closed")?.detail, "pass");
});

test("all mistakes in content come with their places", () => {
  const files = {
    "a.json": '{"items": [\n  {"name": "x", "weight": "heavy"}]}',
    "b.json": "{oops}",
  };
  assert.throws(
    () => thorp.createRules([stock, { name: "mine", files }]),
    (error) => {
      assert.ok(error instanceof ThorpError);
      const places = error.diagnostics.map(
        ({ file, line, column, code }) => `${file}:${line}:${column} ${code}`,
      );
      assert.deepEqual(places.sort(), ["a.json:2:27 wrong-type", "b.json:1:2 syntax"]);
      return true;
    },
  );
});

test("a bundled mod folder gives the native digest, however its files were saved", () => {
  const folder = join(project, "my mod");
  const item = (/** @type {string} */ name) =>
    `\ufeff{"items": [{"name": "${name}"},]} // note\r\n`;
  mkdirSync(join(folder, "scenarios"), { recursive: true });
  writeFileSync(join(folder, "🌾.JSON"), item("crème"));
  writeFileSync(join(folder, "\uff21.json"), item("épice"), "utf16le");
  writeFileSync(join(folder, "b.json"), Buffer.from(item("œuf"), "utf16le").swap16());
  writeFileSync(join(folder, ".hidden.json"), "?");
  writeFileSync(join(folder, "scenarios/test.json"), "?");
  const mod = JSON.parse(run("node", join(root, "web/bundle-mod.js"), folder));
  const world = thorp.createRules([stock, mod]).createWorld({ steward: true });
  world.step(10);
  assert.equal(world.digest(), native("run", "--mod", folder, "--ticks", "10").digest);
});

test("misuse throws, and a world outlives its rules", () => {
  const own = thorp.createRules([stock]);
  const world = own.createWorld({ scenario });
  assert.throws(() => own.createWorld({ seed: -1 }), RangeError);
  assert.throws(() => own.loadWorld(world.save().slice(0, 99)), ThorpError);
  own.destroy();
  assert.throws(() => own.createWorld(), /destroyed/);
  assert.throws(() => world.step(0.5), RangeError);
  assert.throws(() => world.stock(0, "unobtainium"), /unobtainium/);
  world.step(1000);
  world.audit();
  world.destroy();
  world.destroy();
  assert.throws(() => world.step(), /destroyed/);
});

test("memory is reused", async () => {
  const fresh = await Thorp.load();
  const sizes = Array.from({ length: 40 }, () => {
    const own = fresh.createRules([stock]);
    const world = own.createWorld({ scenario });
    own.loadWorld(world.save()).destroy();
    assert.throws(() => fresh.createRules([stock, { name: "bad", files: { "a.json": "?" } }]));
    world.destroy();
    own.destroy();
    return fresh.memory;
  });
  assert.equal(sizes.at(-1), sizes[9]);
});

test("a delve is dug and read floor by floor", async () => {
  const delve = thorp.createRules([stock, await loadDelve()]);
  const world = delve.createWorld({
    scenario: { map: { size: [16, 16], floors: 3 }, start: { hour: 9 } },
  });
  const miner = world.spawn({ at: [4, 4] });
  world.dig({ rect: [5, 4, 1, 1], into: "stairs" });
  world.dig({ rect: [5, 4, 1, 1, 1], into: "stairs" });
  world.dig({ rect: { x: 6, y: 4, width: 2, height: 1, floor: 1 } });
  const dug = world.step(3000).filter(({ type }) => type === "dug");
  assert.deepEqual(dug.at(-1)?.at, { x: 7, y: 4, floor: 1 });
  assert.deepEqual([world.terrainAt([7, 4, 1]), world.terrainAt([7, 4])], ["cave_floor", "ground"]);
  assert.equal(delve.names("terrain")[world.terrain(world.bounds(1))[4 * 16 + 5] - 1], "stairs");

  world.paint({ rect: [2, 2, 3, 1], floor: 2, terrain: "cave_floor" });
  world.move({ target: miner, to: { x: 2, y: 2, floor: 2 } });
  const [seen, pose] = [world.view(world.bounds(2))[0], world.poses()[0]];
  assert.deepEqual(
    [seen.id, seen.y, seen.floor, seen.health, pose.y, pose.floor],
    [miner, 2, 2, 1, 2, 2],
  );
  world.placeStructure({ type: "bed", rect: [3, 2, 1, 1, 2] });
  const zone = world.zone({ rect: [4, 2, 1, 1, 2] });
  const pile = world.addStock({ at: [2, 2, 2], stock: { bed: 1 }, quality: 3 });
  world.step();
  const [bed] = world.structures(world.bounds(2));
  assert.deepEqual([bed.type, bed.layer, bed.at], ["bed", "furniture", { x: 3, y: 2, floor: 2 }]);
  assert.equal(world.roomAt(bed.at)?.role, "bedroom");
  assert.deepEqual(world.rooms(world.bounds(2))[0].bounds, {
    x: 2,
    y: 2,
    width: 3,
    height: 1,
    floor: 2,
  });
  assert.deepEqual(world.zoneCells(world.bounds(2)), [
    { zone, at: { x: 4, y: 2, floor: 2 }, purpose: "stockpile", priority: 0, owner: 0 },
  ]);
  assert.deepEqual(
    world.lots(pile).map(({ item, quality }) => [item, quality]),
    [["bed", 3]],
  );
  assert.throws(() => world.dig({ rect: [1, 1, 1, 1, 3] }), /there is no floor 3/);
  assert.throws(() => world.dig({ rect: [1, 1, 1, 1, 1], floor: 2 }), /another floor/);
  assert.throws(() => world.terrainAt([7, 65540]), RangeError);
  world.destroy();
  delve.destroy();
});
