import { type Value, z } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import type { FlowLibrary } from './library.ts';
import { documentOf } from './source.ts';
import { isWritten, textFrom, writtenShape } from './written.ts';

/** Which text of a flow a request is about. */
export const choiceSchema = z.strictObject({
  ...writtenShape,
  version: z.int().optional().describe('A version. With none of these three, the draft.'),
});

export type Choice = z.output<typeof choiceSchema>;

/** A document that was given is not written out and read again. */
export async function chosenDocument(
  library: FlowLibrary,
  id: string,
  choice: Choice,
): Promise<Value> {
  const { document, text, version } = choice;
  if (document === undefined || text !== undefined || version !== undefined) {
    return documentOf(await chosenText(library, id, choice));
  }
  await library.find(id);
  return document;
}

export async function chosenText(library: FlowLibrary, id: string, choice: Choice) {
  const { draft } = await library.find(id);
  if (choice.version === undefined) return isWritten(choice) ? textFrom(choice) : draft;
  if (isWritten(choice)) throw new ApiError(400, 'Give a "version" or a document, not both.');
  return (await library.version(id, String(choice.version))).text;
}
