// Which of a chosen folder's files are documents, and whose.
import { isMboxName } from "../../util/mbox.ts";

const DOCUMENT_NAME = /\.(?:x?html?|eml|txt)(?:\.gz)?$/i;
/** Where browsers put a saved page's frames and images, as they name it in some languages. */
const PAGE_PARTS =
  /(?:_files|\.files|-Dateien|_fichiers|_archivos|_arquivos|_ficheiros|_file|_bestanden|_pliki|[_-]filer)$/i;

/** `path` starts with the chosen folder's name. */
export function isDocument(path: string): boolean {
  const [, ...steps] = path.split("/");
  const isAside =
    steps.some((step) => step.startsWith(".")) || steps.slice(0, -1).some((step) => PAGE_PARTS.test(step));
  return !isAside && (DOCUMENT_NAME.test(path) || isMboxName(path));
}

/** A page's source is the chosen folder's own subfolder, or that folder. A mail names its sender, wherever it lies. */
export function sourceOf(path: string, document: string): string | undefined {
  const folders = path.split("/").slice(0, -1);
  return /\.eml$/i.test(document) ? undefined : (folders[1] ?? folders[0]);
}
