import { fromBase64 } from "@exodus/bytes/base64.js";
import packed from "../../../models/general.json" with { type: "json" };
import { lazy } from "../../util/text.ts";
import { classifierShape } from "../model.ts";
import { openFile } from "./envelope.ts";

/** The classifier that the prior gives by itself. It is bundled, so that any program can open any model. */
export const generalClassifier = lazy(() =>
  openFile("classifier", fromBase64(packed), (content) => classifierShape.parse(content)),
);
