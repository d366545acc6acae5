import type { Report, UnreadableContent } from '../../src/protocol';
import { whyNotEditable } from '../state/editing';
import type { State, Typing } from '../state/state';
import { paneScenes, type PaneScene } from './boards';
import { buildExplanation } from './explanation';
import { timelineScene, type TimelineScene } from './timeline';
import type { StackScene } from './stack';
import { traceScene } from './trace';

export interface NoticeScene {
  kind: 'notice';
  fault: UnreadableContent;
  readOnly: boolean;
}

/** A report with no grid to draw. */
export interface ReportScene {
  kind: 'report';
  report: Report;
}

export interface WorkbenchScene {
  kind: 'workbench';
  report?: Report;
  /** While the timeline steps through a solution's lines. */
  stack?: StackScene;
  /** The board, and beside it a solution's. In a trace, one for each variable that is a grid. */
  panes: PaneScene[];
  viewpoint: State['viewpoint'];
  typing?: Typing;
  /** What the board's context menu may offer. */
  menu: { editable: boolean; canStartHere: boolean };
  message: string;
  explanation: string;
  timeline?: TimelineScene;
}

/** Everything that the page shows, worked out from the state alone. */
export function buildScene(
  state: State,
  reducedMotion = false,
): NoticeScene | ReportScene | WorkbenchScene | undefined {
  const { content, readOnly, comparison, report, viewpoint, typing, message, frame } = state;
  if (report && !report.compares) return { kind: 'report', report };
  if (!content) return undefined;
  if (!('grid' in content)) return { kind: 'notice', fault: content, readOnly };
  const workbench: WorkbenchScene = {
    kind: 'workbench',
    report,
    panes: paneScenes(state, reducedMotion),
    viewpoint,
    typing,
    menu: { editable: !whyNotEditable(state), canStartHere: !readOnly && frame.step > 0 },
    message,
    explanation: buildExplanation(state),
    timeline: timelineScene(state, content.stop),
  };
  return comparison?.trace ? { ...workbench, ...traceScene(state, comparison.trace) } : workbench;
}
