declare module "mbox-reader" {
  export function mboxReader(stream: NodeJS.ReadableStream): AsyncGenerator<{ content: Uint8Array }>;
}
