import { entriesOf, type Fields, fieldsFrom, isFields, type Value } from '@millrace/values';
import { fieldsAt, withValue } from '../../document/paths.ts';
import { type Wire, wiresInto, wiresOf } from '../../document/wires.ts';

/** The port and the input of an order wire. */
const ORDER = 'after';

export function isOrder(wire: Wire): boolean {
  return wire.input === ORDER;
}

/** Without a port, it is an order wire. */
export function wireFrom(from: string, port: string | undefined, to: string, input = 'in'): Wire {
  return port === undefined ? { from, port: ORDER, to, input: ORDER } : { from, port, to, input };
}

/** A port as `from` names it. */
export function addressOf(block: string, port: string): string {
  return port === 'out' ? block : `${block}.${port}`;
}

/** The same for two wires only if they join the same ends. */
export function wireId({ from, port, to, input }: Wire): string {
  return `${from}.${port}>${to}.${input}`;
}

export function wiresBy(wires: readonly Wire[], end: 'from' | 'to'): Map<string, Wire[]> {
  const groups = new Map<string, Wire[]>();
  for (const wire of wires) {
    const group = groups.get(wire[end]);
    if (group) group.push(wire);
    else groups.set(wire[end], [wire]);
  }
  return groups;
}

export function withWire(document: Fields, wire: Wire): Fields {
  return withWires(document, [...wiresOf(document), wire]);
}

export function withoutWires(document: Fields, ids: ReadonlySet<string>): Fields {
  const kept = wiresOf(document).filter((wire) => !ids.has(wireId(wire)));
  return withWires(document, kept);
}

/** Makes these the flow's only wires. A `from` or `after` that means the same stays as written. */
export function withWires(document: Fields, wires: readonly Wire[]): Fields {
  const incoming = wiresBy(wires, 'to');
  const before = entriesOf(fieldsAt(document, ['blocks']));
  const after = before.map(
    ([id, block]) => [id, isFields(block) ? rewired(id, block, incoming.get(id)) : block] as const,
  );
  const isSame = after.every(([, block], index) => block === before[index]?.[1]);
  return isSame ? document : withValue(document, ['blocks'], fieldsFrom(after));
}

function rewired(id: string, block: Fields, wires: readonly Wire[] = []): Fields {
  const present = wiresInto(id, block);
  const differ = (isMeant: (wire: Wire) => boolean) =>
    present.filter(isMeant).map(wireId).join() !== wires.filter(isMeant).map(wireId).join();
  const carriesRecords = (wire: Wire) => !isOrder(wire);

  let changed = block;
  if (differ(isOrder)) {
    const names = wires.filter(isOrder).map((wire) => wire.from);
    changed = withBeforeSettings(changed, 'after', names.length > 0 ? names : undefined);
  }
  if (differ(carriesRecords)) {
    changed = withBeforeSettings(changed, 'from', shortestFrom(wires.filter(carriesRecords)));
  }
  return changed;
}

function shortestFrom(wires: readonly Wire[]): Value | undefined {
  const addressesOf = (input: string) => {
    const addresses = wires
      .filter((wire) => wire.input === input)
      .map(({ from, port }) => addressOf(from, port));
    return addresses.length > 1 ? addresses : addresses[0];
  };
  const inputs = new Set(['in', ...wires.map((wire) => wire.input)]);
  if (inputs.size === 1) return addressesOf('in');
  return fieldsFrom([...inputs].map((input) => [input, addressesOf(input)]));
}

/** A new key goes ahead of `with`, where a person would write it. */
function withBeforeSettings(block: Fields, key: string, value: Value | undefined): Fields {
  const entries = entriesOf(block);
  const settingsAt = entries.findIndex(([name]) => name === 'with');
  if (value === undefined || settingsAt < 0 || Object.hasOwn(block, key)) {
    return withValue(block, [key], value);
  }
  return fieldsFrom(entries.toSpliced(settingsAt, 0, [key, value]));
}
