// Looking after a domain that serves. Each test goes on where the last one stopped.
import { beforeAll, expect, test } from "vitest";
import { book, documents, range, record } from "../service/shops.ts";
import { confirm, expectNothingClipped, readyToLabel, signIn, useConsole } from "./browser.ts";

const { service, open } = await useConsole();
const shops = service.domain("shops");
let page: Awaited<ReturnType<typeof open>>;

const button = (name) => page.getByRole("button", { name }).last();
const follow = (name) => page.getByRole("link", { name }).click();
const see = (text, on = page) => on.getByText(text).first().waitFor();

/** Waits until the page too has heard of the run's end, so that no view changes under the next step. */
async function runBy(start) {
  const before = (await shops.get()).lastRun.id;
  async function tellsOfEnd(response) {
    const { lastRun } = response.url().endsWith("/domains/shops") ? await response.json() : {};
    return Boolean(lastRun) && lastRun.id !== before && lastRun.state !== "running";
  }
  await Promise.all([page.waitForResponse(tellsOfEnd, { timeout: 0 }), start.click()]);
  return (await shops.get()).lastRun;
}

beforeAll(async () => {
  await shops.create([
    ...documents("alder", { count: 20 }),
    ...documents("birch"),
    ...documents("hazel", { labelled: 0 }),
  ]);
  await shops.retrain();
});

test("drift is shown with what is missing, and mended from there", async () => {
  const redesign = { design: 1 };
  await shops.readAll("alder", range(100, 120), redesign);
  page = await open("health?domain=shops");
  const drifted = page.getByRole("list", { name: "Drifted sources" });
  await drifted.getByRole("link", { name: "alder" }).waitFor();
  expect(await page.locator(".tile", { hasText: "Drifted" }).locator("dd").innerText()).toBe("1");
  expect(await drifted.getByRole("button", { name: "Roll back" }).count()).toBe(0);
  await expectNothingClipped(page);
  await button("Turn on sampling").click();
  await expect
    .poll(async () => (await shops.get()).settings)
    .toMatchObject({ minSamples: 5, sampling: { enabled: true } });

  await shops.upload(documents("alder", { from: 50, count: 8, labelled: 2, ...redesign }));
  await page.reload();
  await runBy(page.getByRole("complementary").getByRole("button", { name: "Start a run" }));
  await see("No source has drifted");
  expect((await shops.read("alder", 200, redesign)).record).toEqual(record("alder", 200));
});

test("rules that wait for approval are accepted", async () => {
  await shops.ok("POST", "/rollback", { source: "hazel" });
  await shops.upload(documents("hazel", { from: 10, count: 2, labelled: 0 }));
  await shops.retrain();
  await page.reload();
  await follow("Review queue");
  await page.getByRole("heading", { name: "hazel" }).waitFor();
  await expectNothingClipped(page);
  expect((await shops.read("hazel", 30)).method).toBe("single");
  await button("Accept").click();
  await button("Accept").waitFor({ state: "detached" });
  expect((await shops.read("hazel", 30)).method).toBe("rules");
});

test("a column is renamed, and the edit outlasts a visit to another view", async () => {
  await follow("Schema and settings");
  await page.getByLabel("Name of column 2").fill("writer");
  await follow("Documents");
  await page.getByRole("table", { name: "Documents" }).waitFor();
  await expectNothingClipped(page);
  await follow("Schema and settings");
  await see("not saved");
  await button("Save").click();
  await see("The endpoint still gives the columns of an earlier schema");
  await expectNothingClipped(page);
  await runBy(button("Start a run"));
  const { title, author, price } = book("birch", 9);
  expect((await shops.read("birch", 9)).record).toEqual({ title, writer: author, price });
});

test("removing a column asks first, and a rejected model can be published after later runs", async () => {
  await follow("Schema and settings");
  await button("Remove column 2").click();
  await button("Add a column").click();
  await page.getByLabel("Name of column 3").fill("binding");
  await button("Save").click();
  await page.getByRole("dialog", { name: "Remove writer?" }).waitFor();
  expect((await shops.get()).schema.properties).toHaveProperty("writer");
  await button("Remove and save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await see("The endpoint still gives");
  expect((await shops.retrain()).state).toBe("rejected");
  await shops.retrain();
  await follow("Health");
  await page.reload();
  await button("Publish anyway").waitFor();
  await expectNothingClipped(page);
  expect((await runBy(button("Publish anyway"))).state).toBe("published");
  expect(Object.keys((await shops.read("birch", 9)).record)).toEqual(["title", "price", "binding"]);
});

test("a label is removed, and a source deleted", async () => {
  await follow("Documents");
  await page.getByRole("combobox", { name: "Source" }).selectOption("birch");
  await button("Delete the source").waitFor();
  await confirm(page, "Remove the label", page.getByRole("row", { name: /^0\.html birch/ }));
  expect(await shops.get("/sources/birch")).toMatchObject({ documents: 6, labels: 2 });
  expect(await page.getByRole("row", { name: /alder/ }).count()).toBe(0);
  await confirm(page, "Delete the source");
  expect((await shops.call("GET", "/sources/birch")).status).toBe(404);
});

test("a token is issued and revoked; its holder is told, and leaves no draft behind", async () => {
  await follow("Tokens");
  await page.getByLabel("Name").fill("ann");
  await page.getByLabel("Role").selectOption("review");
  await button("Issue a token").click();
  const token = await page.locator(".notice code").innerText();
  await page.getByRole("row", { name: /^ann review all/ }).waitFor();
  await expectNothingClipped(page);

  const ann = await open("label?domain=shops&source=hazel&id=0.html", { token });
  await readyToLabel(ann);
  await ann.getByRole("button", { name: "Not in this document" }).click();
  await ann.getByRole("button", { name: "Discard" }).waitFor();
  await confirm(page, "Revoke");
  // Any call of the open view may be refused first, and then there is no link left to click.
  await ann.evaluate(() => location.assign("#/documents?domain=shops"));
  await see("Your token has been revoked", ann);
  await ann.goBack();
  await signIn(ann, await page.evaluate(() => sessionStorage.getItem("gleaner-token")));
  await ann.getByRole("button", { name: "Save and go on", disabled: true }).waitFor();
  expect(await ann.getByRole("button", { name: "Discard" }).count()).toBe(0);
});
