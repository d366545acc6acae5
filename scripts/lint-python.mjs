import { lint } from './linter.mjs';

lint('ruff', '0.16', ['check', '--quiet']);
lint('ruff', '0.16', ['format', '--quiet', '--check', 'src', 'test']);
lint('mypy', '2.3', ['--strict', '--explicit-package-bases', 'src/python']);
