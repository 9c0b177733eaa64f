import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { modelFile } from "../service/service.ts";
import { range, schema, page as shopPage } from "../service/shops.ts";
import {
  asFile,
  dragOver,
  expectNothingClipped,
  highlighted,
  inDocument,
  readyToLabel,
  useConsole,
} from "./browser.ts";

const { service, open } = await useConsole();

/** A server of the test's own, which notes even a connection that carries no request. */
async function startWitness() {
  const seen = [];
  const server = createServer((_, response) => response.end());
  for (const event of ["connection", "request"]) server.on(event, () => seen.push(event));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { seen, origin: `http://127.0.0.1:${server.address().port}` };
}

const MARKUP_AS_TEXT = "The <img src=x onerror=document.title=1> of the River";

const eagerPage = (at) =>
  shopPage("alder", 9)
    .replace(/(?<=<h1[^>]*>)[^<]*/, MARKUP_AS_TEXT.replaceAll("<", "&lt;"))
    .replace(
      "<head>",
      `<head><base href="${at}/"><meta http-equiv="refresh" content="0;url=${at}/refresh">
      <link rel="stylesheet" href="${at}/sheet"><link rel="preconnect" href="${at}"><link rel="prefetch" href="${at}/next">
      <script src="${at}/script"></script><script>parent.hasRun = true; fetch("${at}/fetch")</script>
      <style>@import url(${at}/import); @font-face { font-family: f; src: url(${at}/font) }
      body { font-family: f; background: url(${at}/background) }</style>`,
    )
    .replace(
      "</footer>",
      `<img src="${at}/pixel" onerror="parent.hasRun = true"><img srcset="${at}/wide 2x"><img src="/icon.svg?pixel">
      <p style="background: url(${at}/inline)" onclick="parent.hasRun = true">Press here</p><a href="${at}/link" ping="${at}/ping">Read on</a>
      <iframe src="${at}/frame"></iframe><object data="${at}/object"></object><video poster="${at}/poster" src="${at}/film"></video>
      <svg><image href="${at}/drawing"/></svg><form action="${at}/form"><button>Send it</button></form></footer>`,
    );

test.each([
  ["page", (html) => asFile("page.html", html)],
  [
    "mail",
    (html) => asFile("mail.eml", `From: shop@alder.example\nSubject: A book\nContent-Type: text/html\n\n${html}`),
  ],
])("a %s with scripts and remote images makes no request", async (kind, fileOf) => {
  const { seen, origin } = await startWitness();
  await service.domain(kind).push(await modelFile());
  const page = await open(`try?domain=${kind}`);
  const answered = [];
  page.on("response", (response) => response.frame() !== page.mainFrame() && answered.push(response.url()));
  await page.getByLabel("Site or sender").fill("alder");
  await page.getByLabel("Choose files").setInputFiles(fileOf(eagerPage(origin)));
  for (const text of ["Press here", "Read on", "Send it"]) await inDocument(page, text).click();
  await page.getByLabel("Its own styles").uncheck();
  await inDocument(page, "Read on").click();
  if (kind === "page") await page.getByRole("region", { name: "Result" }).getByText(MARKUP_AS_TEXT).waitFor();
  await page.waitForTimeout(1000);

  expect(await page.locator("iframe").getAttribute("sandbox")).toBe("allow-same-origin");
  expect(await page.evaluate(() => [window.hasRun, document.querySelectorAll("main img").length])).toEqual([
    undefined,
    0,
  ]);
  expect({ seen, answered }).toEqual({ seen: [], answered: [] });

  // The same markup, unguarded, does reach the witness.
  await page.goto("about:blank");
  await page.goto(origin);
  seen.length = 0;
  await page.setContent(eagerPage(origin).replace(/<meta[^>]*>/, ""));
  await expect.poll(() => seen.length).toBeGreaterThan(0);
  await page.close();
});

