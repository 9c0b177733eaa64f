import { percent } from "../format.ts";

export interface Series {
  name: string;
  hue: number;
  /** A share from 0 to 1 for each tick. */
  values: (number | undefined)[];
}

const BOX = { width: 520, height: 210, left: 42, right: 18, top: 10, bottom: 26 };
const LEVELS = [0, 0.25, 0.5, 0.75, 1];

/** Shares against evenly spaced ticks. `marked` is a tick to draw attention to. */
export function LinePlot({
  label,
  ticks,
  series,
  marked,
}: {
  label: string;
  ticks: string[];
  series: Series[];
  marked?: number;
}) {
  const { width, height, left, right, top, bottom } = BOX;
  const x = (at: number) =>
    left + 14 + (width - left - right - 28) * (ticks.length > 1 ? at / (ticks.length - 1) : 0.5);
  const y = (share: number) => top + (height - top - bottom) * (1 - share);
  const spoken = series.map(
    ({ name, values }) =>
      `${name}: ${values.map((value, at) => (value === undefined ? "" : `${percent(value)} at ${ticks[at]}`)).join(", ")}`,
  );
  return (
    <figure class="plot">
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={[label, ...spoken].join(". ")}>
        {LEVELS.map((level) => (
          <g key={level}>
            <line x1={left} x2={width - right} y1={y(level)} y2={y(level)} />
            <text x={left - 8} y={y(level) + 4} text-anchor="end">
              {percent(level)}
            </text>
          </g>
        ))}
        {marked !== undefined && <line class="marked" x1={x(marked)} x2={x(marked)} y1={y(0)} y2={y(1)} />}
        {ticks.map((tick, at) => (
          <text key={at} x={x(at)} y={height - 6} text-anchor="middle">
            {tick}
          </text>
        ))}
        {series.map(({ name, hue, values }) => {
          const points = values.flatMap((value, at) => (value === undefined ? [] : [{ at, value }]));
          return (
            <g key={name} class="series" style={{ "--hue": hue }}>
              <polyline points={points.map(({ at, value }) => `${x(at)},${y(value)}`).join(" ")} />
              {points.map(({ at, value }) => (
                <circle key={at} cx={x(at)} cy={y(value)} r="3.5">
                  <title>{`${name} at ${ticks[at]}: ${percent(value)}`}</title>
                </circle>
              ))}
            </g>
          );
        })}
      </svg>
      <figcaption>
        {series.map(({ name, hue }) => (
          <span key={name} class="column" style={{ "--hue": hue }}>
            {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

export function BarPlot({ label, bars }: { label: string; bars: { name: string; hue: number; value: number }[] }) {
  return (
    <ul class="bars" aria-label={label}>
      {bars.map(({ name, hue, value }) => (
        <li key={name} style={{ "--hue": hue }}>
          <span class="value">{name}</span>
          <span class="bar">
            <span style={{ width: percent(value) }} />
          </span>
          <span class="figure">{percent(value)}</span>
        </li>
      ))}
    </ul>
  );
}
