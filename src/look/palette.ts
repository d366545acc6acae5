/** Every colour is opaque and written `#rrggbb`, so that any two can be mixed. */
export interface Palette {
  background: string;
  foreground: string;
  muted: string;
  empty: string;
  positive: string;
  negative: string;
  warning: string;
  error: string;
  /** Resting cells are outlined and not tinted. */
  highContrast: boolean;
}

export type Rgb = [red: number, green: number, blue: number];

/** Blue and orange stay apart in every kind of colour blindness. */
const SIDES = {
  light: { positive: '#0a66c2', negative: '#c24e00' },
  dark: { positive: '#5cadff', negative: '#ff9d5c' },
};

/** Adds the cells' own colours to a theme's. */
export function makePalette(
  theme: Omit<Palette, 'empty' | 'positive' | 'negative'>,
  tone: keyof typeof SIDES,
): Palette {
  const empty =
    tone === 'light'
      ? mix(theme.background, '#000000', 0.04)
      : mix(theme.background, '#ffffff', theme.highContrast ? 0.12 : 0.04);
  return { ...theme, ...SIDES[tone], empty };
}

/** The palette of exported pictures, which do not follow the editor's theme. */
export const PAPER = makePalette(
  {
    background: '#ffffff',
    foreground: '#1f2328',
    muted: '#5f6977',
    warning: '#bf8803',
    error: '#d1242f',
    highContrast: false,
  },
  'light',
);

/** Lays `over` on `under` with an opacity of `share`, from 0 to 1. */
export function mix(under: string, over: string, share: number): string {
  const top = parseHex(over);
  return formatHex(
    parseHex(under).map((channel, i) => Math.round(channel + (top[i] - channel) * share)),
  );
}

export function parseHex(colour: string): Rgb {
  const value = parseInt(colour.slice(1), 16);
  return [value >> 16, (value >> 8) & 0xff, value & 0xff];
}

export function formatHex([red, green, blue]: Iterable<number>): string {
  return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`;
}
