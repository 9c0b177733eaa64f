// What all routes share.

import { createRoute, OpenAPIHono, type RouteConfig, z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { domainName } from "../../api/names.ts";
import type { Role } from "../../api/tokens.ts";
import { type Domain, openDomain } from "../object/client.ts";
import { requireRole } from "../tokens/auth.ts";
import { admit, invalid, jsonBody } from "./body.ts";
import type { App } from "./context.ts";

const errorShape = z.object({ error: z.object({ code: z.string(), message: z.string() }) }).meta({ id: "Error" });

export const router = () =>
  new OpenAPIHono<App>({
    defaultHook(result) {
      if (!result.success) throw invalid(result.error);
    },
  });

export const json = <Shape extends z.ZodType>(description: string, schema: Shape) => ({
  description,
  content: { "application/json": { schema } },
});

export const jsonRequest = <Shape extends z.ZodType>(schema: Shape) => ({
  required: true,
  content: { "application/json": { schema } },
});

type ParamsIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsIn<Rest> : never;
type Parts = NonNullable<RouteConfig["request"]> & Pick<RouteConfig, "responses" | "description">;

/**
 * Declares a call and the least role that may make it. The token is checked before anything is read.
 *
 *     route("review", "GET /v1/domains/{domain}/runs/{id}", "Show a run", { responses: { 200: json("It.", runShape) } });
 */
export function route<
  Method extends "GET" | "PUT" | "POST" | "PATCH" | "DELETE",
  Path extends string,
  Given extends Parts,
>(role: Role, call: `${Method} ${Path}`, summary: string, { responses, description, ...request }: Given) {
  const [method, path] = call.split(" ") as [Method, Path];
  const names = path.match(/(?<=\{)\w+/g) ?? [];
  const params = z.object(
    Object.fromEntries(names.map((name) => [name, name === "domain" ? domainName : z.string().min(1)])),
  );
  const takesJson = Object.keys(request.body?.content ?? {}).join() === "application/json";
  const error = json("An error.", errorShape);
  const declared: unknown = createRoute({
    ...{ method: method.toLowerCase() as "get", path, summary, description, request: { params, ...request } },
    middleware: [requireRole(role), admit, ...(takesJson ? [jsonBody] : [])],
    security: [{ token: [role] }],
    responses: { ...responses, "4XX": error, "5XX": error },
  });
  type Params = [ParamsIn<Path>] extends [never]
    ? unknown
    : { params: z.ZodObject<Record<ParamsIn<Path>, z.ZodString>> };
  type Request = Omit<Given, "responses" | "description"> & Params;
  return declared as { method: Lowercase<Method>; path: Path; request: Request; responses: Given["responses"] };
}

export const flag = z.stringbool().optional();

export const pageQuery = (most = 1000, usual = 100) =>
  z.object({
    cursor: z.string().optional().describe("From the previous page."),
    limit: z.coerce.number<number | string>().int().min(1).max(most).default(usual),
  });

/** One page of a list, which is under the name `key`. */
export function jsonPage<Key extends string, Item extends z.ZodType>(description: string, key: Key, item: Item) {
  const list = { [key]: z.array(item) } as Record<Key, z.ZodArray<Item>>;
  return json(description, z.object({ ...list, cursor: nextCursor }));
}

export const nextCursor = z.string().nullable().describe("Asks for the next page; null on the last.");

export const fileSchema = { type: "string", format: "binary" } as const;

export const download = (description: string, type: string) => ({
  description,
  content: { [type]: { schema: fileSchema } },
});

export const domainOf = (c: Context<App>) => openDomain(c.env, c.req.param("domain")!);

/** The domain in the path, which must exist. */
export async function existingDomain(c: Context<App>): Promise<Domain> {
  const domain = domainOf(c);
  await domain.state.requireDomain();
  return domain;
}
