import { CalendarClock, type LucideIcon, StickyNote, Webhook, Workflow } from 'lucide-react';
import type { Catalogue } from '../../../api/catalogue.ts';
import { blockTemplate, NOTE_TEMPLATE, type Template } from '../actions/adding.ts';

/** Something that can be added to a flow. */
export interface Offer {
  key: string;
  title: string;
  description: string;
  family: string;
  icon: string | LucideIcon;
  template: Template;
  /** Other words that people search for it by. */
  keywords: string;
  passesRecords: boolean;
}

const TRIGGER = { family: 'Triggers', passesRecords: false };

export const WEBHOOK_OFFER: Offer = {
  ...TRIGGER,
  key: 'trigger:webhook',
  title: 'Webhook',
  description: "Starts the flow when its URL is called, with the call's body as the record.",
  keywords: 'trigger http post',
  icon: Webhook,
  template: { kind: 'trigger', name: 'webhook', node: { type: 'webhook' } },
};

const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();

/** By the trigger's type. */
export const TRIGGER_OFFERS: ReadonlyMap<string, Offer> = new Map([
  [
    'schedule',
    {
      ...TRIGGER,
      key: 'trigger:schedule',
      title: 'Schedule',
      description: 'Starts the flow at set times, or at an interval.',
      keywords: 'trigger cron daily weekly timer',
      icon: CalendarClock,
      template: {
        kind: 'trigger',
        name: 'schedule',
        node: { type: 'schedule', cron: '0 6 * * *', timezone: timeZone },
      },
    },
  ],
  ['webhook', WEBHOOK_OFFER],
  [
    'flow',
    {
      ...TRIGGER,
      key: 'trigger:flow',
      title: 'After another flow',
      description: 'Starts the flow when a run of another one succeeds, or fails.',
      keywords: 'trigger chain',
      icon: Workflow,
      template: { kind: 'trigger', name: 'after_flow', node: { type: 'flow' } },
    },
  ],
]);

const NOTE_OFFER: Offer = {
  key: 'note',
  title: 'Note',
  description: 'A sticky note for whoever reads the flow. It does nothing in a run.',
  keywords: 'comment',
  family: 'Canvas',
  icon: StickyNote,
  template: NOTE_TEMPLATE,
  passesRecords: false,
};

export function offersOf(catalogue: Catalogue): Offer[] {
  const blocks = [...catalogue.values()].map(
    ({ type, title, description, family, icon, ports }) => ({
      key: `block:${type}`,
      title,
      description,
      family,
      icon,
      template: blockTemplate(type),
      keywords: type,
      passesRecords: ports.length > 0,
    }),
  );
  return [...blocks, ...TRIGGER_OFFERS.values(), NOTE_OFFER];
}
