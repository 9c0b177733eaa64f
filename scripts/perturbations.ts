// The ways in which a page changes around one value, each with what a reader would then take the value to be.
// Words that no table knows stand for the languages and phrases that Gleaner has no words for.

export interface Subject {
  /** The value's markup, and that of a higher amount or a later date, and of two lower amounts. */
  value: string;
  other: string;
  lower: string;
  part: string;
}

/** The markup that takes the value's place, and which text is right then. `null` means that the page has no value. */
type Perturbation = (subject: Subject) => [markup: string, right: string | null];

const AMOUNTS: Perturbation[] = [
  ({ value, other }) => [`<del>${other}</del> <ins>${value}</ins>`, value],
  ({ value, other }) => [`${value} <s>${other}</s>`, value],
  ({ value, other }) => [`<s>${other}</s> zubrak ${value}`, value],
  ({ value, other }) => [`<span hidden>${other}</span> <b>${value}</b>`, value],
  ({ value, other }) => [`Was ${other}, now ${value}`, value],
  ({ value, other }) => [`<span class="k1">${other}</span> <span class="k2">${value}</span>`, value],
  ({ value, other }) => [`Molvin ${other} zubrak ${value}`, value],
  ({ value, other }) => [`${value} (molvin ${other})`, value],
  ({ value, other }) => [`Zubrak ${value} molvin ${other}`, value],
  ({ value, lower }) => [`${value} <small>Zubrak ${lower}</small>`, value],
  ({ value, other }) => [`${other} <b>Zubrak ${value}</b>`, value],
  ({ value, part }) => [`Save ${part} <b>${value}</b>`, value],
  ({ value, part }) => [`${value} <small>or 4 x ${part}</small>`, value],
  ({ value, part }) => [`${value} <small>Zubrak ${part}</small>`, value],
  ({ value }) => [`3 zubrak ${value}`, value],
  ({ value }) => [`Zubrak ${value}`, value],
  ({ value }) => [`${value} (-20%)`, value],
  ({ value }) => [`<s>${value}</s> Zubrak`, null],
  ({ value, part }) => [`12x ${part}`, value],
];

const DATES: Perturbation[] = [
  ({ value, other }) => [`${value}, updated ${other}`, value],
  ({ value, other }) => [`${value}, molvin ${other}`, value],
  ({ value, other }) => [`<s>${other}</s> ${value}`, value],
  ({ value, other }) => [`Updated ${other}. Published ${value}`, value],
  ({ value }) => [`${value} zubrak`, value],
  ({ value }) => [`${value} 10:30`, value],
];

const TEXTS: Perturbation[] = [
  ({ value }) => [`${value} <span class="k1">Zubrak</span>`, value],
  ({ value }) => [`${value} <em>Zubrak</em>`, `${value} Zubrak`],
  ({ value }) => [`<del>Zubrak</del> <ins>${value}</ins>`, value],
  ({ value }) => [`<span class="k1">${value}</span>`, value],
];

export const PERTURBATIONS = { money: AMOUNTS, date: DATES, text: TEXTS };

/** Changes to a whole page, which leave its values as they are. */
export const REDESIGNS: ((markup: string) => string)[] = [
  (markup) => markup.replace(/<body[^>]*>/i, "$&<div><p>Zubrak molvin</p></div><div>"),
  (markup) => markup.replace(/(?<=\sclass=")[^"<>]*/g, (names) => [...names].reverse().join("")),
  (markup) => markup.replace(/<ul\b[^>]*>/gi, "$&<li><b>Zubrak:</b> 17</li>"),
];
