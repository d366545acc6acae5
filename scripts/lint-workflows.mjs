// Our own workflows, and the one that teachers copy from the manual.
import { readdirSync, readFileSync } from 'node:fs';
import { lint } from './linter.mjs';

const [FOLDER, PAGE] = ['.github/workflows', 'docs/teaching.md'];
const actionlint = (args, input) => lint('actionlint', '1.7', args, input);

actionlint(readdirSync(FOLDER).map((name) => `${FOLDER}/${name}`));
const [, workflow] = /^```yaml\n(.*?)^```/ms.exec(readFileSync(PAGE, 'utf8'));
actionlint(['-stdin-filename', PAGE, '-'], workflow);
