import { type BlockIds, HOW_TO_READ, usesOf } from '@millrace/flow';
import { isFields } from '@millrace/kit';
import { contentDigest, digestOf } from '../digest.ts';
import type { RunState } from '../run-state.ts';
import type { Node } from '../stage-services.ts';
import type { Step } from '../steps/step.ts';
import { TransformStep } from '../steps/transform-step.ts';

/** What a stage's checkpoint depends on. A rename changes neither part. */
export async function fingerprintOf(
  steps: readonly Step[],
  sources: readonly Node[],
  run: RunState,
): Promise<{ basis: string; details: string }> {
  const { ids } = run;
  const nodes = steps.map(({ node }) => node);
  const pointers: string[] = [];
  for (const { sync } of run.syncsOf(nodes))
    pointers.push(await run.options.store.pointers.versionOf(sync));
  const shape = nodes.map(({ stateId, written, inputs }) => [
    stateId,
    written.type,
    inputs.map(({ from, port, input }) => [from.stateId, port, input]),
    written.disabled,
  ]);
  const basis = JSON.stringify([
    shape,
    // A place in one list means nothing in another.
    sources.map((node) =>
      settingsText(
        node,
        ids,
        HOW_TO_READ.filter((name) => name !== 'incremental'),
      ),
    ),
    run.inputs,
    contentDigest([...run.starts]),
    pointers,
    run.info.mode,
    run.options.window,
    // Each machine has a folder of its own, and a source checks its files as it resumes.
    run.options.store.carrier ? null : run.directory,
  ]);

  const fromEarlierStages = nodes.flatMap((node) =>
    usesOf(node)
      .filter(({ name }) => name === 'after' || name === 'vars')
      .map(({ name, member }) => {
        const all =
          name === 'after' ? run.environment.after : run.variablesOf(node.namespace).peekAll();
        return contentDigest(member === undefined ? all : (all[member] ?? null));
      }),
  );
  const tables = steps
    .filter((step) => step instanceof TransformStep)
    .filter(({ node }) => node.spec.hasTable)
    .map(({ tableHash }) => tableHash.copy().digest('hex'));
  const details = JSON.stringify([
    nodes.map((node) => [
      node.written.onError,
      node.collects?.node.stateId,
      node.collects?.port,
      settingsText(node, ids, node.collects ? ['collect'] : []),
    ]),
    tables,
    fromEarlierStages,
  ]);
  return { basis: digestOf(basis), details: digestOf(details) };
}

function settingsText(
  { namespace, written }: Node,
  ids: BlockIds,
  except: readonly string[],
): string {
  const settings = isFields(written.with) ? Object.entries(written.with) : [];
  const text = JSON.stringify(settings.filter(([name]) => !except.includes(name)));
  return ids.asFirstWritten(namespace, text);
}
