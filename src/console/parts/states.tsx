// The loading, error and empty states of every view.
import type { UseQueryResult } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { messageOf } from "../../util/errors.ts";

export function Loading({ children = "Loading…" }: { children?: ComponentChildren }) {
  return (
    <p class="loading" role="status">
      <span class="spinner" /> {children}
    </p>
  );
}

export function Failure({
  error,
  retry,
  children,
}: {
  error: unknown;
  retry?: () => void;
  children?: ComponentChildren;
}) {
  if (!error) return null;
  return (
    <div class="notice bad" role="alert">
      <p>{messageOf(error)}</p>
      {retry && (
        <button type="button" onClick={() => retry()}>
          Try again
        </button>
      )}
      {children}
    </div>
  );
}

export function Empty({
  title,
  children,
  action,
}: {
  title: string;
  children?: ComponentChildren;
  action?: ComponentChildren;
}) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Loaded<T>(props: {
  query: UseQueryResult<T>;
  doing?: string;
  children: (data: T) => ComponentChildren;
}) {
  const { data, error, isFetching, refetch } = props.query;
  if (data === undefined && (isFetching || !error)) return <Loading>{props.doing}</Loading>;
  return (
    <>
      <Failure error={error} retry={refetch} />
      {data !== undefined && props.children(data)}
    </>
  );
}
