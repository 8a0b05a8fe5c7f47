import { entriesOf, type Fields } from '@millrace/values';
import { nodeId } from '../document/nodes.ts';
import { fieldsAt, textAt, valueAt, withKeyRenamed, withValue } from '../document/paths.ts';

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
