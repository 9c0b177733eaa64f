import { useQuery } from "@tanstack/preact-query";
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useErrorBoundary, useMemo, useRef } from "preact/hooks";
import { parseSchema } from "../schema/parse.ts";
import { own } from "../util/collections.ts";
import { queries, session } from "./api.ts";
import { DomainContext, domainsQuery, fetchStatus, type Status, useDomain, useIsAdmin } from "./domain.ts";
import { StartRun } from "./health/run.tsx";
import { Icon, type IconName } from "./parts/icon.tsx";
import { Empty, Failure, Loaded } from "./parts/states.tsx";
import { Toasts } from "./parts/toasts.tsx";
import { go, href, type Params, useRoute } from "./route.ts";
import { hasUnsaved } from "./unsaved.ts";
import { Documents } from "./views/documents.tsx";
import { EditRule } from "./views/edit-rule.tsx";
import { Health } from "./views/health.tsx";
import { Home } from "./views/home.tsx";
import { ImportSelectors } from "./views/import-selectors.tsx";
import { LabelDocument } from "./views/label.tsx";
import { Mail } from "./views/mail.tsx";
import { NewDomain } from "./views/new-domain.tsx";
import { Queue } from "./views/queue.tsx";
import { Settings } from "./views/settings.tsx";
import { Templates } from "./views/templates.tsx";
import { Tokens } from "./views/tokens.tsx";
import { TryIt } from "./views/try-it.tsx";

const POLL_MS = { running: 1000, idle: 30_000 };

interface Entry {
  title: string;
  View: ComponentType<Params>;
  /** A view without one is reached from the one that it is `under`. */
  icon?: IconName;
  under?: string;
  isForAdmins?: boolean;
}

const VIEWS: Record<string, Entry> = {
  try: { title: "Try it", View: TryIt, icon: "play" },
  documents: { title: "Documents", View: Documents, icon: "file" },
  label: { title: "Label", View: LabelDocument, under: "documents" },
  queue: { title: "Review queue", View: Queue, icon: "check" },
  templates: { title: "Templates", View: Templates, icon: "layout" },
  rule: { title: "Edit a rule", View: EditRule, under: "templates" },
  import: { title: "Import selectors", View: ImportSelectors, under: "templates" },
  mail: { title: "Mail results", View: Mail, icon: "mail", isForAdmins: true },
  health: { title: "Health", View: Health, icon: "pulse" },
  settings: { title: "Schema and settings", View: Settings, icon: "sliders" },
};

export function Shell() {
  const { view, params } = useRoute();
  const known = own(VIEWS, view);
  const domain = known && params.domain;
  useEffect(() => {
    document.title = [known?.title, domain, "Gleaner"].filter(Boolean).join(" · ");
  }, [known, domain]);
  return (
    <>
      {domain ? (
        <OpenDomain key={domain} domain={domain} view={view} params={params} />
      ) : (
        <Frame>{view === "new" ? <NewDomain /> : view === "tokens" ? <Tokens /> : <Home />}</Frame>
      )}
      <Toasts />
    </>
  );
}

function OpenDomain({ domain, view, params }: { domain: string; view: string; params: Params }) {
  const query = useQuery({
    queryKey: [domain, "status"],
    queryFn: () => fetchStatus(domain),
    refetchInterval: ({ state }) => POLL_MS[state.data?.lastRun?.state === "running" ? "running" : "idle"],
  });
  const status = query.data;
  const schema = useMemo(() => status?.schema && parseSchema(status.schema), [status?.schema]);
  useRefreshAfterRun(domain, status);
  if (!status || !schema) {
    return (
      <Frame domain={domain}>
        <Loaded query={query}>
          {({ refusedPush }) => <Empty title="No model serves">{refusedPush?.message}</Empty>}
        </Loaded>
      </Frame>
    );
  }
  const { View, under = view } = VIEWS[view]!;
  return (
    <DomainContext.Provider value={{ status, schema }}>
      <Frame domain={domain} navigation={<Navigation current={under} />}>
        <Guarded key={view}>
          <View {...params} />
        </Guarded>
      </Frame>
    </DomainContext.Provider>
  );
}

function useRefreshAfterRun(domain: string, status: Status | undefined): void {
  const ended = status && `${status.lastRun?.finishedAt ?? ""} ${status.serving?.id}`;
  const seen = useRef(ended);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== ended) queries.invalidateQueries({ queryKey: [domain] });
    seen.current = ended;
  }, [domain, ended]);
}

function Guarded({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary();
  return error ? <Failure error={error} retry={reset} /> : children;
}

function signOut() {
  if (!hasUnsaved() || confirm("Sign out, and discard what you have not saved?")) session.set(null);
}

function Frame(props: { domain?: string; navigation?: ComponentChildren; children: ComponentChildren }) {
  const { domain = "", navigation, children } = props;
  const names = useQuery(domainsQuery).data?.names ?? [domain].filter(Boolean);
  const isAdmin = useIsAdmin();
  const main = useRef<HTMLElement>(null);
  return (
    <div class="shell">
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <aside class="sidebar">
        <a class="brand" href={href("")}>
          <img src="icon.svg" alt="" width="26" height="26" />
          Gleaner
        </a>
        <select
          aria-label="Domain"
          value={domain}
          onChange={({ currentTarget }) => go(href("try", { domain: currentTarget.value }))}
        >
          {!domain && <option value="">Choose a domain</option>}
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {navigation}
        <div class="sidebar-end">
          {isAdmin && (
            <>
              <a href={href("new")}>
                <Icon name="plus" /> New domain
              </a>
              <a href={href("tokens")}>
                <Icon name="key" /> Tokens
              </a>
            </>
          )}
          <button type="button" onClick={signOut}>
            <Icon name="leave" /> Sign out
          </button>
        </div>
      </aside>
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
    </div>
  );
}

function Navigation({ current }: { current: string }) {
  const { link, status } = useDomain();
  const isAdmin = useIsAdmin();
  const alerts: Partial<Record<string, number>> = { queue: status.counts.toReview, health: status.counts.drifted };
  return (
    <>
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(
          ([view, { title, icon, isForAdmins }]) =>
            icon &&
            (isAdmin || !isForAdmins) && (
              <a key={view} href={link(view)} aria-current={view === current ? "page" : undefined}>
                <Icon name={icon} /> {title}
                {Boolean(alerts[view]) && <span class="badge warn">{alerts[view]}</span>}
              </a>
            ),
        )}
      </nav>
      <StartRun />
    </>
  );
}
