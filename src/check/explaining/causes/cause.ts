import type { Mistake } from '../../verdict';

export interface Cause extends Mistake {
  /** The statement to look at, where following the wrong cells would lead astray. */
  showsAt?: 'enqueue' | 'recursive call';
}

/** A row in the table of known mistakes. */
export interface KnownMistake<Model> extends Cause {
  /** The ways in which solutions make it. It is named if one predicts every answer. */
  models: Model[];
}
