// Reads the colours of VS Code's theme for the canvases, which cannot use CSS variables.
import { formatHex, type Palette, makePalette } from '../src/look/palette';
import { context2d, element } from './dom';

export interface Theme extends Palette {
  /** The chart's translucent fill. */
  activity: string;
  font: string;
}

let current = readTheme();
const listeners: (() => void)[] = [];

// VS Code changes the theme by rewriting the root's variables and the body's class.
const observer = new MutationObserver(() => {
  current = readTheme();
  for (const listener of listeners) listener();
});
observer.observe(document.documentElement, { attributeFilter: ['style'] });
observer.observe(document.body, { attributeFilter: ['class'] });

/** The colours for drawing on a canvas. A new theme gives a new object. */
export function currentTheme(): Theme {
  return current;
}

export function onThemeChange(listener: () => void): void {
  listeners.push(listener);
}

/** Also gives the style sheet the colours of the two sides. */
function readTheme(): Theme {
  const { body } = document;
  const style = getComputedStyle(body);
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  const background = read('vscode-editor-background');
  const colours = makePalette(
    {
      background: blendLayers(background),
      foreground: blendLayers(background, read('vscode-editor-foreground')),
      muted: blendLayers(background, read('muted')),
      warning: blendLayers(background, read('warning')),
      error: blendLayers(background, read('error')),
      highContrast: body.className.includes('high-contrast'),
    },
    body.matches('.vscode-light, .vscode-high-contrast-light') ? 'light' : 'dark',
  );
  body.style.setProperty('--positive', colours.positive);
  body.style.setProperty('--negative', colours.negative);
  return { ...colours, activity: read('activity'), font: read('vscode-font-family') };
}

/** Blends colours into one `#rrggbb`. A canvas does it, as a theme may use any CSS notation. */
function blendLayers(...layers: string[]): string {
  const context = context2d(element('canvas', { width: '1', height: '1' }));
  for (const layer of layers) {
    context.fillStyle = layer;
    context.fillRect(0, 0, 1, 1);
  }
  return formatHex(context.getImageData(0, 0, 1, 1).data);
}
