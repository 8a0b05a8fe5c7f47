import { asList, type Fields, textOf } from '@millrace/values';
import { useQuery } from '@tanstack/react-query';
import type { NodeProps } from '@xyflow/react';
import { useShallow } from 'zustand/shallow';
import { nodeOf } from '../../document/nodes.ts';
import { fieldsAt, textAt, valueAt } from '../../document/paths.ts';
import { useEditor } from '../../store.ts';
import type { DrawnNode } from '../scene/elements.ts';
import { Card } from './card.tsx';
import { TriggerPort } from './ports.tsx';

export function TriggerNode({ id, data, selected }: NodeProps<DrawnNode>) {
  const { path } = nodeOf(id);
  const trigger = useEditor(({ document }) => fieldsAt(document, path));
  const problems = useEditor(
    useShallow((state) =>
      state.problems.filter(
        ({ block, setting }) => !block && `${setting}.`.startsWith(`${path.join('.')}.`),
      ),
    ),
  );
  const words = useTriggerInWords(trigger);
  const summary = words && textAt(trigger, ['mode']) === 'full' ? `Full run · ${words}` : words;
  return (
    <Card id={id} data={data} isSelected={selected} summary={summary} problems={problems}>
      <TriggerPort id={id} isWired={data.wired.length > 0} />
    </Card>
  );
}

function useTriggerInWords(trigger: Fields): string | undefined {
  const text = (key: string) => textAt(trigger, [key]);
  const { data: scheduleInWords } = useQuery({
    queryKey: ['schedule words'],
    queryFn: async () =>
      (await import('../../../pages/schedules/schedule-words.tsx')).scheduleInWords,
    enabled: text('type') === 'schedule',
    staleTime: Infinity,
  });
  switch (text('type')) {
    case 'schedule':
      return scheduleInWords?.({
        cron: text('cron'),
        every: text('every'),
        timezone: text('timezone'),
      });
    case 'webhook': {
      const methods = asList(valueAt(trigger, ['methods']) ?? 'POST').map(textOf);
      return `On a ${methods.join(' or ')} call`;
    }
    case 'flow': {
      const ending = text('on') === 'failure' ? 'fails' : 'succeeds';
      return `When ${text('flow') || 'another flow'} ${ending}`;
    }
    default:
      return undefined;
  }
}
