const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  file: "M14 3H6v18h13V8zM14 3v5h5M9 13h7M9 17h5",
  check: "M4 6l2 2 3-4M4 16l2 2 3-4M13 7h7M13 17h7",
  layout: "M4 4h16v16H4zM4 10h16M10 10v10",
  pulse: "M3 12h4l3-8 4 16 3-8h4",
  sliders: "M4 7h9M17 7h3M15 4v6M4 17h3M11 17h9M9 14v6",
  mail: "M3 6h18v13H3zM3 7l9 7 9-7",
  key: "M11 12a4 4 0 11-8 0 4 4 0 018 0zM11 12h10v4M17 12v3",
  plus: "M12 5v14M5 12h14",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  cross: "M6 6l12 12M18 6L6 18",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function RemoveButton({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} onClick={onClick}>
      <Icon name="cross" />
    </button>
  );
}
