import { type KeyboardEvent, lazy, Suspense, useEffect, useState } from 'react';
import { Loading } from '../../ui/display.tsx';
import { type NodeId, nodeOf } from '../document/nodes.ts';
import { valueAt } from '../document/paths.ts';
import { useCommand } from '../graph/commands.ts';
import { useEditor, useEditorStore } from '../store.ts';
import { focusInspector, followKeysOnCards, INSPECTOR_ID, returnFocus } from './focus.ts';
import styles from './inspector.module.css';

const InspectorBody = lazy(() => import('./inspector-body.tsx'));

/** The side panel of the editor's `inspected`. It draws nothing while that is absent or gone. */
export function Inspector() {
  const id = useEditor(({ inspected, document }) => {
    if (!inspected) return inspected;
    const { kind, path } = nodeOf(inspected);
    return kind !== 'note' && valueAt(document, path) !== undefined ? inspected : undefined;
  });
  useEffect(followKeysOnCards, []);
  return id !== undefined && <Panel key={id} id={id} />;
}

function Panel({ id }: { id: NodeId }) {
  const editor = useEditorStore();
  const [opener] = useState(document.activeElement);
  // The flow's own settings are opened from a menu, which leaves the focus far away.
  useEffect(() => void (id === '' && focusInspector()), [id]);
  useCommand({
    id: 'focus-inspector',
    title: 'Go to the settings panel',
    shortcut: 'S',
    run: focusInspector,
  });

  function close(): void {
    returnFocus(id, opener);
    editor.getState().inspect(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, currentTarget, defaultPrevented } = event;
    // Keys from a dialog come here too, as React bubbles them through its portal.
    if (!(target instanceof Node && currentTarget.contains(target))) return;
    if (key !== 'Escape' || defaultPrevented) return;
    event.preventDefault();
    close();
  }

  return (
    <aside
      id={INSPECTOR_ID}
      aria-label="Inspector"
      tabIndex={-1}
      className={styles.panel}
      onKeyDown={onKeyDown}
    >
      <Suspense fallback={<Loading />}>
        <InspectorBody id={id} onClose={close} />
      </Suspense>
    </aside>
  );
}
