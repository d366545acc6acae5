// The outlines and arrows that are drawn over cells.
import { areaOf } from '../engine/area';
import { findContestingNeighbours } from '../engine/explain';
import type { Area, Cell, FlatGrid } from '../engine/grid';
import { LEGIBLE_SIDE } from './cell';
import { type Figure, inset, type Point, type Rectangle, type Stroke } from './figure';
import type { Projection } from './projection';
import type { Palette } from './palette';

/** The smallest outline, in CSS pixels, that can be found on a huge board. */
const SMALLEST_OUTLINE = 8;

/** A line round an area of cells. The stroke's width and dashes are in CSS pixels. */
export function outline(projection: Projection, area: Area, stroke: Stroke): Rectangle {
  const { ratio } = projection;
  const box = projection.box(area);
  const width = Math.max(1, Math.round(stroke.width * ratio));
  // The line lies within the cells, unless it would hide them.
  const lacking = Math.max(SMALLEST_OUTLINE * ratio, 4 * width) - Math.max(box[2], box[3]);
  return {
    kind: 'rectangle',
    box: inset(box, width / 2 - Math.max(0, Math.ceil(lacking / 2))),
    radius: projection.side * 0.12,
    stroke: { ...stroke, width, dashes: stroke.dashes?.map((length) => length * ratio) },
  };
}

/** An arrowhead on the border between two neighbours. */
export function arrow(
  projection: Projection,
  from: Cell,
  to: Cell,
  fill: string,
  palette: Palette,
): Figure {
  const size = projection.side * 0.13;
  const [x, y] = projection.centre([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
  const [dx, dy] = [(to[1] - from[1]) * size, (to[0] - from[0]) * size];
  const point = (ahead: number, aside: number): Point => [
    x + ahead * dx - aside * dy,
    y + ahead * dy + aside * dx,
  ];
  return {
    kind: 'triangle',
    points: [point(1, 0), point(-0.7, 1), point(-0.7, -1)],
    fill,
    halo: { colour: palette.background, width: size / 2 },
  };
}

/** Cells that differ from those of another grid. */
export function differenceMarks(
  projection: Projection,
  cells: readonly Cell[],
  palette: Palette,
): Figure[] {
  const stroke = { colour: palette.error, width: 3, dashes: [5, 3] };
  return pickCellsToOutline(projection, cells).map((cell) =>
    outline(projection, areaOf(cell), stroke),
  );
}

/** Cells that both signs claim, with arrows from the neighbours that claim them. */
export function contestMarks(
  projection: Projection,
  grid: FlatGrid,
  cells: readonly Cell[],
  palette: Palette,
): Figure[] {
  const legible = projection.side >= LEGIBLE_SIDE * projection.ratio;
  return pickCellsToOutline(projection, cells).flatMap((cell) => {
    const claimants = legible ? (findContestingNeighbours(grid, cell) ?? []) : [];
    return [
      outline(projection, areaOf(cell), { colour: palette.error, width: 3 }),
      ...claimants.map((rival) => arrow(projection, rival, cell, palette.error, palette)),
    ];
  });
}

/** The cells that are in view, and only one of any that are too close to be outlined apart. */
function pickCellsToOutline({ visible, side, ratio }: Projection, cells: readonly Cell[]): Cell[] {
  const span = Math.ceil((SMALLEST_OUTLINE * ratio) / side);
  const across = Math.ceil(visible.columns / span);
  const taken = new Uint8Array(across * Math.ceil(visible.rows / span));
  return cells.filter((cell) => {
    const row = cell[0] - visible.row;
    const column = cell[1] - visible.column;
    if (row < 0 || row >= visible.rows || column < 0 || column >= visible.columns) return false;
    const place = Math.floor(row / span) * across + Math.floor(column / span);
    if (taken[place]) return false;
    taken[place] = 1;
    return true;
  });
}
