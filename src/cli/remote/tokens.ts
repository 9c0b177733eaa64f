import type { Grant, Token } from "../../api/tokens.ts";
import { drawTable } from "../table.ts";
import { print, warn } from "../terminal.ts";
import { connect, type ServiceOptions } from "./service.ts";

const HOUR_SECONDS = 3600;

type Issued = Token & { token: string };

export async function list(options: ServiceOptions): Promise<void> {
  const { tokens } = await (await connect(undefined, options)).call<{ tokens: Token[] }>(["tokens"]);
  const rows = tokens.map(({ name, role, domains, createdAt }) => [name, role, [domains].flat().join(", "), createdAt]);
  await print(rows.length > 0 ? drawTable(["name", "role", "domains", "issued"], rows) : "There are no named tokens.");
}

export async function issue(grant: Grant, options: ServiceOptions): Promise<void> {
  const service = await connect(undefined, options);
  await show(await service.call<Issued>(["tokens"], { method: "POST", json: grant, once: true }));
}

export async function rotate(name: string, options: ServiceOptions & { overlap?: number }): Promise<void> {
  const json = { overlapSeconds: options.overlap && Math.round(options.overlap * HOUR_SECONDS) };
  const service = await connect(undefined, options);
  await show(await service.call<Issued>(["tokens", name, "rotate"], { method: "POST", json, once: true }));
}

export async function revoke(name: string, options: ServiceOptions): Promise<void> {
  await (await connect(undefined, options)).send(["tokens", name], { method: "DELETE" });
  await print(`${name} is revoked. It stops working everywhere within 30 s.`);
}

/** Standard output gets the secret alone, for a script to take. */
async function show({ token, previousUntil }: Issued): Promise<void> {
  await print(token);
  warn(`Keep it: it is not shown again.${previousUntil ? ` The old one works until ${previousUntil}.` : ""}`);
}
