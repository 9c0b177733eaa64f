import fc from "fast-check";
import { pack, unpack } from "msgpackr";
import { expect, test } from "vitest";
import { readDocument } from "../../src/document/read.ts";
import { decodeModel, describeClusters, encodeModel, extract, GleanerError } from "../../src/index.ts";
import { applyCut, SPLITS } from "../../src/template/cut.ts";
import { digest, hashText } from "../../src/util/hash.ts";
import { modelOf, readOne, shared } from "../support/engine.ts";
import { FLIGHT_SCHEMA, flightMail, flightMails } from "../support/flight-mails.ts";

const AIRLINE = "puffinair.example";
const model = shared(() => modelOf(FLIGHT_SCHEMA, flightMails(AIRLINE, 3)));
const holds = (numRuns, ...property) => fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns });

const WORDS = [
  "from",
  "to",
  ",",
  "(",
  ")",
  ":",
  "-",
  "and",
  "Oslo (OSL)",
  "PF12",
  "09:15",
  "3 May",
  "€5",
  "Anna Mockford",
];
const MARKUP = `<p>|</p>|<table>|<tr>|<td>|</table>|<li>|<br>|<h1>|<b>|</b>|<s>|<div hidden>|</div>|<a href="//[">|<img src=x>|<title>|</title>|<body>|</html>|<!--|-->|<svg>|<select>|&#0;|&#xD800;|\u200b|\n|<meta name=a content=b>|<script type="application/ld+json">|{"@graph":[{"a":"<p>"}]}|</script>`;
const soup = fc
  .array(
    fc.oneof(
      { weight: 5, arbitrary: fc.constantFrom(...MARKUP.split("|"), ...WORDS) },
      fc.string({ unit: "grapheme" }),
    ),
    { maxLength: 60, size: "max" },
  )
  .map((parts) => parts.join(" "));
const { body: wholeMail } = flightMail(AIRLINE, 9);
const spoiltMail = fc
  .tuple(fc.nat(wholeMail.length), fc.nat(200), soup)
  .map(([at, cut, added]) => wholeMail.slice(0, at) + added + wholeMail.slice(at + cut));
const documents = fc.record({
  body: fc.oneof(soup, spoiltMail, fc.uint8Array()),
  contentType: fc.constantFrom(
    undefined,
    "text/html",
    "text/plain",
    "message/rfc822",
    "text/html; charset=nonsense",
    ";",
  ),
  url: fc.constantFrom(undefined, "https://[", AIRLINE),
});

test("any documents get a result each, with every column", async () => {
  const flights = await model();
  await holds(100, fc.array(documents, { maxLength: 4 }), async (inputs) => {
    const results = await extract(flights, inputs, { explain: "brief" });
    expect(results.map(({ record }) => Object.keys(record))).toEqual(
      inputs.map(() => Object.keys(FLIGHT_SCHEMA.properties)),
    );
  });
});

test("any documents are clustered or reported, once each", () =>
  holds(60, soup, fc.array(soup, { minLength: 3, maxLength: 5 }), async (common, rests) => {
    const { clusters, errors } = await describeClusters(rests.map((rest) => ({ body: common + rest + common })));
    const ids = [...clusters.flatMap((cluster) => cluster.documents), ...errors.map(({ id }) => id)];
    expect(ids.sort()).toEqual(Object.keys(rests));
  }));

test("any cut gives stretches of its node, in order", () => {
  const tokens = fc.array(
    fc.constantFrom(...WORDS).map((word) => hashText(word)),
    { minLength: 1, maxLength: 2 },
  );
  const cuts = fc.record(
    {
      kind: fc.constant("text"),
      after: tokens,
      before: tokens,
      skip: fc.integer({ min: -2, max: 2 }),
      keep: fc.nat(2),
      split: fc.constantFrom(...SPLITS),
    },
    { requiredKeys: ["kind"] },
  );
  return holds(200, soup, cuts, async (html, cut) => {
    const document = await readDocument({ body: `<p>start ${html}` });
    for (const node of document.nodes) {
      const bounds = [node.start, ...applyCut(document, node, cut).flatMap(({ start, end }) => [start, end]), node.end];
      expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
    }
  });
});

test("any bytes are refused as a damaged model", () =>
  holds(300, fc.uint8Array({ maxLength: 200 }), async (bytes) => {
    expect(() => decodeModel(bytes)).toThrow(expect.objectContaining({ code: "damaged_model" }));
  }));

test("a changed model with a matching checksum is refused, or else reads without a crash", async () => {
  const envelope = unpack(encodeModel(await model()));
  await holds(150, fc.noBias(fc.nat(envelope.content.length - 1)), fc.nat(255), async (at, byte) => {
    const content = Uint8Array.from(envelope.content).with(at, byte);
    const read = async () =>
      readOne(decodeModel(pack({ ...envelope, content, checksum: digest(content) })), { body: wholeMail });
    const outcome = await read().catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(GleanerError);
    else expect(outcome.status).not.toBe("error");
  });
});
