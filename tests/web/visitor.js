// Serves the page on loopback, and opens it in the headless browser that BROWSER_NAME names.
// Screenshots go to build-web/screenshots.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import process from "node:process";
import { after, afterEach } from "node:test";
import { launchBrowser, launchFirefox, site } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
]);
/** Paths that the server does not have, until the test ends. */
export const withheld = new Set();
// For a screenshot in Firefox, Playwright adds the style "body {}", which the page's policy refuses.
const SCREENSHOT_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
  const path = join(site, withheld.has(pathname) ? "missing" : pathname);
  readFile(path).then(
    (body) => response.writeHead(200, { "content-type": TYPES.get(extname(path)) ?? "" }).end(body),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const name = process.env.BROWSER_NAME ?? "chromium";
const browser = await (name === "firefox" ? launchFirefox() : launchBrowser());
after(() => Promise.all([browser.close(), server.close()]));

/** @type {string[]} */
export const complaints = [];
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  withheld.clear();
  const unexpected = complaints.splice(0).filter((each) => !each.includes(SCREENSHOT_STYLE));
  assert.deepEqual(unexpected, []);
});

/** @param {string} query */
export async function visit(query, viewport = { width: 1360, height: 800 }) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(`http://127.0.0.1:${port}/index.html?${query}`);
  return page;
}

/** @param {Page} page */
export const arrival = (page) => page.locator("#why h2").waitFor();

/** @type {typeof visit} */
export async function open(query, viewport) {
  const page = await visit(query, viewport);
  await arrival(page);
  return page;
}

/** @type {(page: Page, title: string) => Promise<Buffer>} */
export const photograph = (page, title) =>
  page.screenshot({ path: join(site, `../screenshots/${name}-${title}.png`) });

/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = (page, selector) => page.locator(selector).first().innerText();

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, source: string) => Promise<void>} */
export async function applyGoal(page, source) {
  await page.click("#edit-tab");
  await page.fill("#source", source);
  await press(page, "Apply");
}
