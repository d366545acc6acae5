// What the name of a file or a folder says about it. Case never matters, as on Windows and macOS.
import { parseDownloadName } from './learning-systems';

export const COURSE_FILE = 'a1_partd.py';
export const NOTEBOOK = /\.ipynb$/i;
export const ARCHIVE = /\.(zip|rar|7z|tar|tgz|gz|bz2|xz)$/i;
export const DOCUMENT = /\.(pdf|docx?|odt|rtf|pages|png|jpe?g|heic|html?|pyc)$/i;

const MADE_BY_TOOLS =
  /^(\._.*|~\$.*|__pycache__|__MACOSX|node_modules|site-packages|venv|Thumbs\.db|desktop\.ini)$/is;
const SET_ASIDE = [
  /^(old|older|backups?|bak|copy|drafts?|starter|template|archive)([ _-]?(\d+|code|files|versions?))?$/i,
  /^copy[ _]of/i,
  /[_-](old|backup|bak)$/i,
  /[ _-]copy( \d+| \(\d+\))?$/i,
];
const PART_OF_A_PROJECT =
  /^(src|source|code|lib|app|repo|project|a1|assignment[ _-]?1|tests?|docs?|data|assets|images?|img|screenshots?|examples?|scripts|build|dist|out|v\d\d?)$/i;
const COURSE_MATERIAL = [
  /^(test_[a-z].*|a1_part[a-c]|__init__)\.py$/i,
  /^(readme(\.\w+)?|licen[cs]e(\.\w+)?|requirements\.txt|index\.html)$/i,
  /\.(csv|xlsx?|json|ya?ml|toml|grid)$/i,
];

const BEFORE_COURSE_NAME = /^(.*?)(?:test_)?a1_part[a-d]/i;
const NUMBERED_PREFIX = /^.+?_\d{2,}_/;

export function isMadeByTools(name: string): boolean {
  // Moodle writes a missing first name as a full stop, which makes the entry look hidden.
  const isHidden = /^\.(?! )/.test(name) && !parseDownloadName(name);
  return isHidden || MADE_BY_TOOLS.test(name);
}

export function isPython(name: string): boolean {
  return /\.py$/i.test(name);
}

export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

export function isCourseFile(name: string): boolean {
  return name.toLowerCase() === COURSE_FILE;
}

/** True of `a1_partd.py`, `ann_a1_partd (1).py` and `a1_partd.pdf`, but not of `test_a1_partd.py`. */
export function hasCourseName(name: string): boolean {
  return /(?<!(^|[ _-])test_)a1_partd/i.test(name);
}

/** A folder or zip such as `old`, `backup2.zip` or `a1 - Copy`. */
export function isSetAside(name: string): boolean {
  return SET_ASIDE.some((pattern) => pattern.test(withoutExtension(name)));
}

/** A folder such as `src` or `docs`. */
export function isPartOfAProject(name: string): boolean {
  return PART_OF_A_PROJECT.test(name) || isSetAside(name);
}

/** A file that a course or a teacher keeps beside the submissions, such as `marks.csv`. */
export function isCourseMaterial(name: string): boolean {
  return COURSE_MATERIAL.some((pattern) => pattern.test(name));
}

/**
 * What was put in front of a loose file's own name: `ann_` in `ann_a1_partd.py`, `Bo_102_` in
 * `Bo_102_helpers.py`, and nothing in `helpers.py`. It may be a course's code, not a student's name.
 */
export function findPrefix(name: string): string {
  return BEFORE_COURSE_NAME.exec(name)?.[1] ?? NUMBERED_PREFIX.exec(name)?.[0] ?? '';
}

/** The student's name in a loose file's: `ann` in `ann.py`, `ann_a1_partd.py` or `a1_partd-ann.zip`. */
export function readStudentName(name: string): string {
  const stem = withoutExtension(name);
  const rest = stem.replace(/^a1_partd[ _-]*|[ _-]*a1_partd/i, '');
  return /\p{L}|\d{3}/u.test(rest) ? rest : stem;
}

function withoutExtension(name: string): string {
  return name.replace(/(?<=.)(\.py|\.tar)?\.(py|txt|ipynb|zip|rar|7z|gz|pdf|docx?)$/i, '');
}
