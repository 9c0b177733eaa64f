/** What one document or schema may hold. Past a limit the refusal names it. */
export const LIMITS = {
  documentBytes: 10 * 1024 * 1024,
  /** With attachments. It is what Email Routing delivers. */
  mailBytes: 25 * 1024 * 1024,
  nesting: 1024,
  nodes: 250_000,
  columns: 100,
} as const;
