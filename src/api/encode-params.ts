/** hono's client puts parameters into the path as they are, so a source named `a/b` or `../x` would reach another call. */
export function encodingParams<Client extends object>(client: Client): Client {
  return new Proxy(client, {
    get(target, name) {
      const next = Reflect.get(target, name);
      return typeof next === "function" ? encodingParams(next) : next;
    },
    apply(target, self, [input, ...rest]) {
      const params = Object.entries<string>(input?.param ?? {}).map(([key, value]) => [key, encodeURIComponent(value)]);
      const encoded = input?.param ? { ...input, param: Object.fromEntries(params) } : input;
      return Reflect.apply(target as () => unknown, self, [encoded, ...rest]);
    },
  });
}
