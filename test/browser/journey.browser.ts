// From nothing to a corrected rule. Each test goes on where the last one stopped.
import { expect, test } from "vitest";
import { ADMIN_TOKEN } from "../service/service.ts";
import { book, documents, range, record, page as shopPage } from "../service/shops.ts";
import { asFile, expectNothingClipped, highlighted, inDocument, readyToLabel, signIn, useConsole } from "./browser.ts";

const { service, open, requests } = await useConsole();
const shops = service.domain("shops");
let page: Awaited<ReturnType<typeof open>>;

const button = (name, on = page) => on.getByRole("button", { name });
const follow = (name, on = page) => on.getByRole("link", { name }).click();
const see = (text, on = page) => on.getByText(text).first().waitFor();
const filesOf = (shop, numbers) => numbers.map((n) => asFile(`${n}.html`, shopPage(shop, n)));
const served = async (shop) => (await shops.read(shop, 9)).record;
const priceOf = (shop, n) => `$${book(shop, n).price.toFixed(2)}`;

async function saveByKey(on = page, key = "Control+Enter") {
  await on.getByRole("button", { name: "Save the correction", disabled: false }).waitFor();
  await on.keyboard.press(key);
}

test("a wrong token is refused, and the right one opens an empty console", async () => {
  page = await open("", { token: "wrong" });
  await see("The token is not valid.");
  await signIn(page, ADMIN_TOKEN);
  await see("No domain yet");
});

test("a domain is made from columns", async () => {
  await follow("Start a domain");
  await page.getByRole("textbox", { name: /^Name(?! of)/ }).fill("shops");
  await button("Create the domain").click();
  await see("Name at least one column");
  for (const [at, [name, kind]] of [
    ["title", "text"],
    ["author", "person name"],
    ["price", "price"],
  ].entries()) {
    await page.getByLabel(`Name of column ${at + 1}`).fill(name);
    await page.getByLabel(`Kind of column ${at + 1}`).selectOption(kind);
  }
  await button("Create the domain").click();
  await see("0 documents from 0 sources");
  expect((await shops.get()).schema.properties.price).toEqual({ type: "number", format: "money" });
});

test("documents are uploaded, and one that cannot be read is named", async () => {
  for (const [at, shop] of ["alder", "birch", "cedar"].entries()) {
    await page
      .getByLabel("Choose files")
      .setInputFiles([...filesOf(shop, range(0, 5)), asFile("scan.html", "\0\0\0\x01\x02\0")]);
    await page.getByLabel("Site or sender").fill(shop);
    await button("Upload 6 documents").click();
    await see(/scan\.html.*binary/);
    await see(`${5 * (at + 1)} documents from`);
    await button("Cancel").click();
  }
});

test("the first document of a source is labelled by clicking, and the next by a key for each column", async () => {
  await button("Label the next document").click();
  for (const shop of ["alder", "birch"]) {
    for (const n of range(0, 3)) {
      const { title, author } = book(shop, n);
      await inDocument(page, title).waitFor();
      await readyToLabel(page);
      for (const text of [title, author, priceOf(shop, n)]) {
        await (n === 0 ? inDocument(page, text).click() : page.keyboard.press("Enter"));
        await page.locator(".item:has(.tick)", { hasText: text }).waitFor();
      }
      await page.keyboard.press("Enter");
    }
  }
  await inDocument(page, book("cedar", 0).title).waitFor();
  const labelled = (await shops.get("/documents?source=birch&labelled=true")).documents;
  expect(labelled.map(({ label }) => label.fields)).toEqual(
    range(0, 3).map((n) => ({ ...record("birch", n), price: priceOf("birch", n) })),
  );
});

test("a run is started and watched, and its scores are plotted", async () => {
  await button("Start a run").click();
  await page.getByRole("link", { name: "Try the new version" }).waitFor();
  await page.getByRole("img", { name: /^F1 by version.*author: \d+% at v1/ }).waitFor();
  await page.getByRole("img", { name: /^Coverage against Γ.*100% at 5, 0% at 10/ }).waitFor();
  expect(await served("alder")).toEqual(record("alder", 9));
});

test("a dropped page shows its record, its highlights and the curl line", async () => {
  await follow("Try the new version");
  await page.getByLabel("Site or sender").fill("alder");
  const dataTransfer = await page.evaluateHandle(
    (html) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([html], "a book.html"));
      return transfer;
    },
    shopPage("alder", 9),
  );
  await page.getByRole("region", { name: "Files" }).dispatchEvent("drop", { dataTransfer });
  const { title, author } = book("alder", 9);
  await expect.poll(() => highlighted(page)).toEqual([title, author, priceOf("alder", 9)]);
  expect(await button(/^author/).innerText()).toMatch(new RegExp(`${author}\\s+\\d+%`));
  expect(await page.locator(".command").innerText()).toMatch(
    /extract\?source=alder'.*\$EXTRACT_TOKEN.*'@a book\.html'/s,
  );
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button("Copy with my token").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(`Bearer ${ADMIN_TOKEN}'`);
  await expectNothingClipped(page);
});

