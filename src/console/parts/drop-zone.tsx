import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface Props {
  onFiles: (files: File[]) => void;
  withFolder?: boolean;
  large?: boolean;
  children: ComponentChildren;
}

export function DropZone({ onFiles, withFolder, large, children }: Props) {
  const [isOver, setOver] = useState(false);
  return (
    <section
      aria-label="Files"
      class={`drop ${large ? "large" : ""} ${isOver ? "over" : ""}`}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        if (event.dataTransfer?.files.length) onFiles([...event.dataTransfer.files]);
      }}
    >
      <Icon name="upload" />
      <p>{children}</p>
      <FileButton label="Choose files" onFiles={onFiles} multiple />
      {withFolder && <FileButton label="Choose a folder" onFiles={onFiles} webkitdirectory />}
    </section>
  );
}

export function FileButton(
  props: Pick<Props, "onFiles"> & { label: string; multiple?: boolean; webkitdirectory?: boolean },
) {
  const { label, onFiles, ...kind } = props;
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        {...kind}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onFiles([...currentTarget.files]);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
