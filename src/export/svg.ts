import { Diagram, roughWidth } from '../look/diagram';
import { textFigure } from '../look/figure';
import { key, KEY_HEIGHT } from '../look/key';
import { PAPER } from '../look/palette';
import { diagramMarkup, markup, svgStart } from '../look/svg';
import { contestedAt, type Exporter, framesOf, stepTitle } from './clip';

const GAP = 16;
const LINE = 24;
const FONT = { size: 15, fill: PAPER.foreground };
/** The strip wraps before it gets wider than this. */
const WIDEST = 1600;

export const svg: Exporter = {
  limits: (size) => ({ frames: 200, cells: new Diagram(size).hasShapes ? 200_000 : 2_000_000 }),

  *write(clip) {
    const { run, from, to } = clip;
    const { summary } = run;
    const diagram = new Diagram(run.start);
    const frames = to - from + 1;
    const pitchX = Math.max(diagram.width, textWidth(stepTitle(to))) + GAP;
    const pitchY = LINE + diagram.height + GAP;
    const across = Math.max(1, Math.min(frames, Math.floor(WIDEST / pitchX)));
    const foot = GAP + Math.ceil(frames / across) * pitchY;
    const legend = key(GAP, foot + LINE + 4, diagram, run.outcome);
    const width = GAP + Math.max(across * pitchX, textWidth(summary) + GAP, legend.width + GAP);

    yield svgStart(width, foot + LINE + 4 + KEY_HEIGHT + GAP, summary);
    for (const [step, grid] of framesOf(clip)) {
      const x = GAP + ((step - from) % across) * pitchX;
      const y = GAP + Math.floor((step - from) / across) * pitchY;
      yield markup([textFigure(stepTitle(step), [x, y + LINE / 2], FONT)]);
      yield `\n<g transform="translate(${x} ${y + LINE})">\n`;
      yield* diagramMarkup(diagram, grid, { contested: contestedAt(run, step, grid) });
      yield '</g>\n';
    }
    yield `${markup([textFigure(summary, [GAP, foot + LINE / 2], FONT), ...legend.figures])}\n</svg>\n`;
  },
};

const textWidth = (text: string) => Math.ceil(roughWidth(text) * FONT.size);
