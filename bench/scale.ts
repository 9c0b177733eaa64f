// How the time grows with a document's size, its rows, its depth, its embedded data and its pages.
import { encodeModel, train } from "../src/index.ts";
import { pdfOf } from "../test/support/pdf.ts";
import { JOB_SCHEMA, jobPage } from "../test/support/sites.ts";
import { corpusOf } from "../test/support/writing.ts";
import { padded } from "./generated.ts";
import { figure, headline, printTable, say, times } from "./report.ts";

const SHIFT = { code: { type: "string" }, rate: { type: "number", format: "money" } };
const SCHEMA = {
  ...JOB_SCHEMA,
  properties: {
    ...JOB_SCHEMA.properties,
    team: { type: "string" },
    shifts: { type: "array", items: { type: "object", properties: SHIFT } },
  },
};

function withTable(page, rows) {
  const seed = Number.parseInt(page.id, 10);
  const shifts = Array.from({ length: rows }, (_, at) => ({
    code: `S-${seed}${1000 + at}`,
    rate: 11.25 + ((at * 7 + seed) % 60),
  }));
  const cells = shifts.map(({ code, rate }) => `<tr><td>${code}</td><td>$${rate}</td></tr>`).join("\n");
  const table = `<table class="shifts"><tr><th>Shift</th><th>Rate</th></tr>${cells}</table>`;
  const label = { ...page.label, fields: { ...page.label.fields, shifts } };
  return { ...page, label, body: page.body.replace("</body>", `${table}</body>`) };
}

function withThread(page, depth) {
  const replies = Array.from({ length: depth }, (_, at) => `<div class="reply"><p>Reply ${at} to ${page.id}</p>`);
  return { ...page, body: page.body.replace("</body>", `${replies.join("")}${"</div>".repeat(depth)}</body>`) };
}

/** The team stands last, so all of the data has to be read. */
function withState(page, values) {
  const team = `Team ${page.label.fields.company.length}-${page.id}`;
  const offers = Array.from({ length: values / 2 }, (_, at) => ({ sku: `K${at}`, text: `Offer ${at} of ${page.id}` }));
  const script = `<script type="application/json" id="state">${JSON.stringify({ offers, job: { team } })}</script>`;
  const label = { ...page.label, fields: { ...page.label.fields, team } };
  return { ...page, label, body: page.body.replace("</body>", `${script}</body>`) };
}

function asPdf(page, pages) {
  const { title, company } = page.label.fields;
  const terms = Array.from({ length: 70 * pages - 2 }, (_, at) => `${at + 1}.\tA shift lasts ${4 + (at % 5)} hours.`);
  const body = pdfOf([`Position:\t${title}`, `Employer:\t${company}`, ...terms].join("\n"));
  return { ...page, body, contentType: "application/pdf", label: { fields: { title, company } } };
}

/** Rules are learnt from pages of the size `taught`. */
const SHAPES = [
  {
    site: "vacancylist.example",
    unit: "KB",
    taught: 50,
    sizes: [5, 50, 500, 5000],
    grow: (page, size) => padded(page, 1000 * size),
  },
  { site: "hirecards.example", unit: "rows", taught: 10, sizes: [100, 1000, 10_000], grow: withTable },
  { site: "noticeboard.example", unit: "levels deep", taught: 10, sizes: [10, 100, 1000], grow: withThread },
  { site: "tablejobs.example", unit: "embedded values", taught: 11, sizes: [500, 5000, 50_000], grow: withState },
  { site: "workfinder.example", unit: "PDF pages", taught: 3, sizes: [5, 50], grow: asPdf },
];

const WAYS = { gleaner: "Known", whole: "Known, in full", alone: "Unknown" };

export async function scale({ arena, rounds }) {
  say("Timing larger and larger documents");
  const samples = SHAPES.flatMap(({ site, taught, grow }) =>
    [1, 2, 3, 4, 5].map((seed) => grow(jobPage(site, seed), taught + seed - 3)),
  );
  const model = encodeModel((await train(corpusOf("scale", SCHEMA, samples))).model);
  const heats = SHAPES.flatMap(({ site, unit, sizes, grow }) =>
    sizes.map((size) => {
      const { id, source, contentType, body, label } = grow(jobPage(site, 6), size);
      const documents = [{ id, source, contentType, body: Buffer.from(body) }];
      return { unit, size, label, model, documents, contestants: Object.keys(WAYS) };
    }),
  );
  for (const heat of heats) {
    const [{ method, record }] = await arena.read(heat, "gleaner");
    const { title, shifts, team } = heat.label.fields;
    heat.isRight =
      method === "rules" &&
      record.title === title &&
      (!team || record.team === team) &&
      (!shifts || record.shifts?.length === shifts.length);
  }
  const raced = await arena.race(heats, Math.min(rounds, 3));
  const growth = (at, way) => (raced[at - 1]?.unit === raced[at].unit ? raced[at].ms[way] / raced[at - 1].ms[way] : 0);
  printTable(
    "Growth, ms (and times the row above)",
    raced.map(({ size, unit, ms, isRight }, at) => ({
      Document: `${figure(size)} ${unit}${isRight ? "" : " (its rules did not read it)"}`,
      ...Object.fromEntries(
        Object.entries(WAYS).map(([way, name]) => [
          name,
          figure(ms[way]) + (growth(at, way) ? ` (${times(growth(at, way))})` : ""),
        ]),
      ),
    })),
  );
  const worst = Math.max(...raced.flatMap((_, at) => Object.keys(WAYS).map((way) => growth(at, way))));
  return [headline("Ten times the input", `at most ${times(worst)} the time`)];
}
