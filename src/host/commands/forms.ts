import { window } from 'vscode';
import { convertEdits } from '../../format/edit';
import type { Form } from '../../format/write';
import type { OpenGrid } from '../open-grid';

const FORMS: { label: string; description: string; form: Form }[] = [
  { label: 'Plain rows', description: '2 -1 0', form: 'rows' },
  { label: 'Ruled table', description: '| 2 | -1 | 0 |', form: 'table' },
  { label: 'Python list', description: '[[2, -1, 0], …]', form: 'python' },
  { label: 'CSV', description: '2,-1,0', form: 'csv' },
];

export async function pickForm(title: string): Promise<Form | undefined> {
  return (await window.showQuickPick(FORMS, { title }))?.form;
}

export async function convertGrid(grid: OpenGrid): Promise<void> {
  const form = await pickForm('Convert Grid To');
  if (form) await grid.edit(({ source }) => convertEdits(source, form));
}
