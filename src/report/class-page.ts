// The teacher's page: the most common mistakes, students against checks, and what to look at by hand.
import { html } from 'hono/html';
import {
  type CheckedSubmission,
  failedChecks,
  isRequired,
  printable,
  type Verdict,
} from '../check';
import { counted } from '../engine/humanize';
import { type Markup, page } from './page';
import { countPassedChecks, computeTotals } from './totals';

const SIGNS = { pass: '✓', fail: '✗', unknown: '?' };

interface ClassRow extends CheckedSubmission {
  /** The file name of the student's own page. */
  link: string;
}

type ClassTotals = ReturnType<typeof computeTotals>;

export function classPage(rows: ClassRow[]): Promise<string> {
  const verdicts = rows.map(({ teacherVerdict }) => teacherVerdict);
  const { tally, checks, mistakes } = computeTotals(verdicts);
  return page(
    'Class report',
    html`<p>${counted(rows.length, 'submission')}: ${tally} (stop rule: ${verdicts[0].stop}).</p>
      ${mistakesSection(mistakes)} ${marksSection(rows, checks)} ${byHandSection(rows)}`,
  );
}

function mistakesSection(mistakes: ClassTotals['mistakes']): Markup | undefined {
  if (mistakes.length === 0) return undefined;
  const lines = mistakes.map(
    ({ count, words, code }) =>
      html`<tr>
        <td>${count}</td>
        <td>${words} <small>${code}</small></td>
      </tr>`,
  );
  return html`<h2>Most common mistakes</h2>
    <table>
      <thead>
        <tr>
          <th>Students</th>
          <th>Mistake</th>
        </tr>
      </thead>
      ${lines}
    </table>`;
}

function marksSection(rows: ClassRow[], checks: ClassTotals['checks']): Markup {
  const { stop } = rows[0].teacherVerdict;
  const total = (status: keyof typeof SIGNS, label: string) =>
    html`<tr>
      <th scope="row" colspan="3">${SIGNS[status]} ${label}</th>
      ${checks.map((check) => html`<td>${isRequired(check.id, stop) ? check[status] : '–'}</td>`)}
    </tr>`;
  return html`<h2>Marks</h2>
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
        ${rows.map(marksRow)}
      </tbody>
      <tfoot>
        ${total('pass', 'Pass')}${total('fail', 'Fail')}${total('unknown', 'Not judged')}
      </tfoot>
    </table>`;
}

function marksRow({ student, studentId, link, teacherVerdict: result }: ClassRow): Markup {
  const name = html`<a href="${encodeURIComponent(link)}">${printable(student)}</a>`;
  const id = studentId === undefined || studentId === student ? '' : printable(studentId);
  const cells = result.checks.map(({ id, status }) =>
    isRequired(id, result.stop)
      ? html`<td class="${status}" aria-label="${status}">${SIGNS[status]}</td>`
      : html`<td class="unknown">not required</td>`,
  );
  return html`<tr>
    <th scope="row">${name} <small>${id}</small></th>
    <td class="${result.verdict}">${result.verdict}</td>
    <td>${countPassedChecks(result)}</td>
    ${cells}
  </tr>`;
}

/** A student has one line here, however many reasons there are for it. */
function byHandSection(rows: ClassRow[]): Markup | undefined {
  const sharedEntries = [...new Set(rows.flatMap(({ severalRows }) => severalRows))];
  const lines = rows.flatMap(({ student, studentVerdict, warnings, notes }) => {
    const reasons = [...reasonsInVerdict(studentVerdict), ...warnings];
    if (reasons.length === 0) return [];
    // The notes may point to the remedy, such as an earlier attempt that had the solution.
    return html`<tr>
      <th scope="row">${printable(student)}</th>
      <td>${printable([...reasons, ...notes].join(' '))}</td>
    </tr>`;
  });
  if (sharedEntries.length + lines.length === 0) return undefined;
  return html`<h2>To look at by hand</h2>
    ${sharedEntries.map((text) => html`<p>${printable(text)}</p>`)}
    <table>
      ${lines}
    </table>`;
}

/** An error, a crash or an endless loop can hide work that deserves marks. */
function reasonsInVerdict(result: Verdict): string[] {
  if (result.verdict === 'error') return [result.message];
  if (result.verdict === 'pass' || !result.crash) return [];
  const { file, line } = result.crash;
  const failure = failedChecks(result.checks).find(
    (check) => check.file === file && check.line === line,
  );
  const heading = `It crashes or does not finish, at line ${line} of ${file}.`;
  return failure ? [heading, failure.message] : [heading];
}
