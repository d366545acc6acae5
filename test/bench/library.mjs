// A user's whole program: from a file to the last frame of its run.
import { readFileSync } from 'node:fs';
import library from '../../dist/index.js';

const { grid } = library.parseGrid(readFileSync(process.argv[2], 'utf8'));
const { steps, frame } = library.simulate(grid);
frame(steps);
