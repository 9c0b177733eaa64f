// Invented job sites, for tests and for examples/.
import { type Chance, chance } from "./chance.ts";
import { addDays, corpusOf, each, type Sample, spellDate } from "./writing.ts";

export const JOB_SCHEMA = {
  type: "object",
  properties: {
    title: { type: "string", description: "The job's title" },
    company: { type: "string", description: "The employer" },
    location: { type: "string", format: "place" },
    date_posted: { type: "string", format: "date" },
    salary: { type: "object", format: "money" },
  },
  required: ["title"],
};

const list = (text: string) => text.split("|");
const WORDS = {
  en: {
    levels: list("|||Senior |Junior |Lead |Assistant "),
    roles: list(
      "Data Engineer|Pastry Chef|Payroll Accountant|Warehouse Manager|Dental Nurse|Product Designer|Electrician|" +
        "Software Developer|Lab Technician|Sales Representative|Project Coordinator|Maths Teacher|Quality Analyst|" +
        "Landscape Architect|Support Specialist|Marketing Manager|Mechanical Engineer|Librarian",
    ),
    trades: list("Foods|Labs|Logistics Ltd|Systems|Health|Engineering|Studios|Group|Energy Inc.|Partners"),
    contracts: list("Full-time|Part-time|Contract|Temporary"),
    sentences: list(
      "You will join a team of nine and report to the head of the unit.|We work four days on site and one at home.|" +
        "Training is paid for, and so is your travel.|Two years in a similar post would help.|" +
        "The work is varied, and you plan your own week.|We answer every application within ten days.",
    ),
  },
  de: {
    levels: list("|||Senior |Junior "),
    roles: list(
      "Softwareentwickler|Buchhalter|Elektroniker|Projektleiter|Koch|Laborant|Disponent|Bauingenieur|Erzieher",
    ),
    trades: list("GmbH|Logistik GmbH|AG|Technik KG|Werke GmbH"),
    contracts: list("Vollzeit|Teilzeit|Befristet"),
    sentences: list(
      "Sie arbeiten in einem kleinen Team.|Wir bieten dreißig Tage Urlaub.|Erste Berufserfahrung ist von Vorteil.|" +
        "Die Einarbeitung dauert sechs Wochen.",
    ),
  },
};
const FIRMS = list(
  "Quillfeather|Zorbo|Wobblestone|Pemberwick|Glimmerfold|Snorkelby|Tumblequartz|Fizzlewick|Marzipanda|Brindlemop|" +
    "Yonderquill|Plinkerton|Crumblehorn|Noodlewright|Vexmoor|Umberlark",
);
const PLACES = {
  us: list("Austin, TX|Denver, CO|Portland, OR|Boston, MA|Chicago, IL|Atlanta, GA|Seattle, WA|San Diego, CA|Tampa, FL"),
  uk: list("Leeds|Bristol|Manchester|Glasgow|Cardiff|London|Sheffield|Nottingham|Belfast"),
  de: list("Hamburg|Leipzig|München|Köln|Dresden|Bremen|Stuttgart|Berlin|Hannover"),
};
const CURRENCIES = { us: "USD", uk: "GBP", de: "EUR" };

type Country = keyof typeof PLACES;
type Job = ReturnType<typeof inventJob>;

function inventJob(random: Chance, country: Country) {
  const words = WORDS[country === "de" ? "de" : "en"];
  const min = random.between(28, 85);
  return {
    number: random.between(10_000, 99_999),
    title: `${random.one(words.levels)}${random.one(words.roles)}${country === "de" ? " (m/w/d)" : ""}`,
    company: `${random.one(FIRMS)} ${random.one(words.trades)}`,
    location: random.one(PLACES[country]),
    posted: addDays("2026-01-05", random.between(0, 300)),
    /** In thousands a year. */
    pay: random.happens(0.75) ? { min, max: min + random.between(4, 15) } : null,
    contract: random.happens(0.7) ? random.one(words.contracts) : null,
    about: each(random.several(words.sentences, random.between(2, 3)), (sentence) => `<p>${sentence}</p>`),
  };
}

const menu = (items: string) =>
  list(items)
    .map((item, index) => `<a href="/section/${index}">${item}</a>`)
    .join(" ");
const link = (job: Job) => `<a href="/jobs/${job.number}">${job.title}</a>`;

interface Site {
  name: string;
  country: Country;
  showsPay: boolean;
  frame(main: string): string;
  detail(job: Job, related: Job[]): string;
}

