import { useDomain } from "../domain.ts";
import { Card, Field } from "../parts/layout.tsx";
import { useUnsaved } from "../unsaved.ts";

/** As they are typed. */
interface Typed {
  minConfidence?: string;
  minSamples?: string;
  addresses?: string;
  isSampling?: boolean;
}

/** The form, and a patch of only the settings that were changed in it. */
export function useSettingsForm() {
  const { domain, status } = useDomain();
  const { minConfidence = "", minSamples = "", mail, sampling } = status.settings;
  const unsaved = useUnsaved<Typed>(domain, "settings");
  const typed = unsaved.get() ?? {};
  const shown = {
    minConfidence,
    minSamples,
    addresses: mail?.addresses?.join(", ") ?? "",
    isSampling: sampling?.enabled === true,
    ...typed,
  };
  const input = (name: "minConfidence" | "minSamples" | "addresses") => ({
    value: shown[name],
    onInput: (event: { currentTarget: HTMLInputElement }) =>
      unsaved.set({ ...typed, [name]: event.currentTarget.value }),
  });
  const form = (
    <Card title="Settings">
      <div class="pair">
        <Field label="Least confidence" hint="A value below it stays out of the record.">
          <input type="number" min={0} max={1} step="any" placeholder="default" {...input("minConfidence")} />
        </Field>
        <Field label="Least samples (Γ)" hint="The documents that a template without labels needs to get stored rules.">
          <input type="number" min={1} step={1} placeholder="default" {...input("minSamples")} />
        </Field>
      </div>
      <Field
        label="Mail addresses"
        hint="Mail that Email Routing sends to these is read, and listed under Mail results."
      >
        <input placeholder="receipts@example.com" {...input("addresses")} />
      </Field>
      <label class="check">
        <input
          type="checkbox"
          checked={shown.isSampling}
          onChange={() => unsaved.set({ ...typed, isSampling: !shown.isSampling })}
        />
        Keep samples from traffic for a while, to learn from and to review
      </label>
    </Card>
  );
  return {
    form,
    patch: () => patchOf(typed),
    isChanged: unsaved.get() !== undefined,
    discard: () => unsaved.set(undefined),
  };
}

function patchOf({ minConfidence, minSamples, addresses, isSampling }: Typed) {
  /** Null brings the default back. */
  const amount = (text?: string) => (text === undefined ? undefined : text ? Number(text) : null);
  return {
    minConfidence: amount(minConfidence),
    minSamples: amount(minSamples),
    mail: addresses === undefined ? undefined : { addresses: addresses.split(/[\s,;]+/).filter(Boolean) },
    sampling: isSampling === undefined ? undefined : { enabled: isSampling },
  };
}
