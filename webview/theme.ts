export interface Palette {
  background: string;
  foreground: string;
  muted: string;
  empty: string;
  positive: string;
  negative: string;
  warning: string;
  error: string;
  activity: string;
  font: string;
  highContrast: boolean;
}

let current: Palette | undefined;
const listeners: (() => void)[] = [];

// VS Code changes the theme by rewriting the root's variables and the body's class.
const observer = new MutationObserver(() => {
  current = undefined;
  for (const listener of listeners) listener();
});
observer.observe(document.documentElement, { attributeFilter: ['style'] });
observer.observe(document.body, { attributeFilter: ['class'] });

/** The colours of media/board.css, for drawing on a canvas. A new theme gives a new object. */
export function palette(): Palette {
  if (current) return current;
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return (current = {
    background: read('vscode-editor-background'),
    foreground: read('vscode-editor-foreground'),
    muted: read('muted'),
    empty: read('empty'),
    positive: read('positive'),
    negative: read('negative'),
    warning: read('warning'),
    error: read('error'),
    activity: read('activity'),
    font: read('vscode-font-family'),
    highContrast: document.body.className.includes('high-contrast'),
  });
}

export function onThemeChange(listener: () => void): void {
  listeners.push(listener);
}
