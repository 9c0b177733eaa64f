import { z } from "zod";
import { settingsShape } from "../schema/settings.ts";
import { isObject } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";

export const DAY = 86_400_000;

const days = z.number().positive().max(3650);

/** The settings that only the service has. They apply at once and are no part of a model. */
const serviceShape = z.object({
  sampling: z
    .strictObject({
      enabled: z.boolean().default(false),
      perSource: z.int().min(1).max(500).default(100),
      perDomain: z.int().min(1).default(10_000),
      keepDays: days.default(14),
    })
    .prefault({}),
  mail: z
    .strictObject({
      addresses: z.array(z.email().toLowerCase()).max(100).default([]),
      keepDays: days.default(30),
      /** Cloudflare does not promise to add its verdict on the sender, and where it adds none, a sender can. */
      trustVerdict: z.boolean().default(false),
    })
    .prefault({}),
  retraining: z
    .strictObject({
      /** The most unlabelled documents that a run reads from one source. */
      perSource: z.int().min(1).max(1000).default(500),
      /** How far the held-out F1 may fall before a model is rejected. */
      tolerance: z.number().min(0).max(1).default(0.02),
    })
    .prefault({}),
});

export const domainSettingsShape = settingsShape.extend(serviceShape.shape);

export type ServiceSettings = z.infer<typeof serviceShape>;

/** A domain as its owner wrote it, without defaults. With no schema it has that of the model in service. */
export interface Definition {
  schema?: unknown;
  settings: Record<string, unknown>;
  /** The columns that have left the schema, each with those that came in the same change. Labels keep them, unused. */
  removed?: { column: string; added: string[] }[];
}

/** Whether a column, or the list of rows of that name, has left the schema. */
export const isRemoved = ({ removed = [] }: Definition, name: string | undefined) =>
  removed.some(({ column }) => column === name);

/** JSON Merge Patch (RFC 7396). Keys are users' names, so `__proto__` is one like any other. */
export function mergePatch(target: unknown, patch: Record<string, unknown>): Record<string, unknown> {
  const merged = new Map(isObject(target) ? Object.entries(target) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) merged.delete(name);
    else merged.set(name, isObject(value) ? mergePatch(merged.get(name), value) : value);
  }
  return Object.fromEntries(merged);
}

export function checkSettings(settings: unknown): void {
  const parsed = domainSettingsShape.safeParse(settings);
  if (!parsed.success) throw new GleanerError("invalid_settings", z.prettifyError(parsed.error));
}

export function serviceSettings(definition?: Definition): ServiceSettings {
  return serviceShape.parse(definition?.settings ?? {});
}

/** The settings that travel inside a model. */
export function modelSettings({ settings }: Definition): Record<string, unknown> {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => name in settingsShape.shape));
}
