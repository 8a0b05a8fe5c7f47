import { executeChecked, type RunResult } from '@millrace/engine';
import { FlowError, fillsTable, usesOf } from '@millrace/flow';
import { type Fields, fieldsFrom, getField, messageOf, parseJson, type Value } from '@millrace/kit';
import { connectionsStamp } from '@millrace/store/server/connections-stamp';
import { sourceFrom } from '../../flows/source.ts';
import type { Flow } from '../../worker/flow-cache.ts';
import type { WorkerHost } from '../../worker/host.ts';
import type { SamplesOrder } from '../../worker/messages.ts';
import { LONGEST_PREVIEW_SECONDS, reportPreview } from '../../worker/preview.ts';
import { triggerInputs } from '../../worker/trigger-inputs.ts';
import { membersOf } from '../drafts.ts';
import { pinnedRecords } from '../pins.ts';
import { maskedJson } from './masking.ts';
import { Observer } from './observer.ts';
import { inspectExcerpt, PROBE_TYPES } from './probes.ts';
import { withReadCache } from './read-cache.ts';

/** A lookup in only the first few rows would find next to nothing. */
const TABLE_ROWS = 10_000;

/** A worker's part: runs an excerpt as a preview. */
export function takeSamples(order: SamplesOrder, host: WorkerHost, signal: AbortSignal) {
  return reportPreview(order.id, host, async () => {
    const observer = new Observer(order);
    const { checked: flow, problems } = inspectExcerpt(
      sourceFrom(order.flow, order.texts),
      observer,
    );
    if (!flow) throw new FlowError(problems);
    const starts = pinnedRecords(order.starts);
    const { inputs, notes } = await inputsOf(flow, order, starts[0] ?? {});
    const realm = `${order.flow} ${await connectionsStamp(host.store.database)}`;

    return host.withOptions(async (hosted) => {
      const redact = (text: string) => hosted.connections.redact(text);
      for (const node of flow.nodes) {
        node.block = withReadCache(node, { realm, fresh: order.fresh, redact });
        if (isProbe(node.spec.type)) node.isRemembered = false;
      }
      const result = await executeChecked(flow, {
        ...hosted,
        ...{ inputs, records: starts, signal, timeoutSeconds: LONGEST_PREVIEW_SECONDS },
        ...{ preview: observer.reach, previewTables: TABLE_ROWS, sampleSize: 0 },
        batchSize: order.records,
        onReject: (reject) => observer.sawReject(reject),
      });
      const taken = observer.taken(result);
      taken.notes.unshift(...notes, ...partialReads(flow, result, observer));
      return maskedJson(taken, redact);
    });
  });
}

/** A stand-in has its block's id, and so a place in `$from`. */
function isProbe(type: string): boolean {
  return type === PROBE_TYPES.in || type === PROBE_TYPES.pinned;
}

/** Those given, over those of the trigger. One that the draft no longer declares is passed over. */
async function inputsOf(flow: Flow, order: SamplesOrder, start: Value) {
  const notes: string[] = [];
  const triggered = await triggerInputs(flow, order.trigger, start).catch((error): Fields => {
    notes.push(`The trigger gives no inputs: ${messageOf(error)}`);
    return {};
  });
  const given = fieldsFrom(membersOf(parseJson(order.inputs)));
  const entries: [string, Value][] = [];
  for (const [name, declared] of flow.document.inputs) {
    const value = getField(given, name) ?? getField(triggered, name);
    if (value !== undefined) entries.push([name, value]);
    else if (declared.default === undefined && readsInput(flow, name)) {
      notes.push(`The input "${name}" has no value.`);
    }
  }
  return { inputs: fieldsFrom(entries), notes };
}

function readsInput({ nodes }: Flow, input: string): boolean {
  return nodes.some(
    (node) =>
      node.namespace === '' &&
      usesOf(node).some(({ name, member }) => name === 'input' && member === input),
  );
}

/** Says where a source had more to give, and that may have changed what is shown. */
function partialReads({ stages }: Flow, { blocks }: RunResult, observer: Observer): string[] {
  return stages.flatMap(({ nodes }) => {
    const isTable = nodes.some(fillsTable);
    const isTargets = nodes.some(({ spec }) => spec.type === PROBE_TYPES.in);
    if (isTargets && (observer.hasEnoughIn() || observer.hasEnoughOut())) return [];
    const most = isTable ? TABLE_ROWS : observer.reach;
    return nodes
      .filter(
        ({ id, spec }) => spec.kind === 'source' && !isProbe(spec.type) && blocks[id]?.out === most,
      )
      .map(({ id }) => `Only the first ${most.toLocaleString('en')} records of "${id}" were read.`);
  });
}
