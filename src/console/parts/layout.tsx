import type { ComponentChildren } from "preact";

interface Titled {
  title: ComponentChildren;
  note?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

function Header({ note, actions, children }: Omit<Titled, "title">) {
  return (
    <header>
      <div>
        {children}
        {note && <p>{note}</p>}
      </div>
      <div class="row">{actions}</div>
    </header>
  );
}

/** A view. One that is `fixed` fills the window and scrolls in its parts. */
export function Page({ title, children, fixed, ...header }: Titled & { fixed?: boolean }) {
  return (
    <div class={fixed ? "page fixed" : "page"}>
      <Header {...header}>
        <h1>{title}</h1>
      </Header>
      {children}
    </div>
  );
}

export function Card({ title, children, ...header }: Titled) {
  return (
    <section class="card">
      <Header {...header}>
        <h2>{title}</h2>
      </Header>
      {children}
    </section>
  );
}

export function Table({ label, head, children }: { label: string; head: string[]; children: ComponentChildren }) {
  return (
    <div class="scroller">
      <table aria-label={label}>
        <thead>
          <tr>
            {head.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Tabs<T>(props: { label: string; options: [T, string][]; value: T; onChange: (value: T) => void }) {
  return (
    <fieldset class="tabs" aria-label={props.label}>
      {props.options.map(([value, name]) => (
        <button key={name} type="button" aria-pressed={value === props.value} onClick={() => props.onChange(value)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

/** A form's submit handler. */
export const submitted = (act: () => void) => (event: Event) => {
  event.preventDefault();
  act();
};

/** As a `ref`, gives an input the focus when it appears. */
export const focused = (input: HTMLInputElement | null) => void input?.focus();

/** As a `ref`, scrolls to an element when it appears. */
export const revealed = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });
