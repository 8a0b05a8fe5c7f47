import { entriesOf, isFields, type Value } from '@millrace/values';

/** An object that is keyed by ids could otherwise give a field for every one of them. */
const MOST_FIELDS = 2000;
const DEEPEST = 8;

export interface SampledField {
  steps: readonly string[];
  /** What the samples hold there. Never none. */
  values: readonly Value[];
  /** The way to it leads through a list, so one record may have many. */
  isInList: boolean;
}

/** The fields directly in these values, or in their items, each with all that was seen there. */
export function fieldsUnder(values: readonly Value[]): Map<string, Value[]> {
  const fields = new Map<string, Value[]>();
  function add(value: Value): void {
    if (Array.isArray(value)) value.forEach(add);
    for (const [name, member] of isFields(value) ? entriesOf(value) : []) {
      const seen = fields.get(name);
      if (seen) seen.push(member);
      else fields.set(name, [member]);
    }
  }
  values.forEach(add);
  return fields;
}

/** Every field at any depth, each before those inside it. Past a limit, only the outermost. */
export function sampledFields(records: readonly Value[]): SampledField[] {
  const fields: SampledField[] = [];
  function addInside(parent: SampledField): void {
    const isInList = parent.isInList || parent.values.some(Array.isArray);
    for (const [name, values] of fieldsUnder(parent.values)) {
      if (parent.steps.length > 0 && fields.length >= MOST_FIELDS) return;
      const field = { steps: [...parent.steps, name], values, isInList };
      fields.push(field);
      if (field.steps.length < DEEPEST) addInside(field);
    }
  }
  addInside({ steps: [], values: records, isInList: false });
  return fields;
}

/**
 * The field that goes by this name, whatever its case, separators and nesting: `City` finds
 * `address.city`, and `owner_name` finds `owner.name`. The nearest and most exact one wins.
 */
export function fieldNamed(
  name: string,
  fields: readonly SampledField[],
): SampledField | undefined {
  const wanted = lettersOf(name);
  const distanceOf = ({ steps, isInList }: SampledField): number => {
    if (steps.join('.') === name) return -1;
    const skipped = steps.findIndex((_step, at) => lettersOf(steps.slice(at).join('')) === wanted);
    if (skipped === -1 || wanted === '') return Infinity;
    return skipped + (isInList ? DEEPEST : 0);
  };
  const distances = fields.map(distanceOf);
  const least = Math.min(...distances);
  return least === Infinity ? undefined : fields[distances.indexOf(least)];
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[\s_.-]/g, '');
}
