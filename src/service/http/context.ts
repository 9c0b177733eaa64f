import type { Grant } from "../../api/tokens.ts";
import type { Env } from "../env.ts";
import type { Lease } from "./admission.ts";

export type App = { Bindings: Env; Variables: { caller: Grant; lease: Lease } };
