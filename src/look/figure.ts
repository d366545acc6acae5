// The shapes that every picture is made of, independent of what they are drawn on.
export type Point = [x: number, y: number];
export type Box = [x: number, y: number, width: number, height: number];

/** A line centred on a figure's edge. */
export interface Stroke {
  colour: string;
  width: number;
  dashes?: number[];
}

/** A rounded rectangle. A square whose radius is half its side is a circle. */
export interface Rectangle {
  kind: 'rectangle';
  box: Box;
  radius: number;
  fill?: string;
  stroke?: Stroke;
}

export interface Triangle {
  kind: 'triangle';
  /** Clockwise. */
  points: [Point, Point, Point];
  fill: string;
  /** Painted under the fill, to part the triangle from what it lies on. */
  halo: Stroke;
}

export interface Text {
  kind: 'text';
  text: string;
  /** On the baseline. */
  at: Point;
  anchor: 'start' | 'middle' | 'end';
  size: number;
  weight: number;
  fill: string;
}

/** What a canvas, an SVG and a GIF each know how to draw, in pixels. Later ones lie on top. */
export type Figure = Rectangle | Triangle | Text;

/** Half the height of a digit, as a share of the font size. */
export const HALF_DIGIT = 0.36;

/** Text whose digits are centred vertically on a point. */
export function textFigure(
  text: string,
  [x, y]: Point,
  style: Pick<Text, 'size' | 'fill'> & Partial<Pick<Text, 'anchor' | 'weight'>>,
): Text {
  const at: Point = [x, Math.round(y + style.size * HALF_DIGIT)];
  return { kind: 'text', text, at, anchor: 'start', weight: 400, ...style };
}

export function filledRectangle(box: Box, fill: string): Rectangle {
  return { kind: 'rectangle', box, radius: 0, fill };
}

export function inset([x, y, width, height]: Box, by: number): Box {
  return [x + by, y + by, width - 2 * by, height - 2 * by];
}
