export type Keymap = Partial<Record<string, () => unknown>>;

/** "Ctrl+Shift+Enter", "*" or "Z". Cmd counts as Ctrl; a lone character already shows its Shift. */
export function chord(event: KeyboardEvent): string {
  const character = event.key.length === 1;
  const control = event.ctrlKey || event.metaKey;
  // Many keyboards type brackets with AltGr, which Windows reports as Ctrl+Alt, or with Option.
  const composed =
    event.getModifierState('AltGraph') || (event.altKey && !control && /^[[\]]$/.test(event.key));
  if (character && (composed || !(control || event.altKey))) return event.key;
  const letter = /^Key([A-Z])$/.exec(event.altKey ? event.code : '')?.[1];
  const key = letter ?? (character ? event.key.toUpperCase() : event.key);
  return [control && 'Ctrl', event.altKey && 'Alt', event.shiftKey && 'Shift', key]
    .filter(Boolean)
    .join('+');
}

/** A key in the map goes no further, unless its action returns false. Any other reaches VS Code. */
export function bindKeys(target: HTMLElement, keymap: Keymap): void {
  target.addEventListener('keydown', (event) => {
    const action = keymap[chord(event)];
    if (!action || action() === false) return;
    event.preventDefault();
    event.stopPropagation();
  });
}
