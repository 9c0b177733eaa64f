import { expect, test } from "vitest";
import { countsOf } from "../../src/service/traffic/counts.ts";
import { forgetProperty, newHealth, observe, restart, signsIn, WINDOW } from "../../src/service/traffic/drift.ts";
import { hashText } from "../../src/util/hash.ts";
import { book, range } from "./shops.ts";

let sent = 0;
const pick = (text) => text.split("|")[hashText(`${text}${sent}`) % text.split("|").length];

function result(change) {
  const { title, author, price } = book("shop", sent++);
  const place = pick("Leeds|York|Bath|Derby|Hull|Remote|St Albans|Milton Keynes");
  const [kind, legs] = [pick("Full-time|Part-time|Full-time|Contract"), [{ from: "ARN", to: "LHR" }]];
  const record = { title, author, price, place, kind, note: null, legs };
  const { values, ...rest } = change(record);
  return { status: "ok", method: "rules", warnings: [], record: { ...record, ...values }, ...rest };
}

const windowOf = (change) => countsOf(range(0, WINDOW).map(() => result(change)));

/** Each step is a window of changed results, or something that is done to the source. */
function signsAfter(steps) {
  const health = newHealth();
  for (const step of [steady, ...steps]) {
    if (step.act) step.act(health);
    else observe(health, { ...windowOf(step), at: Infinity });
  }
  return signsIn(health).map(({ kind, column }) => `${kind} ${column ?? ""}`.trim());
}

const steady = () => ({});
const unfitted = () => ({ method: "single" });
const blocked = () => ({ status: "no_record", method: "single" });
const unpriced = () => ({ values: { price: null } });
const swapped = ({ place, kind }) => ({ values: { place: kind, kind: place } });
const overruled = () => ({ warnings: [{ code: "rule_overruled", column: "price", message: "" }] });
const rollback = { act: (health) => restart(health) };
const newRules = (change) => ({ act: (health) => restart(health, windowOf(change)) });
const correction = { act: (health) => forgetProperty(health, "price") };

test.each([
  ["rules that stop fitting, for however long", Array(9).fill(unfitted), ["layout"]],
  ["one cell that goes empty", [() => ({ values: { legs: [{ from: "ARN", to: null }] } })], ["empty legs.to"]],
  ["pages that all become no_record", [blocked], ["no_record"]],
  ["a third of the pages without a record", Array(4).fill(() => (sent % 3 ? {} : blocked())), []],
  ["two values that swap places", [swapped], ["swapped place", "swapped kind"]],
  ["values of another form", [() => ({ values: { author: `Item ${sent}` } })], ["changed author"]],
  ["a crawl of one town's contracts", [() => ({ values: { place: "Oslo", kind: "Contract" } })], []],
  ["a rule that is overruled", [overruled], ["overruled price"]],
  ["a renamed column", [({ title, ...rest }) => ({ record: { name: title, ...rest } })], []],
  ["a recovery", [unfitted, steady, blocked, steady], []],
  ["drift after a rollback", [rollback, unpriced], ["empty price"]],
  ["a rollback in the middle of drift", [unpriced, rollback], ["empty price"]],
  ["new rules that mend nothing", [unpriced, newRules(unpriced), unpriced], ["empty price"]],
  ["new rules that mend it", [unpriced, newRules(steady)], []],
  ["a correction to absent", [unpriced, correction, unpriced], []],
  ["drift after a correction", [...Array(5).fill(steady), correction, steady, unpriced], ["empty price"]],
])("%s", (_, steps, signs) => {
  expect(signsAfter(steps)).toEqual(signs);
});

test("steady traffic raises no alarm, even against a baseline of six documents", () => {
  for (const _ of range(0, 200)) {
    const young = { act: (health) => restart(health, countsOf(range(0, 6).map(() => result(steady)))) };
    expect(signsAfter([young, steady])).toEqual([]);
  }
});

test("a source that never had rules, or records, has not drifted", () => {
  for (const change of [unfitted, blocked]) {
    const health = newHealth();
    for (const _ of [1, 2]) observe(health, { ...windowOf(change), at: 0 });
    expect(signsIn(health)).toEqual([]);
  }
});
