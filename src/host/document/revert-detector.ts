/** What VS Code says of a document when its text, or whether it is dirty, has changed. */
export interface DocumentChange {
  version: number;
  isDirty: boolean;
  hasNewText: boolean;
  isUndoOrRedo: boolean;
}

/**
 * Tells when the user throws a document's changes away, by Revert File or Don't Save. VS Code has
 * no event for that. The sign is that a dirty document becomes clean, without a save or an undo.
 */
export class RevertDetector {
  private saves = 0;
  private undoneVersion: number | undefined;

  /** @param flushEvents Resolves once every event that VS Code has sent so far has arrived. */
  constructor(
    private wasDirty: boolean,
    private readonly flushEvents: () => PromiseLike<unknown>,
    private readonly onRevert: () => void,
  ) {}

  async noteChange({ version, isDirty, hasNewText, isUndoOrRedo }: DocumentChange): Promise<void> {
    const { wasDirty, saves } = this;
    this.wasDirty = isDirty;
    if (isUndoOrRedo) this.undoneVersion = version;
    if (isDirty || !wasDirty || version === this.undoneVersion) return;
    // A save leaves the text alone, and VS Code reports it just after the document becomes clean.
    if (!hasNewText) await this.flushEvents();
    if (this.saves === saves) this.onRevert();
  }

  noteSave(): void {
    this.saves++;
  }
}
