import { ChevronDown, ChevronUp, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { usePanel } from './panel-state.ts';
import styles from './samples.module.css';

const VIEWS = [
  ['table', 'Table'],
  ['tree', 'Tree'],
] as const;

interface FrameProps {
  status: ReactNode;
  actions?: ReactNode;
  /** Without it, the view is not for the user to choose. */
  hasViews?: boolean;
  notes?: readonly string[];
  children: ReactNode;
}

export function PanelFrame({ status, actions, hasViews, notes = [], children }: FrameProps) {
  const { isCollapsed, view } = usePanel();
  return (
    <>
      <div className={styles.bar}>
        <h2>Samples</h2>
        <span className="grow clipped muted">{status}</span>
        {!isCollapsed && actions}
        {!isCollapsed && hasViews && (
          <Segmented
            label="Show records as"
            value={view}
            choices={VIEWS}
            onChange={(next) => usePanel.setState({ view: next })}
          />
        )}
        <IconButton
          small
          icon={isCollapsed ? ChevronUp : ChevronDown}
          label={isCollapsed ? 'Show the samples' : 'Hide the samples'}
          onClick={() => usePanel.setState({ isCollapsed: !isCollapsed })}
        />
      </div>
      {!isCollapsed && <div className={styles.sides}>{children}</div>}
      {!isCollapsed && notes.length > 0 && (
        <p className={styles.footnote}>
          <Info />
          {notes.join(' ')}
        </p>
      )}
    </>
  );
}

/** Stands where records would, and says why there are none. */
export function Nothing({ action, children }: { action?: ReactNode; children: ReactNode }) {
  return (
    <div className={styles.nothing}>
      <p role="status">{children}</p>
      {action}
    </div>
  );
}
