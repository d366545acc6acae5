// A user's whole program: from a file to the last frame of its run.
const { readFileSync } = require('node:fs');
const { parseGrid, simulate } = require('../../dist/index.js');

const { grid } = parseGrid(readFileSync(process.argv[2], 'utf8'));
const { steps, frame } = simulate(grid);
frame(steps);
