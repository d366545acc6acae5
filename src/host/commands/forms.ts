// Convert Grid To, and the picker of text forms that it shares with Copy Frame As.
import { window } from 'vscode';
import { convertGrid } from '../../format/edit';
import type { Form } from '../../format/write';
import type { OpenGrid } from '../document/open-grid';

const FORMS: { label: string; description: string; form: Form }[] = [
  { label: 'Plain rows', description: '2 -1 0', form: 'rows' },
  { label: 'Ruled table', description: '| 2 | -1 | 0 |', form: 'table' },
  { label: 'Python list', description: '[[2, -1, 0], …]', form: 'python' },
  { label: 'CSV', description: '2,-1,0', form: 'csv' },
  { label: 'TSV', description: 'Tabs, for a spreadsheet', form: 'tsv' },
];

export async function pickForm(title: string): Promise<Form | undefined> {
  return (await window.showQuickPick(FORMS, { title }))?.form;
}

export async function convertDocument(grid: OpenGrid): Promise<void> {
  const form = await pickForm('Convert Grid To');
  if (form) await grid.edits.edit(() => convertGrid(grid.syntax, form));
}
