import { fold } from "../util/text.ts";

// English, German, French, Spanish, Portuguese, Italian, Swedish, Dutch, Danish and Norwegian, without accents.
const MONTH_NAMES = [
  "january jan januar janner janvier janv enero ene janeiro gennaio gen januari",
  "february feb febr februar fevrier fevr fev febrero fevereiro febbraio februari",
  "march mar marz maerz mrz mars marzo marco maart mrt marts",
  "april apr avril avr abril abr aprile",
  "may mai mayo maio maggio mag maj mei",
  "june jun juni juin junio junho giugno giu",
  "july jul juli juillet juil julio julho luglio lug",
  "august aug aout agosto ago augusti augustus",
  "september sep sept septembre septiembre setiembre setembro set settembre sett",
  "october oct oktober okt octobre octubre outubro out ottobre ott",
  "november nov novembre noviembre novembro",
  "december dec dezember dez decembre diciembre dic dezembro dicembre desember des",
];
const WEEKDAY_NAMES = [
  "sunday sun su sonntag so dimanche dim di domingo dom do domenica sondag son zondag zo",
  "monday mon mo montag lundi lun lu lunes segunda seg lunedi mandag man maandag ma",
  "tuesday tue tues tu dienstag di mardi mar ma martes terca ter martedi tisdag tis dinsdag tirsdag tir",
  "wednesday wed we mittwoch mi mercredi mer miercoles mie quarta qua mercoledi onsdag ons woensdag wo",
  "thursday thu thur thurs th donnerstag do jeudi jeu jueves jue ju quinta qui giovedi gio torsdag tor tors donderdag",
  "friday fri fr freitag vendredi ven viernes vie vi sexta sex venerdi fredag fre vrijdag vr",
  "saturday sat sa samstag sonnabend samedi sam sabado sab sabato lordag lor zaterdag za",
];
const DAY_MS = 86_400_000;

const MONTHS = new Map(MONTH_NAMES.flatMap((names, index) => names.split(" ").map((name) => [name, index + 1])));
const WEEKDAYS = new Map<string, number[]>();
for (const [day, names] of WEEKDAY_NAMES.entries()) {
  for (const name of names.split(" ")) WEEKDAYS.set(name, [...(WEEKDAYS.get(name) ?? []), day]);
}

export function monthOf(word = ""): number | undefined {
  return MONTHS.get(fold(word));
}

/** The days that a word can name, Sunday being 0: `do` is Thursday in German and Sunday in Spanish. */
export function weekdaysOf(word = ""): number[] | undefined {
  return WEEKDAYS.get(fold(word));
}

export function exists(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && Date.UTC(year, month - 1, day) < Date.UTC(year, month, 1);
}

export function toIso(year: number | string, month?: number, day?: number): string {
  const pad = (part: number | string) => String(part).padStart(2, "0");
  return pad(year) + (month === undefined ? "" : `-${pad(month)}`) + (day === undefined ? "" : `-${pad(day)}`);
}

/** Days since 1970. A date-only ISO string is parsed as UTC, so the machine's zone plays no part. */
export function dayNumber(iso: string): number {
  return Date.parse(iso) / DAY_MS;
}

export function weekdayOf(iso: string): number {
  return new Date(iso).getUTCDay();
}
