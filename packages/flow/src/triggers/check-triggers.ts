import { functionNames, type VariableUse } from '@millrace/formula';
import { fieldsFrom } from '@millrace/values';
import { inputMistakes } from '../check-call.ts';
import { type InputDeclaration, resolveInputs } from '../inputs.ts';
import type { Problem } from '../problem.ts';
import { closest } from '../suggest.ts';
import type { Trigger } from './index.ts';
import { timingProblems } from './timing.ts';

const URL_SEGMENT = /^[\w-]{1,64}$/;

interface TriggeredFlow {
  id: string;
  triggers: ReadonlyMap<string, Trigger>;
  /** Absent when the declarations are themselves wrong. */
  inputs: ReadonlyMap<string, InputDeclaration> | undefined;
}

export function checkTriggers({ id, triggers, inputs }: TriggeredFlow, problems: Problem[]): void {
  for (const [name, trigger] of triggers) {
    const complain = ({ setting, message }: Problem) => {
      problems.push({ setting: `triggers.${name}${setting ? `.${setting}` : ''}`, message });
    };
    if (!URL_SEGMENT.test(name)) complain({ message: nameMistake(name) });
    if (trigger.type === 'schedule') timingProblems(trigger).forEach(complain);
    if (trigger.type === 'flow' && trigger.flow === id) {
      const message = 'A flow cannot follow itself. To run it again and again, use a schedule.';
      complain({ setting: 'flow', message });
    }
    for (const message of inputs ? triggerInputMistakes(trigger, inputs) : []) {
      complain({ setting: 'inputs', message });
    }
    for (const [input, { uses }] of trigger.type === 'schedule' ? [] : trigger.inputs) {
      for (const message of new Set(uses.map(unknownName))) {
        complain({ setting: `inputs.${input}`, message });
      }
    }
  }
}

/** A trigger's formula is worked out before the run begins, so it has no variables. */
function unknownName({ name, isCall }: VariableUse): string {
  if (!isCall) return `There is no $${name} here. The formula reads only the starting record.`;
  const likely = closest(name, functionNames);
  return `There is no function $${name}.${likely ? ` Did you mean $${likely}?` : ''}`;
}

function nameMistake(name: string): string {
  const likely = name.match(/\w+/g)?.join('-').slice(0, 64);
  const hint = likely ? ` Try "${likely}".` : '';
  return `A trigger's name is part of a URL, so it has 1 to 64 letters, digits, "-" or "_".${hint}`;
}

function triggerInputMistakes(
  trigger: Trigger,
  declared: ReadonlyMap<string, InputDeclaration>,
): string[] {
  // What a formula gives is known only once it runs.
  if (trigger.type !== 'schedule') return inputMistakes(trigger.inputs, declared, new Set());
  const { problems } = resolveInputs(declared, fieldsFrom([...trigger.inputs]));
  return problems.map(({ message }) => message);
}
