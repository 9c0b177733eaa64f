/** wrangler.toml bundles these files as bytes. */
declare module "*.msgpack" {
  const bytes: ArrayBuffer;
  export default bytes;
}
