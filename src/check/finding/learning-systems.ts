// How learning systems name the entries of a class's download. To add one, add it to `SYSTEMS`.
import { groupBy } from './group-by';

/** What the name of one entry in a download says. */
export interface DownloadName {
  student: string;
  /** The same for all of one student's entries. */
  id: string;
  /** The name that the student gave the file. A folder, a receipt or a link has none. */
  file?: string;
  /** When the attempt was made, where each attempt replaces all of the one before. */
  time?: number;
  /** A number that rises with each upload, where a file replaces only one of the same name. */
  upload?: number;
}

/** The named groups of a match. Those that are optional in the pattern may be missing. */
type Groups = Record<'student' | 'id', string> & Partial<Record<string, string>>;

interface LearningSystem {
  pattern: RegExp;
  read: (groups: Groups) => DownloadName;
  /** Corrects what single names say, given all the names in one folder that fit the pattern. */
  refine?: (names: Map<string, DownloadName>) => Map<string, DownloadName>;
}

/** The first that fits a name counts, so the loosest pattern comes last. */
const SYSTEMS: Record<string, LearningSystem> = {
  // Assignment 1_ann_attempt_2027-02-12-21-00-03_a1_partd.py, with a receipt that ends -03.txt
  blackboard: {
    pattern: /^(?<student>[^_]*_.+?)_attempt_(?<date>\d{4}(-\d\d){5})(_(?<file>.+)|\.txt)$/,
    read: ({ student, date = '', file }) => ({
      student,
      id: student,
      file,
      time: Number(date.replaceAll('-', '')),
    }),
    refine: removeTitle,
  },
  // Ann Lee_4101_assignsubmission_file, as a folder or followed by _a1_partd.py
  moodle: {
    pattern: /^(?<student>.+?)_(?<id>\d+)_assignsubmission_[a-z]+(_(?<file>.+)?|\.\w+)?$/,
    read: ({ student, id, file }) => ({ student, id, file }),
  },
  // 41011-52001 - Ann Lee - Feb 5, 2027 1159 PM, as a folder or followed by " - a1_partd.py"
  brightspace: {
    pattern:
      /^(?<id>\d+)-\d+ - (?<student>.+?) - (?<date>[^-]+\d{4}) (?<hour>\d\d?)[:_]?(?<minute>\d\d)\s?(?<half>[AP]M)?( - (?<file>.+))?$/,
    read: ({ student, id, file, date, hour, minute, half = '' }) => ({
      student,
      id,
      file,
      time: Date.parse([date, [hour, minute].join(':'), half, 'UTC'].join(' ')) || 0,
    }),
  },
  // anon_x7Kp2_90001_a1_partd.py
  anonymousCanvas: {
    pattern:
      /^(LATE_)?(?<student>anon)_(LATE_)?(?<id>[A-Za-z\d]+)_((?<upload>\d+)_(?<file>.+)|(link|text)\.html)$/,
    read: (groups) => ({ ...readCanvasName(groups), student: `anon_${groups.id}` }),
    refine: refineCanvasNames,
  },
  // leeann_4101_90001_a1_partd.py, leeann_LATE_4101_90001_a1_partd-2.py or leeann_4101_link.html.
  // Canvas writes names in small letters, so DSA_456_101_a1_partd.py is not one of its own.
  canvas: {
    pattern:
      /^(?!\p{Lu}{2}|a1_partd)(?<student>[^_\s.]+(_\p{Ll}+)*)_(LATE_)?(?<id>[1-9]\d*)_((?<upload>[1-9]\d*)_(?<file>.+)|(link|text)\.html)$/u,
    read: readCanvasName,
    refine: refineCanvasNames,
  },
};

/** What one name says by itself, if a learning system made it. */
export function parseDownloadName(name: string): DownloadName | undefined {
  const system = findSystem(name);
  return system?.read(system.pattern.exec(name)?.groups as Groups);
}

/** What each name in one folder says, for those that a learning system made. */
export function parseDownloadNames(names: string[]): Map<string, DownloadName> {
  const bySystem = Object.values(SYSTEMS).flatMap((system) => {
    const own = new Map<string, DownloadName>();
    for (const name of names) {
      const parsed = findSystem(name) === system ? parseDownloadName(name) : undefined;
      if (parsed) own.set(name, parsed);
    }
    return [...(system.refine?.(own) ?? own)];
  });
  return new Map(bySystem);
}

function findSystem(name: string): LearningSystem | undefined {
  return Object.values(SYSTEMS).find(({ pattern }) => pattern.test(name));
}

function readCanvasName({ student, id, file, upload = '0' }: Groups): DownloadName {
  return { student, id, file, upload: Number(upload) };
}

/**
 * In Canvas no two files of one student share a number or a name, as a file that is handed in again
 * becomes `a1_partd-2.py`. So `dsa_456_101_a1_partd.py` and `dsa_456_102_a1_partd.py` only look like
 * its names, and are dropped here. The others lose their `-2`.
 */
function refineCanvasNames(names: Map<string, DownloadName>): Map<string, DownloadName> {
  const refined = new Map<string, DownloadName>();
  for (const own of groupBy(names, ([, { id }]) => id).values()) {
    const files = own.map(([, parsed]) => parsed).filter(({ file }) => file !== undefined);
    const isUnique = (key: 'file' | 'upload') =>
      new Set(files.map((parsed) => parsed[key])).size === files.length;
    if (!isUnique('file') || !isUnique('upload')) continue;
    for (const [name, parsed] of own) {
      refined.set(name, { ...parsed, file: parsed.file?.replace(/-\d+(?=\.[^.]+$)/, '') });
    }
  }
  return refined;
}

/**
 * Blackboard joins the assignment's title and the user's name with an underscore, and either may
 * have underscores of its own. The title is the part that the whole class has in common.
 */
function removeTitle(names: Map<string, DownloadName>): Map<string, DownloadName> {
  const titled = [...names.values()].map(({ student }) => student);
  let title = titled.at(0) ?? '';
  do title = title.replace(/[^_]*_?$/, '');
  while (title !== '' && !titled.every((text) => text.startsWith(title) && text !== title));
  return new Map(
    [...names].map(([name, parsed]) => {
      const user = parsed.student.slice(title.length);
      return [name, { ...parsed, student: user, id: user }];
    }),
  );
}
