import { getField, isFields, keysOf } from '@millrace/values';
import type { BlockKind, BlockSpec, Traits } from './block-spec.ts';

const DEFAULT_PORTS: Readonly<Record<BlockKind, readonly string[]>> = {
  source: ['out'],
  transform: ['out'],
  sink: [],
  loop: ['out', 'each'],
  repeat: ['out', 'each'],
  call: ['out'],
};

export function portsOf(kind: BlockKind, traits: Traits): readonly string[] {
  return traits.outputs ?? DEFAULT_PORTS[kind];
}

/**
 * The ports of a block whose settings are wrong or missing, as its example shows them. Where the
 * keys of one of the example's settings name ports, as a switch's cases do, so do the written ones.
 */
export function likelyPorts(spec: BlockSpec, written: unknown): readonly string[] {
  const configured = spec.configure(spec.example);
  const ports = portsOf(spec.kind, 'block' in configured ? configured.block.traits : {});
  const naming = Object.keys(spec.example).find((setting) =>
    keysIn(spec.example, setting).some((key) => ports.includes(key)),
  );
  if (naming === undefined) return ports;
  const fixed = ports.filter((port) => !keysIn(spec.example, naming).includes(port));
  const named = keysIn(written, naming).filter((key) => key !== 'error' && !fixed.includes(key));
  return [...named, ...fixed];
}

function keysIn(settings: unknown, setting: string): readonly string[] {
  const value = isFields(settings) ? getField(settings, setting) : undefined;
  return isFields(value) ? keysOf(value) : [];
}