test("the queue takes a candidate, or calls a column absent, by keyboard", async () => {
  await shops.upload(documents("dogwood", { labelled: 0, count: 4 }));
  await follow("Review queue");
  await button(/^title cedar 5 documents/).click();
  await see("Where is title?");
  const offered = await page.locator("[aria-keyshortcuts='1'] .value").first().innerText();
  await page.keyboard.press("1");
  await expectNothingClipped(page);
  await saveByKey(page, "Enter");
  await see("The rule for title on cedar is corrected");
  const titles = (await shops.readAll("cedar", range(0, 5))).map(({ evidence }) => evidence.title);
  expect(titles).toContainEqual(expect.objectContaining({ origin: "reviewed", text: offered }));

  await button(/^title dogwood/).click();
  await page.keyboard.press("ArrowDown");
  await see("Where is author?");
  await page.keyboard.press("0");
  await saveByKey(page, "Enter");
  await see("The rule for author on dogwood is corrected");
  expect(await served("dogwood")).toMatchObject({ author: null });
});

test("a rule is corrected by a click, and changes the endpoint's answer; a second editor is stopped", async () => {
  const other = await open("templates?domain=shops&source=alder");
  await follow("Edit the rule for title", other);
  await other.getByLabel("CSS selector for title").fill(".stock");
  await button(/^Try$/, other).click();
  await other.getByRole("table", { name: "Effect" }).getByText(book("alder", 4).stock).first().waitFor();

  await follow("Templates");
  await page.getByRole("table", { name: "X-cluster table" }).getByText(book("alder", 4).shelf).waitFor();
  await follow("Edit the rule for title");
  await page.frameLocator("iframe").locator(".shelf gleaner-text").click();
  const effect = page.getByRole("table", { name: "Effect" });
  for (const n of range(0, 5)) await effect.getByText(book("alder", n).shelf).waitFor();
  expect(await served("alder")).toEqual(record("alder", 9));
  await saveByKey();
  await see("was corrected on");
  expect(await served("alder")).toEqual({ ...record("alder", 9), title: book("alder", 9).shelf });

  await saveByKey(other);
  await see("Somebody has changed the rules", other);
  expect((await served("alder")).title).toBe(book("alder", 9).shelf);
  await other.getByRole("columnheader", { name: "Theirs" }).waitFor();
  await other.locator(".before").getByText(book("alder", 4).shelf).waitFor();
  await other.locator(".after").getByText(book("alder", 4).stock).first().waitFor();
  await expectNothingClipped(other);
  await other.close();
});

test("the correction is undone", async () => {
  await button("Undo").click();
  await see("is undone");
  expect(await served("alder")).toEqual(record("alder", 9));
});

test("selectors are imported for several sources", async () => {
  await follow("Import selectors");
  await page
    .getByLabel("Selectors as CSV")
    .fill("source,title,author\nalder,.shelf,.author\nbirch,.shelf,.gone\nelm,h1,");
  await button("Try them").click();
  await see("finds no value in any sample");
  await see('no source "elm"');
  const effect = page.getByRole("table", { name: "Effect on title of birch" });
  await effect.locator(".before").getByText(book("birch", 0).title).waitFor();
  await expectNothingClipped(page);
  await button("Save 3 corrections").click();
  await expect.poll(() => page.getByText("saved", { exact: true }).count()).toBe(3);
  for (const shop of ["alder", "birch"])
    expect(await served(shop)).toEqual({ ...record(shop, 9), title: book(shop, 9).shelf });
});

test("a version is rolled back, and corrections stay", async () => {
  await shops.retrain({ force: true });
  await page.goto(new URL("/#/health?domain=shops", service.url).href);
  await page.reload();
  await button("Roll back").click();
  await page.getByRole("dialog").getByRole("button", { name: "Roll back" }).click();
  await see("rollback to v1");
  expect((await served("birch")).title).toBe(book("birch", 9).shelf);
});

test("all along, no URL held the token or named another host", () => {
  expect(requests.length).toBeGreaterThan(50);
  expect(requests.filter((url) => url.includes(ADMIN_TOKEN) || new URL(url).host !== service.url.host)).toEqual([]);
});
