import type { FlatGrid } from '../engine/grid';
import { type Exporter, framesOf, stepTitle } from './clip';
import { INK, PAPER } from './colours';
import { cellSize, drawnOnce, hasShapes, type Look } from './look';

const GAP = 24;
const CAPTION = 26;
const FONT_SIZE = 15;
/** The strip wraps before it gets wider than this. */
const WIDEST = 1600;

export const svg: Exporter = {
  limits: (size) => ({ frames: 200, cells: hasShapes(cellSize(size)) ? 200_000 : 2_000_000 }),

  *write(clip) {
    const { rows, columns } = clip.run.start;
    const cell = cellSize(clip.run.start);
    const summary = clip.run.summary;
    const frames = clip.to - clip.from + 1;
    const pitchX = Math.max(columns * cell, textWidth(stepTitle(clip.to))) + GAP;
    const pitchY = CAPTION + rows * cell + GAP;
    const across = Math.max(1, Math.min(frames, Math.floor(WIDEST / pitchX)));
    const width = GAP + Math.max(across * pitchX, textWidth(summary) + GAP);
    const height = GAP + Math.ceil(frames / across) * pitchY + FONT_SIZE + GAP;

    yield `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="Arial, Helvetica, sans-serif" font-size="${FONT_SIZE}" fill="${INK}">
<title>${summary}</title>
<rect width="${width}" height="${height}" fill="${PAPER}"/>
`;
    const drawRows = hasShapes(cell) ? shapedRows(cell) : shadedRows(cell);
    for (const [step, grid] of framesOf(clip)) {
      const index = step - clip.from;
      const x = GAP + (index % across) * pitchX;
      const y = GAP + Math.floor(index / across) * pitchY + CAPTION;
      yield `<g transform="translate(${x} ${y})">\n<text y="-9">${stepTitle(step)}</text>\n`;
      yield* drawRows(grid);
      yield '</g>\n';
    }
    yield `<text x="${GAP}" y="${height - GAP}">${summary}</text>\n</svg>\n`;
  },
};

/** Generous, since the viewer chooses the font. */
const textWidth = (text: string) => Math.ceil(text.length * FONT_SIZE * 0.56);
const short = (length: number) => Number(length.toFixed(1));

function shapedRows(cell: number) {
  const elementsOf = drawnOnce(cell, elements);
  return function* (grid: FlatGrid) {
    for (let row = 0; row < grid.rows; row++) {
      let line = '';
      for (let column = 0; column < grid.columns; column++) {
        const centre = `${(column + 0.5) * cell} ${(row + 0.5) * cell}`;
        line += `<g transform="translate(${centre})">${elementsOf(grid, row, column)}</g>`;
      }
      yield `${line}\n`;
    }
  };
}

function elements({ marks, label }: Look): string {
  const shapes = marks.map(({ half, corner, colour }) => {
    const [near, side] = [short(-half), short(2 * half)];
    return corner === half
      ? `<circle r="${short(half)}" fill="${colour}"/>`
      : `<rect x="${near}" y="${near}" width="${side}" height="${side}" rx="${short(corner)}" fill="${colour}"/>`;
  });
  if (!label) return shapes.join('');
  const { text, size, colour } = label;
  return `${shapes.join('')}<text y="${short(size * 0.36)}" font-size="${short(size)}" text-anchor="middle" fill="${colour}">${text}</text>`;
}

/** Each row is one path for each colour, with a stroke for each run of like cells. */
function shadedRows(cell: number) {
  const colourOf = drawnOnce(cell, ({ marks }) => marks[0].colour);
  return function* (grid: FlatGrid) {
    yield `<g transform="scale(${cell}) translate(0 .5)" shape-rendering="crispEdges">\n`;
    for (let row = 0; row < grid.rows; row++) {
      const paths = new Map<string, string>();
      for (let start = 0, end = 1; start < grid.columns; start = end++) {
        const colour = colourOf(grid, row, start);
        while (end < grid.columns && colourOf(grid, row, end) === colour) end++;
        if (colour !== PAPER) {
          paths.set(colour, `${paths.get(colour) ?? ''}M${start} ${row}h${end - start}`);
        }
      }
      yield Array.from(paths, ([colour, path]) => `<path stroke="${colour}" d="${path}"/>\n`).join(
        '',
      );
    }
    yield '</g>\n';
  };
}
