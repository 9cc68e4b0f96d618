// The inspector's page in headless Chromium, looking into a native game that this test starts.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser, programs, root, site } from "./support.js";

// Under this mod, citizens go to the store that is nearest in a straight line.
const mod = { common_sense: { candidates: 1 } };
const scenario = { map: { size: [96, 64] } };
const host = spawn(
  join(programs, "inspected_host"),
  [mod, scenario].map((each) => JSON.stringify(each)),
  {
    stdio: ["pipe", "pipe", "inherit"],
  },
);
const address = String(await once(host.stdout, "data")).trim();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), host.stdin.end()]));

const page = await browser.newPage({ viewport: { width: 1360, height: 800 } });
page.setDefaultTimeout(90_000);
/** @type {string[]} */
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
await page.goto(address);

/** @param {object} command */
const give = (command) => host.stdin.write(`${JSON.stringify(command)}\n`);
/** @param {string} name */
const openTab = (name) => page.getByRole("tab", { name }).click();
/** @param {string} name */
const photograph = (name) =>
  page.screenshot({ path: join(site, `../screenshots/inspector-${name}.png`) });

test("it follows the game, and shows a name as text", async () => {
  await page.getByText("tick 0").waitFor();
  const name = "<img src=x> Zoë";
  give({ do: "spawn", at: [20, 20], name, needs: { SLEEP: 1 } });
  await page.getByText("tick 1").waitFor();
  await photograph("creatures");
  await page.locator("#creatures").getByText(name).click();
  await page.locator("#why h2").getByText(name).waitFor();
  assert.match(await page.locator("#why li.running").innerText(), /sleep/i);
});

test("a goal opens as a graph, with the running action marked", async () => {
  const action = /at the step (\w+)/.exec(await page.locator("#why").innerText())?.[1];
  await page.locator("#why li.running button").click();
  assert.equal(await page.locator(".step.running").textContent(), action);
  await page.getByLabel("Goal", { exact: true }).selectOption("Sleep in bed goal");
  await page.locator(".step").getByText("UnassignFurniture").waitFor();
  assert.deepEqual((await page.locator(".way.fail").allTextContents()).sort(), [
    "fail",
    "fail",
    "fail 1",
    "fail 2",
  ]);
  await photograph("goal");
});

test("the map shows an edit, and a click on it picks a building", async () => {
  give({ do: "paint", rect: [25, 20, 4, 4], terrain: "water" });
  await page.waitForFunction(() => {
    const map = /** @type {HTMLCanvasElement} */ (document.querySelector("#map"));
    const pixel = map
      .getContext("2d")
      ?.getImageData(map.width / 2 + 7 * 22, map.height / 2 + 55, 1, 1);
    return pixel?.data.join() === "95,168,204,255";
  });
  give({ do: "place", type: "well", at: [16, 20], id: "wishing" });
  await page.getByText("tick 3").waitFor();
  const box = await page.locator("#map").boundingBox();
  assert.ok(box);
  await page.mouse.click(box.x + box.width / 2 - 3.5 * 22, box.y + box.height / 2 + 11);
  await page.locator("#why h2").getByText("wishing").waitFor();
});

test("follies are counted and listed", async () => {
  await openTab("Follies");
  await page.getByText("not watching").waitFor();
  host.stdin.write("watch\n");
  give({ do: "paint", rect: [70, 0, 2, 60], terrain: "water" });
  give({ do: "place", type: "barn", at: [73, 2], stock: { fish: 90 } });
  give({ do: "place", type: "barn", at: [44, 2], stock: { fish: 90 } });
  give({ do: "spawn", at: [68, 6], name: "Ada", needs: { FOOD: 30 } });
  host.stdin.write("750\n1\n");
  await page.getByText("1 in all").waitFor();
  const folly = page.locator("#follies li");
  await folly.getByText("Detour: Ada").waitFor();
  assert.match(await folly.innerText(), /its errand costs \d+/);
  await photograph("follies");
  await folly.getByRole("button").click();
  await page.locator("#why h2").getByText("Ada").waitFor();
  assert.deepEqual(complaints, []);
});

test("on a map with floors it shows the one chosen, and follows a creature down", async (t) => {
  const cave = { rect: [12, 12, 8, 8], floor: 2, terrain: "cave_floor" };
  const deep = {
    map: { size: [32, 32], floors: 3, paint: [cave] },
    creatures: [{ at: [16, 16, 2], name: "Urist" }],
  };
  const words = [join(root, "content/delve"), "{}", JSON.stringify(deep)];
  const delve = spawn(join(programs, "inspected_host"), words, {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const below = await browser.newPage({ viewport: { width: 1360, height: 800 } });
  t.after(() => below.close().then(() => delve.stdin.end()));
  await below.goto(String(await once(delve.stdout, "data")).trim());
  /** @param {string} colour Of the cell 13, 13. */
  const shows = (colour) =>
    below.waitForFunction((wanted) => {
      const map = /** @type {HTMLCanvasElement} */ (document.querySelector("#map"));
      const pixel = map
        .getContext("2d")
        ?.getImageData(map.width / 2 - 55, map.height / 2 - 55, 1, 1);
      return pixel?.data.slice(0, 3).join() === wanted;
    }, colour);
  await below.getByLabel("Floor").selectOption("Floor 1");
  await shows("148,147,141");
  await below.locator("#creatures").getByText("Urist").click();
  await shows("205,189,159");
  assert.equal(await below.getByLabel("Floor").inputValue(), "Floor 2");
  const wall = { do: "place_structure", type: "wall", rect: [13, 13, 4, 1], floor: 2 };
  delve.stdin.write(`${JSON.stringify(wall)}\n`);
  await shows("79,70,61");
  await below.screenshot({ path: join(site, "../screenshots/inspector-floors.png") });
});

test("another page in the same browser gets nothing", async () => {
  const server = createServer((_, response) => response.end("another page"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const other = await browser.newPage();
  await other.goto(`http://127.0.0.1:${port}/`);
  server.close();
  for (const mode of /** @type {RequestMode[]} */ (["cors", "no-cors"])) {
    const reads = other.evaluate(
      ({ url, mode }) => fetch(url, { mode }).then(Boolean, () => false),
      { url: `${address}content`, mode },
    );
    assert.equal(await reads, false);
  }
});

test("it says when the game has gone", async () => {
  host.stdin.end();
  await page.getByRole("alert").getByText("Waiting for the game").waitFor();
});