const SITES: Record<string, Site> = {
  // Nested tables, as boards were built long ago.
  "tablejobs.example": {
    name: "TableJobs",
    country: "us",
    showsPay: true,
    frame: (
      main,
    ) => `<table width="100%"><tr><td colspan="2"><b>TableJobs</b> ${menu("Home|Search|Post a resume|Help")}</td></tr>
<tr><td width="160" valign="top">${menu("By state|By industry|Salary guide")}</td><td>
${main}
</td></tr></table><center><font size="1">Copyright 2026 TableJobs</font></center>`,
    detail: (job, related) => `<h2>${job.title}</h2>
<table class="t1">
<tr><td><b>Company:</b></td><td>${job.company}</td></tr>
${job.contract ? `<tr><td><b>Job type:</b></td><td>${job.contract}</td></tr>` : ""}
<tr><td><b>Location:</b></td><td>${job.location}</td></tr>
${job.pay ? `<tr><td><b>Pay:</b></td><td>$${job.pay.min},000 - $${job.pay.max},000 per year</td></tr>` : ""}
<tr><td><b>Date posted:</b></td><td>${spellDate(job.posted, "{mm}/{dd}/{yyyy}")}</td></tr>
<tr><td><b>Job ID:</b></td><td>${job.number}</td></tr>
</table>
${job.about}
<h4>Other openings</h4><table>
${each(related, (other) => `<tr><td>${link(other)}</td><td>${other.location}</td></tr>`)}
</table>`,
  },
  // A definition list.
  "vacancylist.example": {
    name: "Vacancy List",
    country: "uk",
    showsPay: true,
    frame: (main) => `<header><nav>${menu("Find a job|Job alerts|Recruiters|Sign in")}</nav></header>
<main>
${main}
</main>
<footer>${menu("Terms|Cookies|Contact us")}</footer>`,
    detail: (job, related) => `<article class="vacancy"><h1 class="vacancy-title">${job.title}</h1>
<dl class="facts">
<dt>Employer</dt><dd>${job.company}</dd>
<dt>Location</dt><dd>${job.location}</dd>
${job.pay ? `<dt>Salary</dt><dd>£${job.pay.min},000 to £${job.pay.max},000 per annum</dd>` : ""}
${job.contract ? `<dt>Hours</dt><dd>${job.contract}</dd>` : ""}
<dt>Posted</dt><dd>${spellDate(job.posted, "{d} {Month} {yyyy}")}</dd>
<dt>Closes</dt><dd>${spellDate(addDays(job.posted, 28), "{d} {Month} {yyyy}")}</dd>
</dl>
<section class="description">${job.about}</section></article>
<aside><h2>Similar jobs</h2><ul>
${each(related, (other) => `<li>${link(other)} <small>${other.company}</small></li>`)}
</ul></aside>`,
  },
  // Cards with utility classes, and no labels.
  "hirecards.example": {
    name: "hirecards",
    country: "us",
    showsPay: true,
    frame: (
      main,
    ) => `<div id="root"><div class="flex gap-4 border-b p-4">${menu("Explore|Companies|Saved|Log in")}</div>
<div class="mx-auto max-w-3xl">
${main}
</div><div class="p-8 text-xs">Made for people who hire people.</div></div>`,
    detail: (job, related) => `<div class="rounded-xl p-6 shadow">
<a class="text-sm font-medium" href="/c/${job.number % 97}">${job.company}</a>
<h1 class="text-2xl font-bold">${job.title}</h1>
<div class="mt-2 flex gap-2"><span class="rounded bg-gray-100 px-2">${job.location}</span>
${job.contract ? `<span class="rounded bg-blue-100 px-2">${job.contract}</span>` : ""}
${job.pay ? `<span class="rounded bg-green-100 px-2">$${job.pay.min}k–$${job.pay.max}k/yr</span>` : ""}</div>
<div class="text-xs text-gray-500">${spellDate(job.posted, "{Mon} {d}, {yyyy}")}</div>
<div class="mt-6">${job.about}</div><button class="rounded px-4">Apply now</button></div>
<div class="mt-8 grid gap-4"><h2 class="text-lg">You may also like</h2>
${each(related, (other) => `<div class="rounded p-4">${link(other)}<div class="text-sm">${other.company}</div></div>`)}
</div>`,
  },
  // Three values in one sentence.
  "noticeboard.example": {
    name: "The Noticeboard",
    country: "uk",
    showsPay: false,
    frame: (main) => `<div id="masthead"><p class="site-name">The Noticeboard</p>${menu("News|Events|Jobs|About")}</div>
<div id="content">
${main}
</div><div id="colophon">Run by volunteers since 2009.</div>`,
    detail: (job, related) => `<div class="post"><h1 class="entry-title">${job.title}</h1>
<p class="byline">Posted ${spellDate(job.posted, "{Month} {d}, {yyyy}")} by ${job.company} in ${job.location}</p>
<div class="entry">${job.about}</div>
${job.contract ? `<p class="tags">Filed under <a href="/tag">${job.contract}</a></p>` : ""}</div>
<div class="widget"><h3>Recent notices</h3><ol>
${each(related, (other) => `<li>${link(other)}</li>`)}
</ol></div>`,
  },
  // German.
  "stellenkiste.example": {
    name: "Stellenkiste",
    country: "de",
    showsPay: true,
    frame: (main) => `<div class="kopf">${menu("Startseite|Stellensuche|Für Arbeitgeber|Anmelden")}</div>
<div class="inhalt">
${main}
</div><div class="fuss">${menu("Impressum|Datenschutz")}</div>`,
    detail: (job, related) => `<div class="anzeige"><h1>${job.title}</h1>
<ul class="eckdaten">
<li><strong>Arbeitgeber:</strong> ${job.company}</li>
<li><strong>Arbeitsort:</strong> ${job.location}</li>
${job.contract ? `<li><strong>Anstellung:</strong> ${job.contract}</li>` : ""}
${job.pay ? `<li><strong>Gehalt:</strong> ${job.pay.min}.000 – ${job.pay.max}.000 € pro Jahr</li>` : ""}
<li><strong>Veröffentlicht am:</strong> ${spellDate(job.posted, "{dd}.{mm}.{yyyy}")}</li>
</ul>
<h2>Ihre Aufgaben</h2>${job.about}</div>
<div class="weitere"><h2>Ähnliche Stellen</h2>
${each(related, (other) => `<p>${link(other)}<br>${other.location}</p>`)}
</div>`,
  },
  // A heading with a side panel.
  "workfinder.example": {
    name: "Workfinder",
    country: "us",
    showsPay: true,
    frame: (main) => `<nav class="top">${menu("Browse jobs|Career advice|For employers")}</nav>
<div class="page">
${main}
</div><footer><p>© 2026 Workfinder</p></footer>`,
    detail: (job, related) => `<section class="job"><h1 class="job-title">${job.title}</h1>
<div class="job-body"><h2>About the role</h2>${job.about}</div></section>
<section class="panel">
<div class="row"><span class="label">Company</span> <span class="value">${job.company}</span></div>
<div class="row"><span class="label">Location</span> <span class="value">${job.location}</span></div>
<div class="row"><span class="label">Posted on</span> <span class="value">${spellDate(job.posted, "{Month} {d}, {yyyy}")}</span></div>
${job.contract ? `<div class="row"><span class="label">Schedule</span> <span class="value">${job.contract}</span></div>` : ""}
${job.pay ? `<div class="row"><span class="label">Salary</span> <span class="value">$${job.pay.min},000 – $${job.pay.max},000 a year</span></div>` : ""}
</section>
<section class="more"><h2>More jobs</h2><ul>
${each(related, (other) => `<li>${link(other)}</li>`)}
</ul></section>`,
  },
};