test("a choice, a part of a text, a list and rows are labelled; a label that changed meanwhile is not overwritten", async () => {
  const trips = service.domain("trips");
  const text = { type: "string" };
  const properties = {
    kind: { enum: ["booking", "cancellation"] },
    code: text,
    guests: { type: "array", items: text },
    legs: { type: "array", items: { properties: { from: text, to: text } } },
  };
  const page = await open("new");
  await page.getByRole("textbox", { name: /^Name(?! of)/ }).fill("trips");
  await page.getByRole("button", { name: "JSON Schema" }).click();
  await page.getByRole("textbox", { name: "JSON Schema" }).fill(JSON.stringify({ properties }));
  await page.getByRole("button", { name: "Create the domain" }).click();
  await page.getByText("0 documents from").waitFor();
  const body = `<p>Your code is QX7RT2 from now on</p><ul><li>Ada Quill<li>Bo Fenn</ul>
    <table><tr><td>Oslo<td>Riga<tr><td>Turin<td>Porto</table>`;
  await trips.upload([{ source: "a/b?c", id: "trip #1.html", body }]);
  await page.reload();
  await page.getByRole("link", { name: "trip #1.html" }).click();
  const active = (name) => page.locator(".item.active .item-head", { hasText: name }).waitFor();

  await readyToLabel(page);
  await active("kind");
  await page.getByRole("button", { name: "cancellation" }).first().click();
  await active("code");
  await inDocument(page, "Oslo").waitFor();
  await dragOver(page, "QX7RT2");
  await active("guests");
  for (const name of ["Ada Quill", "Bo Fenn"]) await inDocument(page, name).click();
  await page.keyboard.press("Enter");
  await active("legs");
  const towns = ["Oslo", "Riga", "Turin", "Porto"];
  for (const town of towns) await inDocument(page, town).click();
  await expect
    .poll(async () => (await highlighted(page)).sort())
    .toEqual(["QX7RT2", "Ada Quill", "Bo Fenn", ...towns].sort());

  const labelled = async () => (await trips.get("/documents")).documents[0].label.fields;
  await trips.upload([{ source: "a/b?c", id: "trip #1.html", body, fields: { code: null } }]);
  await page.keyboard.press("Control+Enter");
  await page.getByText("Somebody has changed this label").waitFor();
  expect(await labelled()).toEqual({ code: null });
  await page.getByRole("table", { name: "Both labels" }).getByRole("row", { name: "code absent QX7RT2" }).waitFor();
  await expectNothingClipped(page);
  await page.getByRole("button", { name: "Replace it with mine" }).click();
  await page.getByText("Saved trip #1.html").waitFor();
  expect(await labelled()).toEqual({
    kind: "cancellation",
    code: "QX7RT2",
    guests: ["Ada Quill", "Bo Fenn"],
    legs: [
      { from: "Oslo", to: "Riga" },
      { from: "Turin", to: "Porto" },
    ],
  });
  await page.close();
});

test("a long table is fetched a page at a time, and a reviewer sees no admin's buttons", async () => {
  const many = service.domain("many");
  await many.ok("PUT", "", { schema });
  await many.upload(range(100, 230).map((n) => ({ source: "alder", id: `${n}.html`, body: `<p>${n}</p>` })));
  const { body } = await service.call("POST", "/v1/tokens", {
    json: { name: "ann", role: "review", domains: ["many"] },
  });
  const page = await open("documents?domain=many", { token: body.token });
  const rows = page.getByRole("table", { name: "Documents" }).getByRole("link");
  await expect.poll(() => rows.count()).toBe(100);
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await expect.poll(() => rows.count()).toBe(30);
  expect(await page.getByRole("button", { name: /Delete|Start a run/ }).count()).toBe(0);
  await page.close();
});

test("it follows the system's colours, and says when a domain or the service is not there", async () => {
  const page = await open("health?domain=nowhere", { colorScheme: "dark" });
  await page.getByRole("alert").getByText('There is no domain "nowhere"').waitFor();
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.documentElement).backgroundColor)));
  expect(await red()).toBeLessThan(50);
  await page.emulateMedia({ colorScheme: "light" });
  await expect.poll(red).toBeGreaterThan(200);
  await page.context().setOffline(true);
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("alert").getByText("The service does not answer").waitFor();
  await page.close();
});
