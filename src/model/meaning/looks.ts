// How values of each role look on any site. It is one more feature, by which a role that no corpus has is not lost.

import type { Trait } from "../features/traits.ts";
import { scaled, TRAIT, TRAIT_SCALE } from "../features/traits.ts";
import type { Role } from "./concepts.ts";

type Look = (trait: (name: Trait) => number) => number;

/** 1 between the two lengths, in characters, and falling outside. */
const lengthWithin = (length: number, least: number, most: number) =>
  Math.max(0, 1 - 5 * Math.max(0, scaled(least, 4000) - length, length - scaled(most, 4000)));
const nearHeadline = (toHeadline: number) => 1 - Math.abs(2 * toHeadline - 1);

const NAME: Look = (trait) =>
  lengthWithin(trait("length"), 3, 40) *
  (1 - trait("digits")) *
  (1 - trait("sentence") / 2) *
  (0.5 + trait("capitalised") / 2);
/** "12 Mill Lane, Aldwick, 4021": the town need not be in any dictionary. */
const STREET: Look = (trait) =>
  Number(trait("commas") >= scaled(2, 6) - 0.01 && trait("digits") > 0 && trait("digits") < 0.5) *
  Math.min(1, 2 * trait("capitalised")) *
  (1 - Math.min(1, 3 * Math.max(trait("dateFit"), trait("moneyFit"))));
const NEAR: Look = (trait) => (trait("embedded") ? 0.5 : nearHeadline(trait("toHeadline")));

const LOOKS: Record<Role, Look> = {
  headline: (trait) =>
    lengthWithin(trait("length"), 4, 140) *
    (1 - trait("siteName")) *
    (0.35 * trait("heading") +
      0.25 * trait("inHeadline") +
      0.4 * Math.max(trait("opensTitle"), 0.7 * trait("titleWords"))),
  prose: (trait) =>
    lengthWithin(trait("length"), 250, 4000) * (1 - trait("linkShare")) * (1 - trait("opensWithHeading") / 2),
  person: (trait) => NAME(trait) * (0.3 + 0.7 * trait("nameFit")),
  organisation: NAME,
  date: (trait) => Math.max(trait("strength"), trait("dateFit")) * (0.5 + NEAR(trait) / 2),
  price: (trait) => Math.max(trait("strength"), trait("moneyFit")) * (1 - trait("struck")) * (0.5 + NEAR(trait) / 2),
  "former price": (trait) => trait("strength") * (0.3 + 0.7 * trait("struck")) * (0.5 + NEAR(trait) / 2),
  identifier: (trait) =>
    lengthWithin(trait("length"), 4, 20) *
    Math.min(1, trait("digits") + trait("capitals")) *
    (1 - trait("moneyFit") / 2) *
    (1 - trait("dateFit")),
  image: (trait) => trait("picture") * (0.5 + NEAR(trait) / 2),
  "next link": (trait) => (trait("pageStep") + Math.max(trait("pagerPlace"), trait("arrow")) + trait("keepsPath")) / 3,
  address: (trait) =>
    lengthWithin(trait("length"), 5, 100) *
    (0.2 * Number(trait("commas") > 0) + 0.8 * Math.min(1, Math.max(2 * trait("placeFit"), STREET(trait)))),
  category: NAME,
  items: (trait) => Math.min(1, 3 * trait("items")) * (1 - trait("link") / 2),
};

/** From 0 to 1. Without a role, a value is short and no label. */
export function looksLike(role: Role | undefined, traits: number[]): number {
  const trait = (name: Trait) => traits[TRAIT[name]]! / TRAIT_SCALE;
  const look = role ? LOOKS[role](trait) : lengthWithin(trait("length"), 1, 60) * (0.5 + trait("labelled") / 2);
  return look * (1 - trait("labelLike")) * (1 - trait("holdsLabel") / 2);
}
