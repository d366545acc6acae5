// What the name of a file or a folder says about it. Case never matters, as on Windows and macOS.

export const COURSE_FILE = 'a1_partd.py';

const MADE_BY_TOOLS =
  /^(\..*|~\$.*|__pycache__|__MACOSX|node_modules|site-packages|venv|Thumbs\.db|desktop\.ini)$/is;
const SET_ASIDE = /^(old|older|backups?|bak|copy|copy[ _]of|drafts?|starter|template|archive)$/i;
const PART_OF_A_PROJECT =
  /^(src|source|code|lib|app|tests?|docs?|data|assets|images?|img|screenshots?|examples?|scripts|build|dist|out|v\d\d?)$/i;

/** Learning systems put the student's name and number in front: `Name_123_a1_partd.py`. */
const NUMBERED = /^.+?_\d{2,}_/;
const DELIVERED = /^(.+?_\d{2,}_)(\d+_|assignsubmission_file_)?a1_partd.*\.py$/i;

export const NOTEBOOK = /\.ipynb$/i;
export const ARCHIVE = /\.(zip|rar|7z|tar|tgz|gz|bz2|xz)$/i;
const DOCUMENT = /\.(py\w?|pdf|docx?|odt|rtf|pages|png|jpe?g|heic)(\.|$)|part_?d/i;
/** What a course or a teacher keeps beside the submissions. */
const COURSE_MATERIAL =
  /^(test_[a-z].*\.py|a1_part[a-c]\.py|__init__\.py)$|\.(csv|xlsx?|json|grid)$/i;

export function isMadeByTools(name: string): boolean {
  return MADE_BY_TOOLS.test(name);
}

export function isPython(name: string): boolean {
  return /\.py$/i.test(name);
}

export function isCourseFile(name: string): boolean {
  return name.toLowerCase() === COURSE_FILE;
}

export function isSetAside(name: string): boolean {
  return SET_ASIDE.test(name);
}

/** A name that no student and no section has. */
export function isPartOfAProject(name: string): boolean {
  return PART_OF_A_PROJECT.test(name) || isSetAside(name);
}

/** The course's name for the file with someone's own in front, whatever comes after it. */
export function isSigned(name: string): boolean {
  const signature = /^(.+?)[ _-]*a1_partd/i.exec(name)?.[1];
  return signature !== undefined && !isPartOfAProject(signature);
}

/** How the names begin of all the files that were delivered with this one, if it is an a1_partd.py. */
export function deliveryOf(name: string): string | undefined {
  return DELIVERED.exec(name)?.[1];
}

export function couldBeHandedIn(name: string): boolean {
  const kinds = [NUMBERED, NOTEBOOK, ARCHIVE, DOCUMENT];
  return kinds.some((kind) => kind.test(name)) && !COURSE_MATERIAL.test(name);
}

export function numberedStart(name: string): string | undefined {
  return NUMBERED.exec(name)?.[0];
}
