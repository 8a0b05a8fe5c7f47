import { parseFlowText } from '@millrace/flow';
import { parseJson, type Value } from '@millrace/kit';

/** `JSON.parse` moves such a key to the front of its object. */
const WHOLE_NUMBER_KEY = /"\d+"\s*:/;

/** Strict JSON, with every digit and the order of every key. */
export function parseInOrder(text: string, nesting?: number): Value {
  const value = parseJson(text, nesting);
  return WHOLE_NUMBER_KEY.test(text) ? parseFlowText(text) : value;
}
