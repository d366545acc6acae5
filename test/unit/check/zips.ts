import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import type { Files } from './support';

/** A name that ends in a slash is an empty folder. */
export function zipOf(files: Files, compress = true): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, contents] of Object.entries(files)) {
    if (name.endsWith('/')) zip.addEmptyDirectory(name);
    else zip.addBuffer(Buffer.from(contents), name, { compress });
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** Changes one bit of a text in a zip that is not compressed, so that its checksum is wrong. */
export function damage(zip: Buffer, text: string): Buffer {
  const copy = Buffer.from(zip);
  copy[zip.indexOf(text)] ^= 1;
  return copy;
}
