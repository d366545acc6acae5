// The list of export formats. It imports no exporter, so a menu can show it without loading them. A
// format that is added here needs an `Exporter` in `exportRun`, and the compiler insists on that.

/** Each extension is without its dot. */
export const EXPORT_FORMATS = {
  text: { label: 'Ruled tables', extension: 'txt' },
  json: { label: 'JSON', extension: 'json' },
  svg: { label: 'SVG strip', extension: 'svg' },
  gif: { label: 'Animated GIF', extension: 'gif' },
  unittest: { label: 'Python unit test', extension: 'py' },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;
