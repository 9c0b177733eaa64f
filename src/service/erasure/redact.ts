import { decodeModel, encodeModel } from "../../model/file/format.ts";
import type { SourceRules } from "../../rules/rule.ts";
import type { Holds } from "./match.ts";

/** Rules find values by hashes. Their text is only shown to people or saves time, so they work without it. */
export function withoutText(rules: SourceRules, holds: Holds): SourceRules | undefined {
  const shown = rules.templates.flatMap(({ columns }) => Object.values(columns).flatMap((column) => column.rules));
  const holders = shown.filter(({ pattern, path }) => holds(pattern) || holds(path));
  for (const rule of holders) Object.assign(rule, { pattern: undefined, path: holds(rule.path) ? "" : rule.path });
  const marked = rules.templates.filter(({ landmarks }) =>
    [landmarks?.narrow, landmarks?.wide].some((one) => one?.landmarks.some(holds)),
  );
  for (const template of marked) template.landmarks = undefined;
  const hosts = rules.hosts.filter((host) => !holds(host));
  return holders.length + marked.length > 0 || hosts.length < rules.hosts.length ? { ...rules, hosts } : undefined;
}

export function modelWithoutText(bytes: Uint8Array, holds: Holds): Uint8Array | undefined {
  const model = decodeModel(bytes);
  const cleared = model.sources.filter(({ name }) => !holds(name)).map((one) => withoutText(one, holds) ?? one);
  const isSame = model.sources.every((one, at) => one === cleared[at]);
  return isSame ? undefined : encodeModel({ ...model, sources: cleared });
}
