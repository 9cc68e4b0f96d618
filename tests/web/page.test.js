// The page in headless Chromium, served on loopback. Screenshots go to build-web/screenshots.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, native, site } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
]);
const server = createServer((request, response) => {
  const path = join(site, new URL(request.url ?? "", "http://127.0.0.1").pathname);
  readFile(path).then(
    (body) => response.writeHead(200, { "content-type": TYPES.get(extname(path)) ?? "" }).end(body),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

/** @type {string[]} */
const complaints = [];
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});

/** @param {string} query */
async function open(query, viewport = { width: 1360, height: 800 }) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(`http://127.0.0.1:${port}/index.html?${query}`);
  await page.locator("#notice", { hasText: "Loading" }).waitFor({ state: "detached" });
  return page;
}

/** @type {(page: Page, name: string) => Promise<Buffer>} */
const photograph = (page, name) =>
  page.screenshot({ path: join(site, `../screenshots/${name}.png`) });

/** @type {(page: Page, selector: string) => Promise<string>} */
const text = (page, selector) => page.locator(selector).first().innerText();

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, source: string) => Promise<void>} */
async function applyGoal(page, source) {
  await page.click("#edit-tab");
  await page.fill("#source", source);
  await press(page, "Apply");
}

test("the running page reaches the native digest", async () => {
  const page = await open("seed=5&ticks=184000&speed=0");
  const date = await text(page, "#date");
  await photograph(page, "winter");
  await press(page, "200×");
  await page.locator("#date", { hasNotText: date }).waitFor();
  await press(page, "Pause");
  const [, digest, ticks = ""] =
    /Digest (\w+), the same as thorp run --seed 5 --ticks (\d+)/.exec(
      await text(page, "#digest"),
    ) ?? [];
  assert.ok(Number(ticks) > 184000);
  assert.equal(digest, native("run", "--seed", "5", "--ticks", ticks).digest);
});

test("a click on a citizen gives the engine's reasons", async () => {
  /** @type {typeof import("thorp")} */
  const { Thorp, loadStock } = await import(pathToFileURL(join(site, "lib/index.js")).href);
  const world = (await Thorp.load())
    .createRules([await loadStock()])
    .createWorld({ steward: true });
  const { width, height } = world.town();
  const middle = world.view({ x: width / 2 - 8, y: height / 2 - 8, width: 16, height: 16 });
  const citizen =
    middle.filter(({ kind }) => kind === "creature").sort((a, b) => b.id - a.id)[0] ??
    assert.fail();

  const page = await open("ticks=0&speed=0");
  const before = await text(page, "#why h2");
  const box = (await page.locator("#map").boundingBox()) ?? assert.fail();
  const zoom = 22;
  await page.mouse.click(
    box.x + box.width / 2 + (citizen.area.x + 0.5 - width / 2) * zoom,
    box.y + box.height / 2 + (citizen.area.y + 0.2 - height / 2) * zoom,
  );
  assert.notEqual(await text(page, "#why h2"), before);
  assert.match(await text(page, "#why h2"), new RegExp(` ${citizen.id}$`));
  const goals = /** @type {{ reason: string }[]} */ (world.explain(citizen.id).goals);
  const shown = await text(page, "#why");
  assert.deepEqual(
    goals.filter(({ reason }) => !shown.includes(reason)),
    [],
  );

  await press(page, "Sleep in bed goal");
  assert.deepEqual(JSON.parse(await page.inputValue("#source")).initialActions, ["LocateBed"]);
});

test("an applied goal changes what people do, and can be undone", async () => {
  const page = await open("speed=0");
  await photograph(page, "town");
  await page.click("#edit-tab");
  await press(page, "Apply");
  assert.match(await text(page, "#findings"), /^Applied/);
  await press(page, "20×");
  await page.locator("#activity", { hasText: "Stretch your legs" }).waitFor();
  await press(page, "Pause");
  await photograph(page, "applied");
  await press(page, "Undo my changes");
  assert.equal(await text(page, "#findings"), "");
  assert.doesNotMatch(await text(page, "#activity"), /Stretch/);
});

test("a mistake is shown at its line and column, and the town is untouched", async () => {
  const page = await open("speed=0&ticks=900");
  const digest = await text(page, "#digest");
  await applyGoal(
    page,
    '{"name": "Nap", "steps": ["SleepOnFloor"],\n/*🌾*/ "selectors": [{"priority": "HIGEST"}]}',
  );
  assert.match(await text(page, "#findings"), /Error at line 2, column 34: .*HIGEST.*HIGHEST/);
  await press(page, "line 2, column 34");
  await photograph(page, "mistake");
  const rest = await page
    .locator("#source")
    .evaluate((/** @type {HTMLTextAreaElement} */ area) => area.value.slice(area.selectionStart));
  assert.equal(rest, '"HIGEST"}]}');
  await press(page, "Pause");
  assert.equal(await text(page, "#digest"), digest);
});

test("markup in a goal or in the address stays text", async () => {
  const markup = "<img src=x><b>hi</b>";
  const page = await open("speed=20&ticks=900");
  await applyGoal(
    page,
    JSON.stringify({ name: markup, selectors: [{ priority: "HIGHEST" }], steps: [markup] }),
  );
  assert.ok((await text(page, "#findings")).includes(markup));
  assert.equal(await page.locator("img, b").count(), 0);
  await applyGoal(
    page,
    JSON.stringify({
      name: markup,
      selectors: [{ priority: "HIGHEST" }],
      steps: [{ do: "wait", hours: 1 }],
    }),
  );
  await page.locator("#activity", { hasText: markup }).waitFor();
  await page.click("#why-tab");
  assert.ok((await text(page, "#why")).includes(markup));
  assert.equal(await page.locator("img, b").count(), 0);

  const other = await open(`seed=${encodeURIComponent(markup)}`);
  assert.ok((await text(other, "#notice")).includes(`not "${markup}"`));
});

test("a grown town fits a phone", async () => {
  const page = await open("speed=0&ticks=705000", { width: 390, height: 800 });
  await photograph(page, "phone");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await page.setViewportSize({ width: 1360, height: 800 });
  await page.locator("#map").press("-");
  await photograph(page, "grown");
  assert.equal(await text(page, "#notice"), "");
});
