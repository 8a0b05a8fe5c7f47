import { Tabs } from 'radix-ui';
import { useState } from 'react';
import { useStore } from 'zustand';
import { RecordsView } from '../../records/records-view.tsx';
import { Notice } from '../../ui/display.tsx';
import { useEditor } from '../store.ts';
import { Failures } from './failures.tsx';
import { usePanel } from './panel-state.ts';
import { PinActions } from './pin-actions.tsx';
import styles from './samples.module.css';
import { useShownSamples } from './shown-samples.ts';
import { WhyNothing } from './why-nothing.tsx';

/** No port can have this name, as a wire could not spell it. */
const FAILED = '.failed';

export function OutSide({ id }: { id: string }) {
  const { out, failures, previews } = useShownSamples();
  const preview = useStore(previews.state, (state) => state.preview);
  const trouble = useStore(previews.state, (state) => state.trouble);
  const view = usePanel((state) => state.view);
  const mayPin = useEditor(
    ({ isReadOnly, outlines }) => !isReadOnly && outlines.get(id)?.ports.length !== 0,
  );
  const [chosen, setChosen] = useState<string>();

  const counts = new Map([...out].map(([port, records]) => [port, records.length]));
  if (counts.size === 0) counts.set('out', 0);
  if (failures.length > 0) counts.set(FAILED, failures.length);
  const tabs = [...counts.keys()];
  const [main = 'out'] = tabs;
  const gaveNothing = [...out.values()].every((records) => records.length === 0);
  const usual = gaveNothing && counts.has(FAILED) ? FAILED : main;
  const tab = chosen !== undefined && counts.has(chosen) ? chosen : usual;
  const records = out.get(tab) ?? [];

  return (
    <Tabs.Root asChild value={tab} onValueChange={setChosen}>
      <section aria-label="Out" className={styles.side}>
        <div className={styles.sideBar}>
          {main !== 'out' && <h3>Out</h3>}
          <Tabs.List aria-label="Ports" className={styles.tabs}>
            {tabs.map((port) => (
              <Tabs.Trigger key={port} value={port} data-failed={port === FAILED}>
                {port === FAILED ? 'Failed' : port === 'out' ? 'Out' : port}{' '}
                <span className={styles.count}>{counts.get(port)}</span>
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {mayPin && (
            <PinActions node={id} isPinned={!!preview?.isPinned} records={out.get(main) ?? []} />
          )}
        </div>
        {trouble && (
          <div className={styles.notes}>
            <Notice tone="warn">There is no new preview. {trouble}</Notice>
          </div>
        )}
        <Tabs.Content value={tab} tabIndex={tab === FAILED ? 0 : -1} className={styles.records}>
          {tab === FAILED ? (
            <Failures />
          ) : records.length > 0 ? (
            <RecordsView label="Records out" view={view} records={records} />
          ) : (
            <WhyNothing id={id} side="out" />
          )}
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
