// The npm package, packed and installed in a project outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { createServer } from "vite";
import { launchBrowser, native, root, site } from "./support.js";

const project = mkdtempSync(join(tmpdir(), "thorp-"));
after(() => rmSync(project, { recursive: true }));

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });

writeFileSync(join(project, "package.json"), '{"type": "module"}');
writeFileSync(join(project, "entry.js"), 'export * from "thorp";');
const archive = run("npm", "pack", "--silent", join(site, "lib")).trim();
run("npm", "install", "--offline", "--no-audit", `./${archive}`);

/** @type {typeof import("thorp")} */
const { Thorp, ThorpError, loadStock } = await import(
  pathToFileURL(join(project, "entry.js")).href
);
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

test("the manual's example passes strict tsc and runs, and a wrong call does not pass", () => {
  const manual = readFileSync(join(root, "docs/web.md"), "utf8");
  const example = /```js\n(.*?)```/s.exec(manual)?.[1];
  writeFileSync(join(project, "game.ts"), `${example}// @ts-expect-error\n() => world.step("1");`);
  run(
    join(root, "node_modules/.bin/tsc"),
    "--strict",
    "--skipDefaultLibCheck",
    "--module",
    "node16",
    "--target",
    "es2022",
    "game.ts",
  );
  assert.match(run("node", "game.js"), /^[0-9a-f]{16}$/m);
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

test("entities, terrain and the town are read member for member", () => {
  const world = rules.createWorld({ scenario });
  const [zoe, hut] = [world.find("Zoë 🌾"), world.find("hut")];
  const { kind, type, area, profession, load, home } = world.entity(zoe) ?? assert.fail();
  assert.deepEqual(
    [kind, type, area, profession, load, home],
    ["creature", "citizen", { x: 10, y: 20, width: 1, height: 1 }, "labourer", "log", hut],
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
  assert.deepEqual([JSON.parse(request.detail ?? ""), request.at], [{ band: 3 }, { x: 2, y: 3 }]);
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