/** A site to keep out of training. */
export const UNSEEN_SITE = "workfinder.example";
export const CORPUS_SITES = Object.keys(SITES).filter((source) => source !== UNSEEN_SITE);

function wholePage(site: Site, title: string, url: string, main: string): string {
  const head = `<meta charset="utf-8"><title>${title} | ${site.name}</title><link rel="canonical" href="${url}">`;
  const language = { us: "en-US", uk: "en-GB", de: "de" }[site.country];
  return `<!DOCTYPE html>\n<html lang="${language}"><head>${head}</head><body>\n${site.frame(main)}\n</body></html>\n`.replace(
    /\n{2,}/g,
    "\n",
  );
}

/** One job's page and its label. `set` fixes some of the job's values. */
export function jobPage(source: string, seed: number, set: Partial<Job> = {}): Required<Sample> {
  const site = SITES[source];
  const random = chance(source, seed);
  const job = { ...inventJob(random, site.country), ...set };
  const related = Array.from({ length: random.between(2, 4) }, () => inventJob(random, site.country));
  const url = `https://${source}/jobs/${job.number}`;
  const pay = site.showsPay ? job.pay : null;
  const salary = pay && {
    min: pay.min * 1000,
    max: pay.max * 1000,
    currency: CURRENCIES[site.country],
    period: "year",
  };
  const fields = { title: job.title, company: job.company, location: job.location, date_posted: job.posted, salary };
  const body = wholePage(site, job.title, url, site.detail(job, related));
  return { id: `${seed}.html`, source, contentType: "text/html", body, label: { url, fields } };
}

/** A page of search results, which holds no one job. */
export function listPage(source: string, seed: number): Sample {
  const site = SITES[source];
  const random = chance(source, "list", seed);
  const jobs = Array.from({ length: random.between(6, 9) }, () => inventJob(random, site.country));
  const heading = `${site.country === "de" ? "Suchergebnisse, Seite" : "Search results, page"} ${seed}`;
  const rows = each(jobs, (job) => `<li>${link(job)} <em>${job.company}</em> <span>${job.location}</span></li>`);
  const main = `<h1>${heading}</h1>\n<form><input name="q"></form>\n<ol class="results">\n${rows}\n</ol>`;
  const body = wholePage(site, heading, `https://${source}/search?page=${seed}`, main);
  return { id: `list-${seed}.html`, source, contentType: "text/html", body };
}

export const jobPages = (source: string, count: number, firstSeed = 1) =>
  Array.from({ length: count }, (_, index) => jobPage(source, firstSeed + index));

/** Every job's page is labelled. The first three sites also have a list page. */
export function jobCorpus({ pages = 8, sites = CORPUS_SITES } = {}) {
  const samples = sites.flatMap((source, index) => [
    ...jobPages(source, pages),
    ...(index < 3 ? [listPage(source, 1)] : []),
  ]);
  return corpusOf("jobs", JOB_SCHEMA, samples);
}
