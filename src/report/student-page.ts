import { basename } from 'node:path';
import { html, raw } from 'hono/html';
import { type FailedCheck, failuresInOrder, type Place, printable, type Verdict } from '../check';
import { type Cell, cellName, flatten, type Grid } from '../engine/grid';
import { listed } from '../engine/words';
import { gridSvg } from '../look/svg';
import { type Markup, page } from './page';
import { checksPassed } from './totals';

const STATUSES = { pass: '✓ pass', fail: '✗ fail', unknown: '? not judged' };
const KEY =
  'Cells are (row, column), counted from 0. Squares are positive and circles negative. A solid cell with a flag overflows, and a dashed outline marks a wrong one.';

/** One student's feedback. It has no link, and no path above their own files. */
export function studentPage(name: string, result: Verdict): Promise<string> {
  const { verdict, checks, stop, message, otherRule, notes } = result;
  const isJudged = checks.some(({ status }) => status !== 'unknown');
  const failures = failuresInOrder(result);
  const row = ({ id, title, status }: Verdict['checks'][number]) =>
    html`<tr>
      <td class="${status}">${STATUSES[status]}</td>
      <td><code>${id}</code></td>
      <td>${title}</td>
    </tr>`;
  return page(
    printable(name),
    html`<p>
        <strong class="${verdict}">${verdict}</strong>: ${printable(basename(result.file))} passes
        ${checksPassed(result)} of ${checks.length} checks, under the stop rule ${stop}.
      </p>
      ${verdict !== 'fail' && html`<p>${printable(message)}</p>`}
      ${otherRule && html`<p>${otherRule.message}</p>`}
      ${
        isJudged &&
        html`<table>
          ${checks.map(row)}
        </table>`
      }
      ${
        isJudged &&
        checks.some(({ status }) => status === 'unknown') &&
        html`<p class="aside">A check is not judged when another fault hides it.</p>`
      }
      ${failures.map(failureSection)}
      ${failures.some(({ id }) => id !== 'recursion') && html`<p class="aside">${KEY}</p>`}
      ${
        notes.length > 0 &&
        html`<h2>Notes</h2>
          <ul>
            ${notes.map((note) => html`<li>${printable(note)}</li>`)}
          </ul>`
      }`,
  );
}

function failureSection(failure: FailedCheck): Markup {
  const { id, title, message, explanation, source, evidence } = failure;
  return html`<section>
    <h2><span class="fail">✗ ${id}</span>: ${title}</h2>
    <p>${printable(message)}</p>
    <div class="grids">${figuresOf(failure)}</div>
    ${explanation && html`<p><strong>Cause:</strong> ${explanation}</p>`}
    <pre><small>${placeName(failure)}</small>${'\n'}${printable(source)}</pre>
    <p>${printable(evidence)}</p>
  </section>`;
}

function placeName({ file, line }: Place): string {
  return `${printable(basename(file))}, line ${line}`;
}

function figuresOf({ id, grid, step, frames, rightFrames, misListed }: FailedCheck): Markup[] {
  if (id === 'recursion') return [];
  if (step === 0) {
    const outlined = misListed.length > 0 ? `. Outlined: ${listed(misListed.map(cellName))}` : '';
    return [figure(`The grid${outlined}`, grid, misListed)];
  }
  if (id === 'count' || id === 'grid') {
    return [figure('Start', grid), figure(`Your last grid, step ${step}`, frames.at(step - 1))];
  }
  const [right, own] = [rightFrames.at(step - 1), frames.at(step - 1)];
  const differing = (own ?? []).flatMap((values, row) =>
    values.flatMap((value, column): Cell[] =>
      right && right.at(row)?.at(column) !== value ? [[row, column]] : [],
    ),
  );
  return [
    figure('Start', grid),
    ...(step > 1 && frames[step - 2] ? [figure(`Yours, step ${step - 1}`, frames[step - 2])] : []),
    figure(`Right, step ${step}`, right),
    figure(`Yours, step ${step}`, own, differing),
  ];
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
