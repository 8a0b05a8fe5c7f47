import {
  CalendarClock,
  History,
  type LucideIcon,
  MousePointerClick,
  RotateCcw,
  Webhook,
  Workflow,
  Zap,
} from 'lucide-react';

/** What can start a run. */
export const TRIGGERS: ReadonlyMap<string, { label: string; icon: LucideIcon }> = new Map([
  ['manual', { label: 'By hand', icon: MousePointerClick }],
  ['schedule', { label: 'Schedule', icon: CalendarClock }],
  ['webhook', { label: 'Webhook', icon: Webhook }],
  ['flow', { label: 'After a flow', icon: Workflow }],
  ['backfill', { label: 'Backfill', icon: History }],
  ['replay', { label: 'Replay', icon: RotateCcw }],
]);

export function TriggerLabel({ trigger }: { trigger: string }) {
  const { label, icon: Icon } = TRIGGERS.get(trigger) ?? { label: trigger, icon: Zap };
  return (
    <span className="row">
      <Icon />
      <span className="clipped">{label}</span>
    </span>
  );
}
