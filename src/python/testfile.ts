import { HARNESS_MODULES } from './harness';
import checks from './testfile/checks.py';
import comparisons from './testfile/comparisons.py';
import examination from './testfile/examination.py';

/** The modules that a written test file carries inside it. */
export const TEST_FILE_MODULES = {
  'testfile.checks': checks,
  'testfile.examination': examination,
  'testfile.comparisons': comparisons,
  ...HARNESS_MODULES,
};
