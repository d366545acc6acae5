import { cpus } from 'node:os';
import { checker, marking } from './checker';
import { editor } from './editor';
import { runs, stepping } from './engine';
import { exporting, extremes, interfaces } from './interfaces';

const PARTS = { stepping, runs, interfaces, exporting, extremes, checker, marking, editor };

async function main(names: string[]) {
  console.log(`${cpus().length} cores of ${cpus()[0].model.trim()}, Node ${process.version}`);
  for (const name of names) {
    if (!(name in PARTS))
      throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}, not ${name}`);
    await PARTS[name]();
  }
}

// The browser and the server that the editor part starts end with this process.
void main(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)).then(() =>
  process.exit(),
);
