import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useMemo } from 'react';
import { RecordsView } from '../../records/records-view.tsx';
import { isBlank } from '../../schema-form/schema.ts';
import { IconButton } from '../../ui/button.tsx';
import { Badge } from '../../ui/display.tsx';
import { valueAt } from '../document/paths.ts';
import { useEditor } from '../store.ts';
import { Nothing } from './panel-parts.tsx';
import { usePanel } from './panel-state.ts';
import styles from './samples.module.css';
import { useShownSamples } from './shown-samples.ts';
import { WhyNothing } from './why-nothing.tsx';

export function InSide({ id }: { id: string }) {
  const { in: samples, current, setCurrent, startsWithFailed } = useShownSamples();
  const view = usePanel((state) => state.view);
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const isUnwired = useEditor(({ document }) => !valueAt(document, ['blocks', id, 'from']));
  const all = useMemo(() => samples.map(({ record }) => record), [samples]);
  const one = useMemo(() => all.slice(current, current + 1), [all, current]);
  const step = (by: number) => setCurrent((current + by + all.length) % all.length);

  return (
    <section aria-label="In" className={styles.side}>
      <div className={styles.sideBar}>
        <h3>In</h3>
        <span className={styles.count}>{all.length}</span>
        <span className="grow" />
        {startsWithFailed && current === 0 && <Badge tone="bad">Failed in the run</Badge>}
        {all.length > 1 && (
          <>
            <IconButton small icon={ChevronLeft} label="Previous sample" onClick={() => step(-1)} />
            <span aria-live="polite" className={styles.place}>
              {current + 1} of {all.length}
            </span>
            <IconButton small icon={ChevronRight} label="Next sample" onClick={() => step(1)} />
          </>
        )}
      </div>
      <div className={styles.records}>
        {all.length === 0 ? (
          <WhyNothing id={id} side="in" />
        ) : isUnwired && !isReadOnly && all.every(isBlank) ? (
          <Nothing>No wire leads here, so it gets one empty record.</Nothing>
        ) : (
          <RecordsView
            label="Records in"
            view={view}
            records={view === 'tree' ? one : all}
            offersFields={!isReadOnly}
            current={{ place: current, onChange: setCurrent }}
          />
        )}
      </div>
    </section>
  );
}
