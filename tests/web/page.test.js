// The page, as a visitor uses it. CI runs those whose names end in "[both]" in Firefox too.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { native, site } from "./support.js";
import {
  applyGoal,
  arrival,
  complaints,
  open,
  photograph,
  press,
  text,
  visit,
  withheld,
} from "./visitor.js";

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, name: string) => Promise<unknown>} */
const choose = async (page, name) =>
  page.selectOption(
    "#chooser",
    await page.locator("#chooser option", { hasText: name }).first().getAttribute("value"),
  );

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

test("a click on a citizen gives the engine's reasons, and no card hides the citizen", async () => {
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
  assert.ok((await text(page, "#why h2")).startsWith(`${citizen.name} `));
  const goals = /** @type {{ because: { code: string } }[]} */ (world.explain(citizen.id).goals);
  const reasons = goals
    .filter(({ because }) => !["not-for-kind", "no-selectors"].includes(because.code))
    .map(({ because }) => world.say(because, { about: citizen.female ? "her" : "him" }));
  assert.ok(reasons.length > 10);
  const shown = await text(page, "#why");
  assert.deepEqual(
    reasons.filter((reason) => !shown.includes(reason)),
    [],
  );

  await press(page, "Next citizen");
  assert.equal(await page.locator("#activity.covering").count(), 0);
  await page.mouse.move(800, 500);
  await page.mouse.down();
  await page.mouse.move(800 - 330, 500 - 330);
  await page.mouse.up();
  await page.locator("#activity.covering").waitFor();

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
  await press(page, "Undo");
  assert.match(await text(page, "#findings"), /^Removed/);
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
  const page = await open("speed=0&ticks=900");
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
  await press(page, "20×");
  await page.locator("#activity", { hasText: markup }).waitFor();
  await press(page, "Pause");
  await page.click("#why-tab");
  assert.ok((await text(page, "#why")).includes(markup));
  assert.equal(await page.locator("img, b").count(), 0);

  const other = await open(`ticks=0&seed=${encodeURIComponent(markup)}`);
  assert.ok((await text(other, "#notice")).includes(`not "${markup}"`));
});

test("a bad address gives a message and a town, and a new town has its address [both]", async () => {
  const page = await open("seed=abc&speed=0&ticks=900");
  assert.match(await text(page, "#notice"), /seed must be a whole number .* not "abc"/);
  await photograph(page, "bad-address");
  await press(page, "Carry on");
  assert.equal(await page.getAttribute("#why-tab", "aria-selected"), "true");
  assert.ok(await page.locator("#notice").isHidden());
  assert.ok((await text(page, "#digest")).includes(native("run", "--ticks", "900").digest));
  await press(page, "New town");
  const digest = await text(page, "#digest");
  assert.match(digest, /--seed 2 /);
  await page.reload();
  await arrival(page);
  assert.equal(await text(page, "#digest"), digest);
});

test("a long head start shows progress, and can be cut short", async () => {
  const page = await visit("ticks=100000000&speed=0");
  await page.getByText(/Simulating year \d+ of \d{3}/).waitFor();
  const done = () =>
    page.locator("progress").evaluate((/** @type {HTMLProgressElement} */ bar) => bar.value);
  const first = await done();
  await photograph(page, "progress");
  assert.ok((await done()) > first);
  await press(page, "Stop here");
  await arrival(page);
  const ticks = new URL(await page.evaluate(() => location.href)).searchParams.get("ticks");
  assert.ok(Number(ticks) > first && Number(ticks) < 100000000);
  assert.ok((await text(page, "#digest")).endsWith(`--ticks ${ticks}`));
  assert.ok(await page.locator("#notice").isHidden());
});

test("a script that fails to load says so, and can be tried again", async () => {
  withheld.add("/page/scene.js");
  const page = await visit("ticks=0&speed=0");
  await page.getByText("A script of this page failed to load").waitFor();
  assert.ok(await page.locator("#restart").isDisabled());
  withheld.clear();
  withheld.add("/lib/wasm-text.js");
  await page.getByText("Try again").click();
  await page.getByText("The engine could not be loaded").waitFor();
  withheld.clear();
  await press(page, "Try again");
  await arrival(page);
  const others = complaints.splice(0).filter((each) => !/404|load|MIME/i.test(each));
  assert.deepEqual(others, []);
});

test("the keyboard reaches anything, keeps its focus, and starts each answer at the top", async () => {
  const page = await open("ticks=900&speed=0");
  await page.locator("#next").focus();
  await page.keyboard.press("Shift+Tab");
  const reached = [];
  for (const key of ["End", "Home", ...Array(13).fill("ArrowDown")]) {
    await page.keyboard.press(key);
    reached.push((await text(page, "#why h2")).trim());
  }
  assert.match(reached.join(), /^(Deer|Wolf),.*,Barn,/);
  await page.keyboard.type("Stockp");
  assert.equal((await text(page, "#why h2")).trim(), "Stockpile");
  await page.locator("#map").press("ArrowLeft");
  await page.locator("#map").press("ArrowLeft");
  await page.locator("#map").press("Enter");
  assert.notEqual((await text(page, "#why h2")).trim(), "Stockpile");

  await press(page, "Next citizen");
  await press(page, "20×");
  const goal = page.locator("#why").getByRole("button", { name: "Sleep in bed goal" });
  await goal.focus();
  const date = await text(page, "#date");
  await page.locator("#date", { hasNotText: date }).waitFor();
  assert.ok(await goal.evaluate((button) => button === document.activeElement));
  await press(page, "Pause");
  const scrolled = () => page.locator("#why").evaluate((panel) => panel.scrollTop);
  await page.locator("#why li").last().scrollIntoViewIfNeeded();
  assert.ok((await scrolled()) > 0);
  await press(page, "Next citizen");
  assert.equal(await scrolled(), 0);
});

