import axe from 'axe-core';

/** What axe finds wrong with a board's page. */
export async function violations(board) {
  const body = board.frame.locator('body');
  await body.evaluate((_, source) => void (0, eval)(source), axe.source);
  const { violations: found } = await body.evaluate(() => globalThis.axe.run());
  return found.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
}
