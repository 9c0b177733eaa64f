import { beforeAll, expect, test } from "vitest";
import { projectFile } from "../support/engine.ts";
import { BOOKING, file, withFiles } from "../support/mime.ts";
import { pdfOf } from "../support/pdf.ts";
import { labelledShops, modelFile, useService } from "./service.ts";
import { page, record } from "./shops.ts";

const service = useService();
const orders = service.domain("orders");
const settings = { mail: { addresses: ["Orders@Inbox.example"] }, sampling: { enabled: true } };
const PASSED = "Authentication-Results: mx.cloudflare.net; dmarc=pass header.from=hazel.example";

function mail(shop, n, ...headers) {
  const own = [
    `From: Shop <hello@${shop}.example>`,
    `Message-ID: <${n}@${shop}.example>`,
    "To: orders@inbox.example",
    "Subject: Your book",
  ];
  return [...headers, ...own, "Content-Type: text/html", "", page(shop, n)].join("\r\n");
}

const deliver = (raw, to = "orders@inbox.example") =>
  service.worker.email({
    from: /From:.*?([\w]+@[\w.]+)/.exec(raw)[1],
    to,
    raw: raw.replace("orders@inbox.example", to),
  });
const listed = async (query = "") => (await orders.get(`/mail${query}`)).mail;

beforeAll(async () => {
  const asMail = ({ id, ...one }) => ({ ...one, id: `${id}.eml`, body: mail(one.source, Number.parseInt(id, 10)) });
  await orders.push(await modelFile(labelledShops().map(asMail)));
  await orders.ok("PUT", "", { settings });
});

test("routed mail is extracted and listed once, however often it is delivered", async () => {
  await Promise.all([deliver(mail("alder", 70)), deliver(mail("alder", 70, "Received: from another.example"))]);
  await deliver(mail("alder", 70));
  expect(await listed()).toMatchObject([
    {
      recipient: "orders@inbox.example",
      messageId: "<70@alder.example>",
      result: { method: "rules", record: record("alder", 70) },
    },
  ]);
  expect(await service.keys("mail/orders/")).toHaveLength(1);
});

test("another mail under a used Message-ID is kept, and the list pages newest first", async () => {
  await deliver(mail("alder", 71).replace("<71@", "<70@"));
  const first = await orders.get("/mail?limit=1");
  expect(first.mail).toMatchObject([{ result: { record: record("alder", 71) } }]);
  expect(await orders.get(`/mail?limit=1&cursor=${first.cursor}`)).toMatchObject({
    mail: [{ result: { record: record("alder", 70) } }],
    cursor: null,
  });
});

test("a subaddress reaches the domain and can be listed alone", async () => {
  await deliver(mail("alder", 72), "orders+ann@inbox.example");
  expect(await listed("?recipient=Orders%2Bann@inbox.example")).toMatchObject([
    { result: { record: record("alder", 72) } },
  ]);
});

test("mail to an unmapped address is rejected", async () => {
  expect(await deliver(mail("alder", 73), "nobody@inbox.example")).toMatchObject({
    rejectReason: "Unknown recipient.",
  });
});

test("an address of several domains gives each mail to the one that fits, as does a request", async () => {
  const trips = service.domain("trips");
  await trips.push(projectFile("models/flights.msgpack"));
  await trips.ok("PUT", "", { settings });
  const booking = withFiles("See the ticket.", file("application/pdf", pdfOf(BOOKING)));
  await deliver(booking);
  await deliver(mail("alder", 74));
  const found = { domain: "trips", record: { confirmation_code: "K7QW2Z" } };
  expect((await trips.get("/mail")).mail).toMatchObject([{ result: found }]);
  expect(await listed("?limit=1")).toMatchObject([{ result: { domain: "orders", record: record("alder", 74) } }]);

  const mbox = [booking, mail("alder", 75)].map((raw) => `From - Mon Dec 14 09:00:00 2026\n${raw}\n`).join("");
  const { body } = await service.call("POST", "/v1/extract?domains=orders,trips", { body: mbox });
  expect(body.results).toMatchObject([found, { domain: "orders" }]);
  await trips.ok("PUT", "", { settings: { mail: { addresses: [] } } });
});

test("a mail of nearly 25 MiB is read without its largest attachment", async () => {
  const body = withFiles(BOOKING, file("video/mp4", Buffer.alloc(18 * 2 ** 20)));
  const answer = await service
    .domain("trips")
    .call("POST", "/extract", { body, headers: { "Content-Type": "message/rfc822" } });
  expect(answer.body).toMatchObject({ record: { confirmation_code: "K7QW2Z" }, warnings: [{ code: "skipped" }] });
});

test("a mail that cannot be read is bounced", async () => {
  const { rejectReason } = await deliver(withFiles("", file("application/zip", "PK")));
  expect(rejectReason).toContain("application/zip was not read");
});

test("by default no header vouches for a mail, since its sender may have written it", async () => {
  await deliver(mail("hazel", 5, PASSED));
  expect(await listed("?limit=1")).toMatchObject([{ messageId: "<5@hazel.example>", authenticated: false }]);
});

test("with the verdict trusted, only authenticated mail is kept to learn from", async () => {
  await orders.ok("PUT", "", { settings: { ...settings, mail: { ...settings.mail, trustVerdict: true } } });
  const forwarded = [
    PASSED,
    "From: a@hazel.example",
    "To: orders@inbox.example",
    "Message-ID: <f@hazel.example>",
    "Content-Type: message/rfc822",
    "",
    mail("hazel", 4),
  ];
  await deliver(mail("hazel", 1));
  await deliver(mail("hazel", 2, PASSED.replace("pass", "fail"), PASSED));
  await deliver(forwarded.join("\r\n"));
  await deliver(mail("hazel", 3, PASSED));
  expect((await listed("?limit=4")).map(({ authenticated }) => authenticated)).toEqual([true, false, false, false]);
  await expect.poll(() => service.keys("samples/orders/")).toHaveLength(1);
  expect(await (await service.env.CORPORA.get((await service.keys("samples/orders/"))[0])).text()).toContain(
    "<3@hazel.example>",
  );
});

test("results and samples expire", async () => {
  await service.control({ seconds: 31 * 86_400 });
  expect(await listed()).toEqual([]);
  await expect.poll(async () => [...(await service.keys("mail/")), ...(await service.keys("samples/"))]).toEqual([]);
});
