import type { Cell, FlatGrid } from '../engine/grid';
import { Diagram } from './diagram';
import { type Figure, filledRectangle, type Stroke } from './figure';
import { contestMarks, differenceMarks } from './marks';
import { type Mosaic, buildMosaic } from './mosaic';
import { PAPER } from './palette';
import { EMPTY_SHADE, shadeColours } from './shades';

export interface Outlined {
  /** These get a dashed outline, as wrong cells do on the board. */
  differing?: readonly Cell[];
  /** These get a solid outline, and arrows from the neighbours that claim them. */
  contested?: readonly Cell[];
}

/**
 * One grid with its row and column numbers, as an `<svg>` element. It has no ids and needs no
 * styles, so a page can hold any number of them. `title` is plain text, for screen readers.
 */
export function gridSvg(grid: FlatGrid, title: string, outlined: Outlined = {}): string {
  const diagram = new Diagram(grid);
  const parts = [...diagramMarkup(diagram, grid, outlined)];
  return `${svgStart(diagram.width, diagram.height, title)}${parts.join('')}</svg>`;
}

/** The opening tag, the title and the background. */
export function svgStart(width: number, height: number, title: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="Arial, Helvetica, sans-serif">
<title>${escapeText(title)}</title>
${markup([filledRectangle([0, 0, width, height], PAPER.background)])}
`;
}

export function* diagramMarkup(
  diagram: Diagram,
  grid: FlatGrid,
  { differing = [], contested = [] }: Outlined,
): Generator<string> {
  const { projection } = diagram;
  yield `${markup(diagram.headers)}\n`;
  yield* diagram.hasShapes
    ? cellsMarkup(diagram, grid)
    : mosaicMarkup(diagram, buildMosaic(grid, projection));
  yield markup([
    ...differenceMarks(projection, differing, PAPER),
    ...contestMarks(projection, grid, contested, PAPER),
  ]);
}

function* cellsMarkup(diagram: Diagram, grid: FlatGrid): Generator<string> {
  const { projection } = diagram;
  const cellMarkup = diagram.cacheCellDrawings(markup);
  for (let row = 0; row < grid.rows; row++) {
    let line = '';
    for (let column = 0; column < grid.columns; column++) {
      line += `<g transform="translate(${projection.x(column)} ${projection.y(row)})">${cellMarkup(grid, row, column)}</g>`;
    }
    yield `${line}\n`;
  }
}

/** Each row is one path for each shade, with a stroke for each run of like blocks. */
function* mosaicMarkup(
  { box, tile }: Diagram,
  { width, height, shades }: Mosaic,
): Generator<string> {
  const colours = shadeColours(PAPER);
  yield markup([filledRectangle(box, colours[EMPTY_SHADE])]);
  yield `<g transform="translate(${box[0]} ${box[1]}) scale(${tile.width} ${tile.height}) translate(0 .5)" shape-rendering="crispEdges">\n`;
  for (let y = 0; y < height; y++) {
    const paths = new Map<number, string>();
    for (let start = 0, end = 1; start < width; start = end++) {
      const shade = shades[y * width + start];
      while (end < width && shades[y * width + end] === shade) end++;
      if (shade === EMPTY_SHADE) continue;
      paths.set(shade, `${paths.get(shade) ?? ''}M${start} ${y}h${end - start}`);
    }
    yield Array.from(paths, ([shade, d]) => `<path stroke="${colours[shade]}" d="${d}"/>\n`).join(
      '',
    );
  }
  yield '</g>\n';
}

export function markup(figures: Figure[]): string {
  return figures.map(figureMarkup).join('');
}

function figureMarkup(figure: Figure): string {
  switch (figure.kind) {
    case 'rectangle': {
      const { box, radius, fill = 'none', stroke } = figure;
      const [x, y, width, height] = box;
      const paint = stroke ? { fill, ...strokeAttributes(stroke) } : { fill };
      return 2 * radius === width && width === height
        ? `<circle${attributes({ cx: x + radius, cy: y + radius, r: radius, ...paint })}/>`
        : `<rect${attributes({ x, y, width, height, rx: radius, ...paint })}/>`;
    }
    case 'triangle': {
      const points = figure.points.flat().map(roundToTenth).join(' ');
      const halo = { ...strokeAttributes(figure.halo), 'paint-order': 'stroke' };
      return `<polygon${attributes({ points, fill: figure.fill, ...halo })}/>`;
    }
    case 'text': {
      const { text, at, anchor, size, weight, fill } = figure;
      const font = { 'font-size': size, 'font-weight': weight, 'text-anchor': anchor };
      return `<text${attributes({ x: at[0], y: at[1], ...font, fill })}>${escapeText(text)}</text>`;
    }
  }
}

function strokeAttributes({ colour, width, dashes }: Stroke) {
  return { stroke: colour, 'stroke-width': width, 'stroke-dasharray': dashes?.join(' ') };
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) =>
      value ? ` ${name}="${typeof value === 'number' ? roundToTenth(value) : value}"` : '',
    )
    .join('');
}

const roundToTenth = (length: number): number => Math.round(length * 10) / 10;
const escapeText = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