test("a goal can be renamed, edited again and undone step by step", async () => {
  const page = await open("ticks=900&speed=0");
  const outcome = () => text(page, "#findings li:last-child");
  const listed = () => text(page, "#goal option:checked");
  /** @type {(name: string, priority: string) => string} */
  const goal = (name, priority) => `{"name": "${name}", // mine
    "selectors": [{"priority": "${priority}"}], "steps": [{"do": "wait", "hours": 1},]}`;
  /** @param {string} name */
  const offer = (name) => page.locator(`#why li[data-key="${name}"] .tag`).allTextContents();

  await applyGoal(page, "{}");
  assert.match(await text(page, "#findings"), /"name"/);
  assert.match(await outcome(), /carries on as before/);
  await applyGoal(page, goal("Work", "LOWEST"));
  assert.match(await outcome(), /already a goal "Work"/);
  const activity = await text(page, "#activity");
  await applyGoal(page, goal("Nap", "LOWEST"));
  assert.deepEqual([await listed(), await text(page, "#activity")], ["Nap (yours)", activity]);
  await press(page, "Apply");
  assert.match(await outcome(), /^Nothing to apply/);
  await applyGoal(page, goal("Doze", "LOWEST"));
  await applyGoal(page, goal("Doze", "WANT_URGENT"));
  assert.deepEqual(await offer("Nap"), []);
  assert.match((await offer("Doze")).join(), /^edited.*WANT_URGENT/);

  await applyGoal(page, goal("Doze", "HIGEST"));
  assert.equal(await listed(), "Doze (yours, not applied)");
  await press(page, "Undo");
  assert.equal(await page.inputValue("#source"), goal("Doze", "WANT_URGENT"));
  assert.match((await offer("Doze")).join(), /WANT_URGENT/);
  await press(page, "Undo");
  assert.match((await offer("Doze")).join(), /LOWEST/);
  await press(page, "Undo");
  assert.equal(await listed(), "Nap (yours)");
  await press(page, "Undo");
  assert.deepEqual([await outcome(), await offer("Nap")], ['Removed "Nap".', []]);

  await page.selectOption("#goal", "Sleep in bed goal");
  await applyGoal(page, goal("Sleep in bed goal", "LOWEST"));
  assert.deepEqual(
    [await listed(), await text(page, "#activity")],
    ["Sleep in bed goal (edited)", activity],
  );
  await photograph(page, "edited");
  await press(page, "Undo");
  assert.equal(await listed(), "Sleep in bed goal");
});

test("a grown town is told in names and sentences, and fits a phone", async () => {
  const page = await open("speed=0&ticks=705000");
  const answers = await page.locator("#chooser").evaluate((/** @type {HTMLSelectElement} */ menu) =>
    [...menu.options].flatMap(({ value, text }) => {
      if (/^Deer (?!1$)/.test(text)) {
        return [];
      }
      menu.value = value;
      menu.dispatchEvent(new Event("change"));
      return [`${text}\n${document.getElementById("why")?.innerText}`];
    }),
  );
  /** @param {string} name */
  const about = (name) => answers.find((each) => each.startsWith(name)) ?? "";
  const raw = /\bid \d|\d{7}|\d+, \d+, \d|[a-z]_[a-z]|[Hh]ousehold|\bcode\b|null|undefined|NaN/;
  assert.deepEqual(
    answers.flatMap((each) => each.split("\n").filter((line) => raw.test(line))),
    [],
  );
  assert.match(about("Wooden house"), /Home of [A-Z]\w+ [A-Z]/);
  assert.match(about("Woodcutter's yard"), /[A-Z]\w+ works? here[^]*Split firewood/);
  assert.match(about("Barn"), /Next to spoil: [a-z ]+ \(\d+\)\./);
  assert.match(about("Deer"), /Graze/);
  assert.doesNotMatch(about("Deer"), /Work|Sleep in bed|Listen/);
  await choose(page, "Woodcutter");
  await page.locator("#map").press("-");
  await photograph(page, "grown");

  await page.setViewportSize({ width: 390, height: 664 });
  await choose(page, "Stockpile");
  await press(page, "Next citizen");
  await photograph(page, "phone");
  /** @param {string} selector */
  const boxOf = async (selector) => (await page.locator(selector).boundingBox()) ?? assert.fail();
  for (const [width, height] of [
    [390, 664],
    [740, 340],
  ]) {
    await page.setViewportSize({ width, height });
    const [map, activity] = [await boxOf("#map"), await boxOf("#activity")];
    assert.ok(map.height > 180 && activity.y >= map.y + map.height - 1);
    for (const box of [await boxOf("#why h2"), await boxOf("#why > p"), await boxOf("#digest")]) {
      assert.ok(box.y + box.height <= height + 1);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
  await photograph(page, "phone-sideways");
  await page.setViewportSize({ width: 390, height: 664 });
  await applyGoal(page, "{}");
  await photograph(page, "phone-editor");
});
