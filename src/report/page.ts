// The HTML document and the styles that the class's page and the students' pages share.
import { html, raw } from 'hono/html';
import { PAPER } from '../look/palette';

/** Text that is put into an `html` template is escaped, and other markup is kept. */
export type Markup = ReturnType<typeof html>;

/** Every page begins with this line, by which a later report may replace it. */
export const OPENING = '<!doctype html><!-- A report by overflow-grid -->';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const STYLE = `
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere;
  font: 15px/1.45 system-ui, sans-serif; color: ${PAPER.foreground}; background: ${PAPER.background} }
h1 { font-size: 1.6em; margin-bottom: 0.2em }
h2 { font-size: 1.2em; margin: 1.6em 0 0.4em; break-after: avoid }
a { color: ${PAPER.positive} }
table { border-collapse: collapse; overflow-wrap: normal }
th, td { padding: 0.25em 0.5em; border-bottom: 1px solid #d0d7de; text-align: left; vertical-align: top }
thead th { position: sticky; top: 0; background: ${PAPER.background} }
tbody th { font-weight: normal; overflow-wrap: anywhere; min-width: 9em }
tfoot { display: table-row-group }
tr, figure, section { break-inside: avoid }
.marks { width: 100% }
.marks td, .marks thead th + th { text-align: center; white-space: nowrap }
td small { white-space: nowrap }
.pass { color: #116329 }
.fail { color: ${PAPER.error}; font-weight: 600 }
.error { color: #7d4e00; font-weight: 600 }
.unknown, .aside, small, figcaption { color: ${PAPER.muted} }
.grids { display: flex; flex-wrap: wrap; gap: 0.5rem 1.5rem }
figure { margin: 0; max-width: 100% }
svg { max-width: 100%; height: auto; zoom: 0.75 }
p code { padding: 0.1em 0.3em; background: ${PAPER.empty}; white-space: pre-wrap }
@page { margin: 15mm }
@media print {
  body { margin: 0; padding: 0; font-size: 10pt }
  thead th { position: static }
  .marks { font-size: 8.5pt }
  a { color: inherit; text-decoration: none }
}`;

/** A page that needs no other file, and can run no script. */
export async function page(title: string, body: Markup): Promise<string> {
  // prettier-ignore
  const markup = await html`<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<main><h1>${title}</h1>${body}</main>
</html>`;
  // Prettier's indentation would be half of a large class's page.
  return `${OPENING}\n${markup.toString().replace(/\n +/g, '\n')}\n`;
}
