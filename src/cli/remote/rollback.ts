import type { Version } from "../../api/domain.ts";
import { print } from "../terminal.ts";
import { connect, type ServiceOptions } from "./service.ts";

export async function run(domain: string, options: ServiceOptions & { source?: string; to?: number }): Promise<void> {
  const { source, to: version } = options;
  const service = await connect(domain, options);
  const { id, restores } = await service.call<Version>(["rollback"], {
    method: "POST",
    json: { source, version },
    once: true,
  });
  const state = restores ? `as it was in version ${restores}` : "without learnt rules";
  await print(`Version ${id} serves: ${source ?? domain} is ${state}.`);
}
