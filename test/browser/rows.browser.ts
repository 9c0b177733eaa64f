// Long lists, and mail with several legs.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { objectOf, projectFile, rowsOf, STRING, times } from "../support/engine.ts";
import { confirm, expectNothingClipped, inDocument, readyToLabel, useConsole } from "./browser.ts";

const { service, open } = await useConsole();

test("the first rows are clicked, a cell is skipped and one taken back, and the rest are proposed", async () => {
  const lamps = service.domain("lamps");
  const items = times(22, (at) => ({ name: `Lamp ${at + 1}`, price: at === 1 ? null : `$${at + 10}.50` }));
  const rows = items.map(({ name, price }) => `<tr><td>${name}<td>${price ?? ""}`);
  await lamps.ok("PUT", "", {
    schema: objectOf({ items: rowsOf({ name: STRING, price: { type: "number", format: "money" } }) }),
  });
  await lamps.upload([{ source: "shop", id: "list.html", body: `<h1>All lamps</h1><table>${rows.join("")}</table>` }]);
  const page = await open("label?domain=lamps&source=shop&id=list.html");
  const click = (text) => inDocument(page, text).click();

  await readyToLabel(page);
  for (const text of ["Lamp 1", "$10.50", "Lamp 2"]) await click(text);
  await page.keyboard.press("Shift+S");
  for (const text of ["Lamp 3", "All lamps"]) await click(text);
  await page.getByText("is in the document, but is no amount").waitFor();
  await expect.poll(() => page.locator(".tick").count()).toBe(0);
  await page.keyboard.press("Backspace");
  await click("$12.50");
  await page.getByRole("button", { name: "Add them", disabled: false }).waitFor();
  await page.getByText("19 more rows").waitFor();
  const overlap = async () => {
    const [proposal, footer] = await Promise.all(
      [".further", "footer"].map((part) => page.locator(part).boundingBox()),
    );
    return proposal.y + proposal.height - footer.y;
  };
  await expect.poll(overlap).toBeLessThan(1);
  await expectNothingClipped(page);
  await page.keyboard.press("m");
  await page.getByRole("group", { name: "Row 22" }).waitFor();
  await page.keyboard.press("Control+Enter");
  await page.getByText("Saved list.html").waitFor();
  expect((await lamps.get("/documents")).documents[0].label.fields).toEqual({ items });
  await page.close();
});

test("a folder's mbox is split and put under its senders, and a mail's template shows what feeds each column", async () => {
  const flights = service.domain("flights");
  await flights.push(projectFile("models/flights.msgpack"));
  await flights.ok("PUT", "", { settings: { mail: { addresses: ["trips@inbox.example"] } } });
  const mailsOf = (sender) => times(4, (n) => readFileSync(`examples/flights/${sender}/${n + 1}.eml`, "latin1"));
  const mails = ["dodojet.example", "puffinair.example"].flatMap(mailsOf);
  const folder = mkdtempSync(join(tmpdir(), "gleaner-folder-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, "inbox.mbox"),
    mails.map((mail) => `From - Tue Mar 10 09:30:00 2026\n${mail}\n`).join(""),
    "latin1",
  );
  mkdirSync(join(folder, "trip_files"));
  writeFileSync(join(folder, "trip_files", "advert.html"), "<p>Fly now</p>");

  const page = await open("documents?domain=flights");
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  await page.getByRole("button", { name: "Upload 8 documents" }).click();
  await page.getByText("8 documents from 2 sources").waitFor();
  await page.getByRole("link", { name: "Templates" }).click();
  await page
    .locator(".wording")
    .getByRole("link", { name: /legs\.departure_airport/ })
    .first()
    .waitFor();
  expect(await page.locator(".varies").allInnerTexts()).not.toContain("Departs");
  await expectNothingClipped(page);

  await service.worker.email({ from: "post@dodojet.example", to: "trips@inbox.example", raw: mails[0] });
  const [{ result }] = (await flights.get("/mail")).mail;
  await page.getByRole("link", { name: "Mail results" }).click();
  await page.getByText(result.record.confirmation_code).waitFor();
  await expectNothingClipped(page);
  await confirm(page, "Delete");
  await page.getByText("No mail has come").waitFor();
  await page.close();
});
