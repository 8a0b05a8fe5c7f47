/* The files of a split source, shared out into parts that are read apart from each other. */
import { z } from '@millrace/kit';

export const numberedFile = z.object({
  /** Its place among all the files of the path. */
  number: z.number(),
  file: z.object({
    path: z.string(),
    size: z.number(),
    modifiedAt: z.string(),
    version: z.string(),
  }),
});

export type NumberedFile = z.output<typeof numberedFile>;

export const shareSchema = z.array(numberedFile);

/** What opening a file costs, as bytes that could be read in that time. */
const OPENING_BYTES = 1024 * 1024;

/** Runs of neighbouring files, with about the same work in each. */
export function sharesOf(files: readonly NumberedFile[], most: number): NumberedFile[][] {
  const weightOf = ({ file }: NumberedFile) => file.size + OPENING_BYTES;
  const total = files.reduce((sum, file) => sum + weightOf(file), 0);
  const shares = new Map<number, NumberedFile[]>();
  let before = 0;
  for (const file of files) {
    const place = Math.floor(((before + weightOf(file) / 2) * most) / total);
    const share = shares.get(place) ?? [];
    share.push(file);
    shares.set(place, share);
    before += weightOf(file);
  }
  return [...shares.values()];
}
