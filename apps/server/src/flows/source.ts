import { FlowError, type FlowSource, parseFlowText } from '@millrace/flow';
import type { Value } from '@millrace/kit';
import type { FlowTexts } from '../runner/runner.ts';

/** A flow among `texts`. It finds the flows that it calls there too, and never on the disk. */
export function sourceFrom(id: string, texts: FlowTexts): FlowSource {
  const text = Object.hasOwn(texts, id) ? texts[id] : undefined;
  if (text === undefined) throw new FlowError([{ message: `There is no published flow "${id}".` }]);
  return {
    id,
    location: id,
    document: documentOf(text),
    resolve: (name) => sourceFrom(calledId(name), texts),
  };
}

/** A server has no folders, so `../common/clean.flow.json` is the flow `clean`. */
export function calledId(name: string): string {
  return name.replace(/^.*[/\\]/s, '').replace(/(\.flow)?\.json$/, '');
}

/** A text is kept as it was written, which may be with a byte-order mark. */
export function documentOf(text: string): Value {
  return parseFlowText(text.replace(/^\uFEFF/, ''));
}
