// The expected numbers come from equations 1 to 4 of "Bootstrapping Information Extraction from Semi-structured Web
// Pages", summed term by term in Python, with numpy.linalg.lstsq for the regression.
import { expect, test } from "vitest";
import { fitRegression, regress, regressorsOf, THETA } from "../../src/model/classifiers/stacked-skews.ts";
import { bagOf, distributionOf } from "../../src/model/features/bag.ts";
import { BAGS } from "../../src/model/features/describe.ts";
import { NumberMap } from "../../src/model/features/number-map.ts";
import { ALPHA, skewDivergence } from "../../src/model/features/skew.ts";

const WORDS = "cook chef baker leeds york title job town name".split(" ");
const bag = (text = "") => bagOf(text ? text.split(" ") : [], (into, word) => into.push(WORDS.indexOf(word) + 1));
const expected = (column) => NumberMap.from(distributionOf(column));
const described = (tokens, context) => ({ bags: BAGS.map((type) => bag({ tokens, context }[type])) });
const near = (numbers) => numbers.map((each) => (Array.isArray(each) ? near(each) : expect.closeTo(each, 6)));

const column = described("cook cook chef baker", "title title job");
const fields = [
  described("cook chef chef", "job title"),
  described("baker leeds", "title"),
  described("leeds york", "town"),
  described("cook leeds leeds york", "job town"),
  described("chef", "job job title name"),
];
const DIVERGENCES = [0.34561248, 1.06013177, 1.60943791, 1.06013177, 0.90113458];
const REGRESSORS = [
  [1.0, 1.26382544, 1.57283296],
  [1.0, 0.54930614, 1.29727343],
  [1.0, 0.0, 0.0],
  [1.0, 0.54930614, 0.64863672],
  [1.0, 0.70830334, 1.2594972],
];
const BETAS = [-0.18027129, 1.49391973, -0.56214925];
const SCORES = [0.8236156, -0.08891329, -0.18027129, 0.27571735, 0.16985163];

test("α and θ are the paper's", () => {
  expect([ALPHA, THETA]).toEqual([0.8, 0.1]);
});

test("equation 2: skew divergence", () => {
  const at = BAGS.indexOf("tokens");
  const divergences = fields.map(({ bags }) => skewDivergence(expected(column.bags[at]), bags[at]));
  expect(divergences).toEqual(near(DIVERGENCES));
});

test("a distribution does not diverge from itself", () => {
  expect(skewDivergence(expected(bag("cook cook chef")), bag("cook cook chef"))).toBeCloseTo(0, 9);
});

test("equation 3: skew similarity for each feature type", () => {
  expect(regressorsOf(column, fields, ["tokens", "context"])).toEqual(near(REGRESSORS));
});

test("equation 4: the regression and its scores", () => {
  const betas = fitRegression(REGRESSORS, [true, false, false, false, false]);
  expect(betas).toEqual(near(BETAS));
  expect(REGRESSORS.map((regressors) => regress(betas, regressors))).toEqual(near(SCORES));
});

test("a feature type that tells nothing leaves the scores as they are", () => {
  const padded = REGRESSORS.map((regressors) => [...regressors, 0]);
  const betas = fitRegression(padded, [true, false, false, false, false]);
  expect(padded.map((regressors) => regress(betas, regressors))).toEqual(near(SCORES));
});
