import assert from 'node:assert/strict';
import { complete } from '../../../src/engine/job';
import { readGrid } from '../../../src/format/read';
import { TextReader } from '../../../src/host/document/text-reader';

const long = (value) => `${`${value} `.repeat(300)}\n`.repeat(300);

describe('the reader of a document', () => {
  let text, fetches, document, reader;
  const write = (fresh) => ((text = fresh), document.version++);
  beforeEach(() => {
    [text, fetches] = [long(1), 0];
    document = { version: 1, getText: () => (fetches++, text) };
    reader = new TextReader(document);
  });

  it('reads a version once for all who ask', () => {
    const first = reader.read();
    assert.ok(!first.next().done && !reader.isDone);
    const { reading } = complete(reader.read());
    assert.equal(first.next().value.reading, reading);
    assert.deepEqual([fetches, reader.isDone], [1, true]);
  });

  it('turns to a text that comes while it reads', () => {
    const job = reader.read();
    job.next();
    write(long(2));
    const { values } = complete(job).reading.grid;
    assert.ok(values.every((value) => value === 2));
  });

  it('takes the reading that an edit foresaw, if the text came out so', () => {
    const expected = readGrid(long(2));
    for (const value of [2, 3]) {
      reader.expected = expected;
      write(long(value));
      const { reading } = complete(reader.read());
      assert.deepEqual([reading === expected, reading.grid.values[0]], [value === 2, value]);
    }
  });

  it('starts afresh after a fault of its own', () => {
    write(null);
    for (let round = 0; round < 2; round++) assert.throws(() => reader.read().next(), TypeError);
  });
});
