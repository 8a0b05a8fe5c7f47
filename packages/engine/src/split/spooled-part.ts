import { Bytes, SpillFile } from '@millrace/kit/spill';
import type { FinishedPart } from '../options.ts';

const MEMORY_BYTES = 2 * 1024 * 1024;

/** Keeps a part on this machine's disk until its turn comes, so that its read need not wait. */
export async function spoolPart(
  chunks: AsyncIterable<string>,
  folder: string,
): Promise<FinishedPart> {
  const file = new SpillFile(folder, MEMORY_BYTES);
  const stretches: { start: number; end: number }[] = [];
  try {
    for await (const chunk of chunks) {
      const { pending, length: start } = file;
      pending.reserve(Buffer.byteLength(chunk));
      pending.length += pending.buffer.write(chunk, pending.length);
      stretches.push({ start, end: file.length });
      file.settle();
    }
    file.finish();
  } catch (error) {
    file.close();
    throw error;
  }

  return {
    async *chunks() {
      for (const { start, end } of stretches) {
        const bytes = new Bytes();
        file.read(start, end, bytes);
        yield bytes.buffer.toString('utf8', 0, bytes.length);
      }
    },
    discard: async () => file.close(),
  };
}
