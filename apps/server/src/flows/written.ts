import { FlowError, setting } from '@millrace/flow';
import { isFields, stringifyJson, type Value, z } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import { documentOf } from './source.ts';

export const revisionSetting = z.int().describe('The revision of the draft that you last saw.');

/** The two ways to send a flow. */
export const writtenShape = {
  document: setting.literal().optional().describe('The flow, as JSON.'),
  text: z.string().optional().describe("In place of `document`: its file's text, kept as it is."),
};

interface Written {
  document?: Value | undefined;
  text?: string | undefined;
}

export function isWritten({ document, text }: Written): boolean {
  return document !== undefined || text !== undefined;
}

export function textFrom({ document, text }: Written): string {
  if (text !== undefined && document === undefined) return text;
  if (text === undefined && document !== undefined) return `${stringifyJson(document, 2)}\n`;
  throw new ApiError(400, 'Give the flow either as "document" or as "text".');
}

export interface Reading {
  name: string | undefined;
  /** The same for texts that differ only in spacing and comments. */
  meaning: string;
}

/** A draft may have mistakes, but an editor must be able to open it. */
export function readText(text: string): Reading {
  const document = documentOf(text);
  if (!isFields(document)) {
    throw new FlowError([{ message: 'A flow is a JSON object with "version" and "blocks".' }]);
  }
  const name = typeof document.name === 'string' ? document.name : undefined;
  return { name, meaning: stringifyJson(document) };
}
