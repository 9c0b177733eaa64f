import { useMutation } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { GleanerError } from "../../util/errors.ts";
import { authorized, call, domainsApi, session } from "../api.ts";
import { Field, focused, submitted } from "../parts/layout.tsx";
import { Failure } from "../parts/states.tsx";

export function SignIn() {
  const [typed, setTyped] = useState("");
  const signIn = useMutation({
    async mutationFn() {
      // People paste the whole line of .dev.vars.
      const token = typed.trim().replace(/^[A-Z_]+_TOKEN\s*=\s*/, "");
      if (!/^[!-~]+$/.test(token)) throw new GleanerError("unauthorized", "The token is not valid.");
      await call(domainsApi.$get(undefined, { headers: authorized(token) }));
      session.set(token);
    },
  });
  return (
    <main class="sign-in">
      <form class="card stack" onSubmit={submitted(signIn.mutate)}>
        <h1 class="brand">
          <img src="icon.svg" alt="" width="34" height="34" />
          Gleaner
        </h1>
        <p class="muted">Label documents, check what was learnt, and correct a rule.</p>
        {session.wasRefused && signIn.isIdle && (
          <Failure error="Your token has been revoked or replaced. Sign in with another." />
        )}
        <Field
          label="Token"
          hint="After npm start, it is ADMIN_TOKEN in the file .dev.vars. It is kept until this tab closes."
        >
          <input
            type="password"
            required
            ref={focused}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        <Failure error={signIn.error} />
        <button type="submit" class="primary" disabled={signIn.isPending}>
          Sign in
        </button>
      </form>
    </main>
  );
}
