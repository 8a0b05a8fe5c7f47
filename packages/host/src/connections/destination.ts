/* A connection's destination: the settings that decide where its secrets go, and how safely. */
import { isDeepStrictEqual } from 'node:util';
import { entriesOf, type Fields, fieldsFrom, type Value } from '@millrace/kit';
import { type Definition, defaultOf } from './definition.ts';
import { hasHarmlessPath, isHarmless } from './harmless-settings.ts';

export function destinationOf({ type, settings }: Definition): Fields {
  const deciding = entriesOf(settings).filter(
    ([name, value]) =>
      !isHarmless(type.type, name) && !isDeepStrictEqual(value, defaultOf(type, name)),
  );
  return fieldsFrom(
    deciding.map(([name, value]) => [
      name,
      hasHarmlessPath(type.type, name) ? originOf(value) : value,
    ]),
  );
}

/** The names of the settings by which its destination differs from that of `earlier` settings. */
export function destinationChanges(earlier: Fields, definition: Definition): string[] {
  const before = new Map(entriesOf(destinationOf({ ...definition, settings: earlier })));
  const after = new Map(entriesOf(destinationOf(definition)));
  const names = new Set([...before.keys(), ...after.keys()]);
  return [...names].filter((name) => !isDeepStrictEqual(before.get(name), after.get(name)));
}

function originOf(address: Value): Value {
  return typeof address === 'string' ? (URL.parse(address)?.origin ?? address) : address;
}
