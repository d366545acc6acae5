import { html } from 'hono/html';
import { describePassedOver, type Marked, printable } from '../check';
import { counted } from '../engine/words';
import { page } from './page';
import { checksPassed, totalsOf } from './totals';

const SIGNS = { pass: '✓', fail: '✗', unknown: '?' };

export interface Row extends Marked {
  name: string;
  /** The file name of the student's own page. */
  link: string;
}

/** Students against checks, and the most common mistakes. */
export function classPage(rows: Row[]): Promise<string> {
  const { tally, checks, mistakes } = totalsOf(rows.map(({ result }) => result));
  const total = (status: keyof typeof SIGNS, label: string) =>
    html`<tr>
      <th scope="row" colspan="3">${SIGNS[status]} ${label}</th>
      ${checks.map((check) => html`<td>${check[status]}</td>`)}
    </tr>`;
  const remarks = rows.flatMap(({ name, result, passedOver }) =>
    [
      ...(result.verdict === 'error' ? [result.message] : []),
      ...(passedOver.length > 0 ? [describePassedOver(passedOver)] : []),
    ].map(
      (text) =>
        html`<tr>
          <th scope="row">${printable(name)}</th>
          <td>${printable(text)}</td>
        </tr>`,
    ),
  );
  return page(
    'Class report',
    html`<p>${counted(rows.length, 'submission')}: ${tally} (stop rule: ${rows[0].result.stop}).</p>
      ${
        mistakes.length > 0 &&
        html`<h2>Most common mistakes</h2>
          <table>
            <thead>
              <tr>
                <th>Students</th>
                <th>Mistake</th>
              </tr>
            </thead>
            ${mistakes.map(
              ({ count, words, code }) =>
                html`<tr>
                  <td>${count}</td>
                  <td>${words} <small>${code}</small></td>
                </tr>`,
            )}
          </table>`
      }
      <h2>Marks</h2>
      <table class="marks">
        <thead>
          <tr>
            <th>Student</th>
            <th>Verdict</th>
            <th>Passed</th>
            ${checks.map(({ id, title }) => html`<th title="${title}">${id}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(marksOf)}
        </tbody>
        <tfoot>
          ${total('pass', 'Pass')}${total('fail', 'Fail')}${total('unknown', 'Not judged')}
        </tfoot>
      </table>
      ${
        remarks.length > 0 &&
        html`<h2>To look at by hand</h2>
          <table>
            ${remarks}
          </table>`
      }`,
  );
}

function marksOf({ name, link, result }: Row) {
  const cells = result.checks.map(
    ({ status }) => html`<td class="${status}" aria-label="${status}">${SIGNS[status]}</td>`,
  );
  return html`<tr>
    <th scope="row"><a href="${encodeURIComponent(link)}">${printable(name)}</a></th>
    <td class="${result.verdict}">${result.verdict}</td>
    <td>${checksPassed(result)}</td>
    ${cells}
  </tr>`;
}
