// One student's feedback, as a page that can be sent to them.
import { basename } from 'node:path';
import { html, raw } from 'hono/html';
import {
  describeFailure,
  explainStatuses,
  type FailedCheck,
  isJudged,
  orderFailures,
  type Paragraph,
  printable,
  showStatus,
  summarise,
  type Verdict,
} from '../check';
import { type Cell, cellName, flatten, type Grid } from '../engine/grid';
import { listed } from '../engine/humanize';
import { gridSvg } from '../look/svg';
import { type Markup, page } from './page';

const SIGNS = { pass: '✓', fail: '✗', 'not judged': '?', 'not required': '–' };
const KEY =
  'Cells are (row, column), counted from 0. Squares are positive and circles negative. A solid cell with a flag overflows, and a dashed outline marks a wrong one.';

/** The page has no link, and no path above the student's own files, so it reveals no one else. */
export function studentPage(name: string, result: Verdict): Promise<string> {
  const { verdict, otherRule, notes } = result;
  const failures = orderFailures(result);
  const hasGrids = failures.some(({ id }) => id !== 'recursion');
  const parts = [
    html`<p>
      <strong class="${verdict}">${verdict}</strong> ${printable(basename(result.file))}:
      ${printable(summarise(result).join(' '))}
    </p>`,
    otherRule ? html`<p>${otherRule.message}</p>` : '',
    isJudged(result) ? checklist(result) : '',
    failures.map(failureSection),
    hasGrids ? html`<p class="aside">${KEY}</p>` : '',
    notes.length > 0 ? notesSection(notes) : '',
  ];
  return page(printable(name), html`${parts}`);
}

function checklist(result: Verdict): Markup {
  const rows = result.checks.map((check) => {
    const status = showStatus(check, result.stop);
    const style = status === 'pass' || status === 'fail' ? status : 'unknown';
    return html`<tr>
      <td class="${style}">${SIGNS[status]} ${status}</td>
      <td><code>${check.id}</code></td>
      <td>${check.title}</td>
    </tr>`;
  });
  const key = explainStatuses(result).map(({ text }) => html`<p class="aside">${text}</p>`);
  return html`<table>
      ${rows}
    </table>
    ${key}`;
}

function notesSection(notes: string[]): Markup {
  return html`<h2>Notes</h2>
    <ul>
      ${notes.map((note) => html`<li>${printable(note)}</li>`)}
    </ul>`;
}

function failureSection(failure: FailedCheck): Markup {
  const [first, ...others] = describeFailure(failure).map(paragraph);
  return html`<section>
    <h2><span class="fail">✗ ${failure.id}</span>: ${failure.title}</h2>
    ${first}
    <div class="grids">${drawFigures(failure)}</div>
    ${others}
  </section>`;
}

function paragraph({ label, text }: Paragraph): Markup {
  const parts = printable(text).split('`');
  const marked = parts.map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
  return html`<p><strong>${label}:</strong> ${marked}</p>`;
}

function drawFigures({ id, grid, step, frames, rightFrames, misListed }: FailedCheck): Markup[] {
  if (id === 'recursion') return [];
  if (step === 0) {
    const outlined = misListed.length > 0 ? `. Outlined: ${listed(misListed.map(cellName))}` : '';
    return [figure(`The grid${outlined}`, grid, misListed)];
  }
  if (id === 'count' || id === 'grid') {
    return [figure('Start', grid), figure(`Your last grid, step ${step}`, frames.at(step - 1))];
  }
  const [right, own] = [rightFrames.at(step - 1), frames.at(step - 1)];
  const figures = [figure('Start', grid)];
  const previous = step > 1 ? frames.at(step - 2) : undefined;
  if (previous) figures.push(figure(`Yours, step ${step - 1}`, previous));
  const differing = own && right ? findWrongCells(own, right) : [];
  figures.push(figure(`Right, step ${step}`, right), figure(`Yours, step ${step}`, own, differing));
  return figures;
}

/** The student's grid may have another shape. A cell that the right grid lacks is wrong too. */
function findWrongCells(own: Grid, right: Grid): Cell[] {
  const wrong: Cell[] = [];
  for (const [row, values] of own.entries()) {
    for (const [column, value] of values.entries()) {
      if (right.at(row)?.at(column) !== value) wrong.push([row, column]);
    }
  }
  return wrong;
}

function figure(caption: string, grid: Grid | null | undefined, differing: Cell[] = []): Markup {
  const picture = isDrawable(grid)
    ? raw(gridSvg(flatten(grid), `${caption}: ${JSON.stringify(grid)}`, { differing }))
    : html`<p>${grid === undefined ? 'No grid' : 'Not a grid of whole numbers'}</p>`;
  return html`<figure>
    <figcaption>${caption}</figcaption>
    ${picture}
  </figure>`;
}

function isDrawable(grid: Grid | null | undefined): grid is Grid {
  const columns = grid?.at(0)?.length;
  return (
    !!columns && grid.every((row) => row.length === columns && row.every(Number.isSafeInteger))
  );
}
