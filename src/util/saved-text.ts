import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes a file that a person saved: Unicode, or windows-1252 as spreadsheets on Windows write it. */
export const decodeSaved = (bytes: Uint8Array): string =>
  legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
