import type { JsonSchema } from '@millrace/flow';
import { entriesOf, type Fields, keysOf } from '@millrace/values';
import { membersOf } from '../../schema-form/schema.ts';
import { nodeId } from '../document/nodes.ts';
import { fieldsAt, textAt, valueAt, withKeyRenamed, withValue } from '../document/paths.ts';
import { wiresOf } from '../document/wires.ts';
import { withWires } from '../graph/operations/wiring.ts';

export function blockNameMistake(document: Fields, id: string, wanted: string): string | undefined {
  if (!/^[A-Za-z_]\w*$/.test(wanted)) {
    return 'A name is letters, digits and "_", and does not start with a digit. For other words, give it a label.';
  }
  for (const [other, block] of entriesOf(fieldsAt(document, ['blocks']))) {
    if (other === wanted) return 'Another block has that name.';
    if (other !== id && textAt(block, ['was']) === wanted) {
      return `"${other}" had that name, and its pointer is still kept under it.`;
    }
  }
  return undefined;
}

export function triggerNameMistake(document: Fields, wanted: string): string | undefined {
  if (!/^[\w-]{1,64}$/.test(wanted)) return 'A name is 1 to 64 letters, digits, "-" or "_".';
  const isTaken = valueAt(document, ['triggers', wanted]) !== undefined;
  return isTaken ? 'Another trigger has that name.' : undefined;
}

export function withTriggerRenamed(document: Fields, from: string, to: string): Fields {
  const renamed = withKeyRenamed(document, ['triggers'], from, to);
  const [oldId, newId] = [nodeId('trigger', from), nodeId('trigger', to)];
  if (valueAt(document, ['layout', oldId]) === undefined) return renamed;
  return withKeyRenamed(withValue(renamed, ['layout', newId], undefined), ['layout'], oldId, newId);
}

/** A named map with the hint `namesPorts` has a port for each name, whose wires follow a rename. */
export function withPortsFollowing(
  before: Fields,
  after: Fields,
  id: string,
  settings: JsonSchema,
): Fields {
  const [setting] = [...membersOf(settings)].find(([, schema]) => schema.namesPorts) ?? [];
  if (setting === undefined) return after;
  const namesIn = (document: Fields) => keysOf(fieldsAt(document, ['blocks', id, 'with', setting]));
  const [earlier, later] = [namesIn(before), namesIn(after)];
  const from = earlier.find((name) => !later.includes(name));
  const to = later.find((name) => !earlier.includes(name));
  if (from === undefined || to === undefined) return after;
  const wires = wiresOf(after).map((wire) =>
    wire.from === id && wire.port === from && wire.input !== 'after' ? { ...wire, port: to } : wire,
  );
  return withWires(after, wires);
}
