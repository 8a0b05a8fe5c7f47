import type { Problem } from '@millrace/flow';
import { textOf } from '@millrace/values';
import { useId, useState } from 'react';
import { NextTimes } from '../../pages/schedules/schedule-words.tsx';
import { useDraft } from '../../schema-form/draft.ts';
import { wordProblems } from '../../schema-form/problems.ts';
import { Button } from '../../ui/button.tsx';
import { Field, Input, Select } from '../../ui/fields.tsx';
import { fieldsAt, type Path, withValue } from '../document/paths.ts';
import { useEditor } from '../store.ts';
import styles from './inspector.module.css';
import {
  cronOf,
  FIRST_SCHEDULE,
  LAST_USUAL_DAY,
  type UsualSchedule,
  usualScheduleOf,
} from './usual-schedule.ts';

const WAYS = [
  ['hourly', 'Every hour'],
  ['daily', 'Every day'],
  ['weekdays', 'Every weekday'],
  ['weekly', 'Every week'],
  ['monthly', 'Every month'],
  ['interval', 'At an interval'],
  ['cron', 'By a cron expression'],
] as const;
type Way = (typeof WAYS)[number][0];

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];
const OWN_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

const twoDigits = (number: number) => String(number).padStart(2, '0');

interface Props {
  path: Path;
  problems: ReadonlyMap<string, readonly Problem[]>;
}

export default function ScheduleFields({ path, problems }: Props) {
  const zonesId = useId();
  const trigger = useEditor(({ document }) => fieldsAt(document, path));
  const edit = useEditor((state) => state.edit);
  const readOnly = useEditor((state) => state.isReadOnly);
  // An expression that is being typed may pass through a usual schedule.
  const [prefersCron, setPrefersCron] = useState(false);
  const [cron, every, timezone] = [trigger.cron, trigger.every, trigger.timezone].map((value) =>
    value === undefined ? undefined : textOf(value),
  );
  const usual = cron === undefined ? undefined : usualScheduleOf(cron);
  const isInterval = every !== undefined && cron === undefined;
  const way: Way = isInterval ? 'interval' : usual && !prefersCron ? usual.period : 'cron';
  const errorAt = (setting: string) => wordProblems(problems.get(setting) ?? []);

  function set(settings: Record<string, string | undefined>): void {
    edit(
      (document) =>
        Object.entries(settings).reduce(
          (changed, [name, value]) => withValue(changed, [...path, name], value),
          document,
        ),
      [...path, ...Object.keys(settings)].join('.'),
    );
  }

  function choose(next: Way): void {
    setPrefersCron(next === 'cron');
    if (next === 'interval') set({ cron: undefined, timezone: undefined, every: every ?? '15m' });
    else if (next === 'cron') set({ every: undefined, cron: cron ?? cronOf(FIRST_SCHEDULE) });
    else set({ every: undefined, cron: cronOf({ ...(usual ?? FIRST_SCHEDULE), period: next }) });
  }

  const offersOwnZone = !readOnly && OWN_ZONE !== (timezone ?? 'UTC');
  return (
    <>
      <div className={styles.sideBySide}>
        <Field label="Repeat">
          <Select
            disabled={readOnly}
            value={way}
            onChange={({ target }) => choose(WAYS[target.selectedIndex]?.[0] ?? way)}
          >
            {WAYS.map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        {usual && way === usual.period && (
          <UsualParts usual={usual} onChange={(next) => set({ cron: cronOf(next) })} />
        )}
      </div>
      {way === 'cron' && (
        <Field
          label="Cron expression"
          hint="Minute, hour, day, month and weekday; or six or seven Quartz fields."
          error={errorAt('cron')}
        >
          <Input
            readOnly={readOnly}
            spellCheck={false}
            placeholder="0 6 * * 1-5"
            value={cron ?? ''}
            onFocus={() => setPrefersCron(true)}
            onChange={({ target }) => set({ cron: target.value })}
          />
        </Field>
      )}
      {every !== undefined && (
        <Field label="Interval" hint="Such as 30s, 15m, 6h or 1d." error={errorAt('every')}>
          <Input
            readOnly={readOnly}
            value={every}
            onChange={({ target }) => set({ every: target.value || (isInterval ? '' : undefined) })}
          />
        </Field>
      )}
      {(!isInterval || timezone !== undefined) && (
        <Field
          label="Time zone"
          error={errorAt('timezone')}
          aside={
            offersOwnZone && (
              <Button small kind="quiet" onClick={() => set({ timezone: OWN_ZONE })}>
                Use {OWN_ZONE}
              </Button>
            )
          }
        >
          <Input
            list={zonesId}
            readOnly={readOnly}
            spellCheck={false}
            placeholder="UTC"
            value={timezone ?? ''}
            onChange={({ target }) => set({ timezone: target.value || undefined })}
          />
          <datalist id={zonesId}>
            {ZONES.map((zone) => (
              <option key={zone} value={zone} />
            ))}
          </datalist>
        </Field>
      )}
      <NextTimes cron={cron} every={every} timezone={timezone} />
    </>
  );
}

function UsualParts({
  usual,
  onChange,
}: {
  usual: UsualSchedule;
  onChange(usual: UsualSchedule): void;
}) {
  const readOnly = useEditor((state) => state.isReadOnly);
  const time = `${twoDigits(usual.hour)}:${twoDigits(usual.minute)}`;
  // A time input is empty while any part of it is.
  const [draft, setDraft] = useDraft('time', time);

  function numberChoice(
    label: string,
    part: 'minute' | 'weekday' | 'day',
    names: string[],
    first = 0,
  ) {
    return (
      <Field label={label}>
        <Select
          disabled={readOnly}
          value={usual[part]}
          onChange={({ target }) => onChange({ ...usual, [part]: Number(target.value) })}
        >
          {names.map((name, place) => (
            <option key={name} value={first + place}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
    );
  }

  function typeTime(text: string): void {
    const [hour, minute] = text.split(':').map(Number);
    setDraft(text === '' ? { text, standsFor: time } : undefined);
    if (hour !== undefined && minute !== undefined) onChange({ ...usual, hour, minute });
  }

  if (usual.period === 'hourly') {
    return numberChoice(
      'At minute',
      'minute',
      Array.from({ length: 60 }, (_, at) => twoDigits(at)),
    );
  }
  const days = Array.from({ length: LAST_USUAL_DAY }, (_, at) => String(at + 1));
  return (
    <>
      {usual.period === 'weekly' && numberChoice('Day', 'weekday', WEEKDAYS)}
      {usual.period === 'monthly' && numberChoice('Day', 'day', days, 1)}
      <Field label="Time">
        <Input
          type="time"
          readOnly={readOnly}
          value={draft?.text ?? time}
          onChange={({ target }) => typeTime(target.value)}
          onBlur={() => setDraft(undefined)}
        />
      </Field>
    </>
  );
}
