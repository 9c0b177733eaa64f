// Brings the content of a file of format 1 to today's shape.
import { isObject } from "../util/collections.ts";

type Content = Record<string, unknown>;

const each = (list: unknown, change: (item: Content) => Content) => (list as Content[]).map(change);

export function migrateRules(rules: Content): Content {
  const templates = each(rules.templates, ({ core, columns, landmarks, ...template }) => ({
    ...template,
    core: { ...(core as Content), sentences: (core as Content).statements },
    columns: Object.fromEntries(
      Object.entries(columns as Record<string, Content>).map(([key, each]) => [
        key,
        { ...each, conventions: each.habits },
      ]),
    ),
    landmarks: isObject(landmarks) ? { ...landmarks, fragments: landmarks.stretches } : undefined,
  }));
  return { ...rules, templates };
}

export function migrateModel(model: Content): Content {
  return { ...model, sources: each(model.sources, migrateRules) };
}
