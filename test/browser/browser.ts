// The console on workerd, in the Chromium that is on PATH.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { buildConsole } from "../../scripts/build-console.js";
import { ADMIN_TOKEN, useService } from "../service/service.ts";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error(`None of ${names.join(", ")} is on PATH. On Debian: apt-get install chromium`);
  return found;
}

export async function useConsole() {
  const directory = mkdtempSync(join(tmpdir(), "gleaner-console-"));
  await buildConsole(directory);
  const service = useService({ main: "../../src/worker.ts", assets: { directory } });
  const faults = [];
  const requests = [];
  let browser: Awaited<ReturnType<typeof chromium.launch>>;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium() });
  });
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    rmSync(directory, { recursive: true });
  });

  /** A new window, signed in unless the token is null. */
  async function open(address = "", { token = ADMIN_TOKEN, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(new URL(`/#/${address}`, service.url).href);
    if (token !== null) await signIn(page, token);
    return page;
  }
  return { service, open, requests };
}

export async function signIn(page, token) {
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
}

/** No control lies beyond the window's side or its table's, on a laptop or a phone. */
export async function expectNothingClipped(page) {
  await page.locator(".loading").first().waitFor({ state: "detached" });
  for (const viewport of [
    { width: 390, height: 800 },
    { width: 1280, height: 800 },
  ]) {
    await page.setViewportSize(viewport);
    const clipped = () =>
      page.locator("button:not(.skip), .button, select, input:not(.unseen), .badge, .card").evaluateAll((all) =>
        all
          .filter((element) => {
            const frame = element.closest(".scroller, .panel, .document") ?? document.documentElement;
            const [inner, outer] = [element, frame].map((each) => each.getBoundingClientRect());
            return (
              inner.width > 0 &&
              !element.closest(".tabs") &&
              (inner.right > outer.right + 1 || inner.left < outer.left - 1)
            );
          })
          .map(({ textContent, ariaLabel }) => ariaLabel ?? textContent),
      );
    await expect.poll(clipped, { message: `${page.url()} at ${viewport.width} px` }).toEqual([]);
  }
}

/** Suggestions move the panel's buttons when they come, and a click at that moment would miss. */
export async function readyToLabel(page) {
  await page.getByRole("region", { name: "Label", exact: true }).waitFor();
  await page.getByText("Finding suggestions").waitFor({ state: "detached" });
}

/** Presses a button, and the same one in the dialog that asks. */
export async function confirm(page, name, scope = page) {
  await scope.getByRole("button", { name, exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export const asFile = (name, text) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });

export const inDocument = (page, text) => page.frameLocator("iframe").locator("body").getByText(text, { exact: true });

/** The texts that are highlighted in the document. */
export const highlighted = (page) =>
  page.evaluate(() => {
    const all = [...(document.querySelector("iframe")?.contentWindow.CSS.highlights ?? [])];
    return all.filter(([name]) => name !== "hover").flatMap(([, ranges]) => [...ranges].map(String));
  });

/** Drags the mouse over a part of a text. Playwright's own drag waits for a timer in each frame, and this one has none. */
export async function dragOver(page, part) {
  const { left, right, y } = await page.locator("iframe").evaluate((frame, wanted) => {
    const texts = [...frame.contentDocument.querySelectorAll("gleaner-text")].map(({ firstChild }) => firstChild);
    const node = texts.find(({ data }) => data.includes(wanted));
    const range = frame.contentDocument.createRange();
    range.setStart(node, node.data.indexOf(wanted));
    range.setEnd(node, range.startOffset + wanted.length);
    const [outer, box] = [frame, range].map((each) => each.getBoundingClientRect());
    return { left: outer.x + box.left + 1, right: outer.x + box.right - 1, y: outer.y + box.y + box.height / 2 };
  }, part);
  const session = await page.context().newCDPSession(page);
  for (const [type, x] of [
    ["mousePressed", left],
    ["mouseMoved", left + 5],
    ["mouseMoved", right],
    ["mouseReleased", right],
  ]) {
    await session.send("Input.dispatchMouseEvent", { type, x, y, button: "left", buttons: 1, clickCount: 1 });
  }
}
