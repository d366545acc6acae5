/** Makes an element. Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that a screen reader does not announce it again. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Like `setText`, for sentences that wrap. A cell's name, such as (1, 4), stays on one line. */
export function setProse(target: Element, text: string): void {
  if (target.textContent === text) return;
  // Splitting at a captured pattern puts the matches at the odd indices.
  const parts = text.split(/(\(\d+, \d+\))/);
  target.replaceChildren(
    ...parts.map((part, index) =>
      index % 2 ? element('span', { class: 'cell-name' }, part) : part,
    ),
  );
}

export function context2d(
  canvas: HTMLCanvasElement,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const context = canvas.getContext('2d', settings);
  if (!context) throw new Error('This browser cannot draw on a canvas');
  return context;
}

export function prefersReducedMotion(): boolean {
  return (
    document.body.classList.contains('vscode-reduce-motion') ||
    matchMedia('(prefers-reduced-motion: reduce)').matches
  );
}

/** On macOS a Control-click opens the menu, though it is reported as the main button. */
export function isPlainClick({ button, ctrlKey }: MouseEvent): boolean {
  return button === 0 && !ctrlKey;
}
