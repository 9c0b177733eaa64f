import { QueryClientProvider } from "@tanstack/preact-query";
import { options, render } from "preact";
import { queries, session } from "./api.ts";
import { useWindowValue } from "./route.ts";
import { Shell } from "./shell.tsx";
import { SignIn } from "./views/sign-in.tsx";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/parts.css";
import "./styles/values.css";
import "./styles/plots.css";
import "./styles/work.css";

// A mutation learns of new state in an effect. Left until the next frame, a quick Enter would send the old state.
options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

function Console() {
  const token = useWindowValue("sessionchange", session.token);
  return <QueryClientProvider client={queries}>{token === null ? <SignIn /> : <Shell />}</QueryClientProvider>;
}

render(<Console />, document.getElementById("console")!);
