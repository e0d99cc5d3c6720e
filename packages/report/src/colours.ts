/** Source and target are blue and orange, which colour-blind readers can tell apart. */
const LIGHT = {
  page: "#ffffff",
  text: "#1c2430",
  quiet: "#505a68",
  line: "#d9dee5",
  tile: "#eef3f9",
  warning: "#fff7e3",
  amber: "#c98a00",
  source: "#3f7cc0",
  target: "#c4520a",
  alert: "#eab48f",
  grey: "#6b7480",
  pale: "#c3cad3",
};

type Theme = Readonly<Record<keyof typeof LIGHT, string>>;

const DARK: Theme = {
  page: "#14181e",
  text: "#e6eaf0",
  quiet: "#aab4c2",
  line: "#38414d",
  tile: "#202833",
  warning: "#2e2713",
  amber: "#e0a526",
  source: "#74b0f2",
  target: "#ff9d57",
  alert: "#80502e",
  grey: "#9aa5b3",
  pale: "#5f6a79",
};

/** CSS variables, so that one drawing serves both themes. */
export const COLOURS = Object.fromEntries(Object.keys(LIGHT).map((name) => [name, `var(--${name})`])) as Theme;

const NAMES = Object.keys(LIGHT) as (keyof Theme)[];
const variables = (colourOf: (name: keyof Theme) => string): string =>
  NAMES.map((name) => `--${name}: ${colourOf(name)};`).join(" ");

/** `light-dark` follows `prefers-color-scheme`, and also a browser that darkens pages by force. Paper is always light. */
export const THEMES = `html { color-scheme: only light; ${variables((name) => LIGHT[name])} }
@media screen { @supports (color: light-dark(red, red)) {
  html { color-scheme: light dark; ${variables((name) => `light-dark(${LIGHT[name]}, ${DARK[name]})`)} }
} }`;
