import type { CheckedFlow, FlowNode } from '@millrace/flow';
import { Template } from '@millrace/kit';

/** Stands for a name that a formula gives, which could be any. */
export const BY_FORMULA = Symbol('by formula');

export interface Need {
  block: string;
  name: string | typeof BY_FORMULA;
}

/** A block names a connection in a setting called `connection`, or such as `toConnection`. */
export const CONNECTION_SETTING = /^connection$|Connection$/;

/** Those of its sub-flows too. */
export function connectionsNamedBy(flow: CheckedFlow): Need[] {
  return workingNodes(flow).flatMap((node) =>
    [...settingsOf(node)]
      .filter(([key, value]) => CONNECTION_SETTING.test(key) && value)
      .map(([, value]) => ({ block: node.id, name: nameIn(value) })),
  );
}

/** Blocks that name a path on the local disk: for their files, or for a query, a script or code. */
export function blocksNamingLocalFiles(flow: CheckedFlow): string[] {
  const namesLocalFile = (node: FlowNode) => {
    const settings = settingsOf(node);
    if (!node.spec.type.startsWith('file.')) return typeof settings.get('file') === 'string';
    return !settings.get('connection') || settings.get('toConnection') === null;
  };
  return workingNodes(flow)
    .filter(namesLocalFile)
    .map(({ id }) => id);
}

export function connectionsNotifiedBy({ document }: CheckedFlow): string[] {
  return (document.notices?.to ?? []).flatMap(({ connection }) => connection ?? []);
}

/** The flows whose pointers it reads or changes. In a sub-flow, the default is the caller. */
export function pointerOwnersNamedBy(flow: CheckedFlow): Need[] {
  return workingNodes(flow)
    .filter(({ spec }) => spec.type.startsWith('pointer.'))
    .map((node) => ({ block: node.id, name: nameIn(settingsOf(node).get('flow') ?? flow.id) }));
}

export function flowsFollowedBy({ document }: CheckedFlow): string[] {
  return [...document.triggers.values()].flatMap((trigger) =>
    trigger.type === 'flow' ? [trigger.flow] : [],
  );
}

function workingNodes({ nodes }: CheckedFlow): FlowNode[] {
  return nodes.filter(({ role }) => role === 'run');
}

function settingsOf({ block: { settings } }: FlowNode): Map<string, unknown> {
  return new Map(Object.entries(settings ?? {}));
}

function nameIn(value: unknown): Need['name'] {
  if (typeof value === 'string') return value;
  const isPlainText =
    value instanceof Template && value.parts.every((part) => typeof part === 'string');
  return isPlainText ? value.source : BY_FORMULA;
}
