import { asList, parseJson, textOf, type Value } from '@millrace/values';
import { textAt, valueAt } from '../../editor/document/paths.ts';

/** The scope of a pointer that was set before its source had ever run. */
const ANY_SCOPE = '*';

export interface Pointer {
  block: string;
  /** As the server takes it. */
  scope: string;
  kind: string;
  value: Value;
  updatedAt: string;
}

export function readPointer(record: Value): Pointer {
  const text = (name: string) => textAt(record, [name]) ?? '';
  return {
    block: text('block'),
    scope: text('scope'),
    kind: text('kind'),
    value: valueAt(record, ['value']) ?? null,
    updatedAt: text('updatedAt'),
  };
}

export function isTime({ kind }: Pointer): boolean {
  return kind === 'time' || kind === 'unixSeconds' || kind === 'unixMillis';
}

export function canRewind(pointer: Pointer): boolean {
  return pointer.value !== null && (isTime(pointer) || pointer.kind === 'number');
}

/** One that follows files can only be reset. */
export function canSet({ kind }: Pointer): boolean {
  return kind !== 'version';
}

/** The values that tell it from its source's other pointers. */
export function scopeInWords({ scope }: Pointer): string {
  return scope === ANY_SCOPE ? '' : asList(parseJson(scope)).map(textOf).join(', ');
}

/** The moment that a Unix time stands for. */
export function momentOf({ kind, value }: Pointer): string | undefined {
  if (value === null || !kind.startsWith('unix')) return undefined;
  const date = new Date(Number(textOf(value)) * (kind === 'unixSeconds' ? 1000 : 1));
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}
