import { router } from "../api.ts";
import { labelling } from "./labelling.ts";
import { overview } from "./overview.ts";
import { rules } from "./rules.ts";

/** The calls behind the console. */
export const review = router().route("/", labelling).route("/", rules).route("/", overview);
