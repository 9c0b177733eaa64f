/** The one error type. `code` is stable and meant for programs; `message` names the cause for people. */
export class GleanerError extends Error {
  override readonly name = "GleanerError";
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
