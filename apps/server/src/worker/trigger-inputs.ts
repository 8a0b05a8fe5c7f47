import { FlowError } from '@millrace/flow';
import { type Fields, fieldsFrom, messageOf, scopeWith, type Value } from '@millrace/kit';
import type { Flow } from './flow-cache.ts';

/** The inputs that a trigger gives by formulas on the starting record. */
export async function triggerInputs(
  flow: Flow,
  triggerName: string | null,
  record: Value,
): Promise<Fields> {
  const trigger = triggerName === null ? undefined : flow.document.triggers.get(triggerName);
  if (!trigger || trigger.type === 'schedule' || trigger.inputs.size === 0) return {};
  const inputs: [string, Value | undefined][] = [];
  for (const [name, formula] of trigger.inputs) {
    try {
      inputs.push([name, await formula.evaluate(record, scopeWith({}))]);
    } catch (error) {
      const setting = `triggers.${triggerName}.inputs.${name}`;
      throw new FlowError([{ setting, message: messageOf(error) }]);
    }
  }
  return fieldsFrom(inputs.filter(([, value]) => value !== undefined));
}
