// Files from the user's disk, as the API takes them. They go as bytes: the service knows best how to decode them.
import { GleanerError } from "../util/errors.ts";

export interface Upload {
  id: string;
  body: string;
  encoding: "base64";
}

export async function readFile(file: File): Promise<Upload> {
  const isPacked = /\.gz$/i.test(file.name);
  try {
    const blob = isPacked
      ? await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob()
      : file;
    const url = await readAs("readAsDataURL", blob);
    return { id: file.name.replace(/\.gz$/i, ""), body: url.split(",")[1] ?? "", encoding: "base64" };
  } catch {
    throw new GleanerError("unreadable_file", `${file.name} cannot be read. Is it a folder, or damaged?`);
  }
}

/** Unlike `file.text()`, this heeds a byte-order mark. */
export const readText = (file: File) => readAs("readAsText", file);

function readAs(method: "readAsDataURL" | "readAsText", blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader[method](blob);
  });
}
