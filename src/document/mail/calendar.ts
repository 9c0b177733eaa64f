import ICAL from "ical.js";

/** A calendar's events as plain text. Times stay in the zone that they are given in, which for a journey is the local one. */
export function readCalendar(source: string): string {
  const events = new ICAL.Component(ICAL.parse(source.trim())).getAllSubcomponents("vevent");
  return events.flatMap(linesOf).join("\n");
}

function linesOf(event: InstanceType<typeof ICAL.Component>): string[] {
  const line = (name: string, label = "") => {
    const value = event.getFirstPropertyValue(name);
    return value
      ? label +
          String(value)
            .replace(/^([\d-]{10})T(\d\d:\d\d):00(?=Z?$)/, "$1 $2")
            .replace(/(?<=:\d\d)Z$/, " UTC")
      : [];
  };
  return [
    line("summary"),
    line("dtstart", "Start: "),
    line("dtend", "End: "),
    line("location", "Location: "),
    line("description"),
  ].flat();
}
