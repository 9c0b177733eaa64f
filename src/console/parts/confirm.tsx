import { useMutation } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useIsAdmin } from "../domain.ts";
import { Failure } from "./states.tsx";

interface Props {
  /** The name of the deed, on both buttons. */
  label: string;
  question: string;
  act: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A button that asks before it acts. Unless it is `forReviewers`, only an admin sees it. */
export function Confirm({ forReviewers, ...props }: Props & { forReviewers?: boolean }) {
  const [isAsking, setAsking] = useState(false);
  if (!useIsAdmin() && !forReviewers) return null;
  return (
    <>
      <button type="button" class="small" onClick={() => setAsking(true)}>
        {props.label}
      </button>
      {isAsking && <Question {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

export function Question({ label, question, act, children, onClose }: Props & { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  const { mutate, error, isPending } = useMutation({ mutationFn: act, onSuccess: close });
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={question} onClose={onClose}>
      <h2>{question}</h2>
      <p>{children}</p>
      <Failure error={error} />
      <div class="row end">
        <button type="button" onClick={close}>
          Cancel
        </button>
        <button type="button" class="danger" disabled={isPending} onClick={() => mutate()}>
          {label}
        </button>
      </div>
    </dialog>
  );
}
