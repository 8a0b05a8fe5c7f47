import { lazy, Suspense } from 'react';
import { Boundary } from '../../app/boundary.tsx';
import { nodeOf } from '../document/nodes.ts';
import { textAt } from '../document/paths.ts';
import { type EditorState, useEditor } from '../store.ts';
import { usePanel } from './panel-state.ts';
import { inspectedBlock } from './previews.ts';
import { ResizeHandle } from './resize-handle.tsx';
import styles from './samples.module.css';

const BlockSamples = lazy(() => import('./block-samples.tsx'));
const TriggerSamples = lazy(() => import('./trigger-samples.tsx'));

/** A schedule has no starting record, and where nothing can be previewed only a run has records. */
function sampledNode(state: EditorState): string | undefined {
  const { inspected = '', document, isReadOnly, run } = state;
  if (isReadOnly) return run && inspectedBlock(state);
  const { kind, path } = nodeOf(inspected);
  if (kind !== 'trigger') return inspectedBlock(state);
  const type = textAt(document, [...path, 'type']);
  return type === 'webhook' || type === 'flow' ? inspected : undefined;
}

/** The records into and out of the inspected block, under the drawing and beside the form. */
export function SamplesPanel() {
  const node = useEditor(sampledNode);
  const { height, isCollapsed } = usePanel();
  if (!node) return null;
  const { kind, name } = nodeOf(node);
  const Samples = kind === 'trigger' ? TriggerSamples : BlockSamples;
  return (
    <section
      aria-label="Samples"
      className={styles.panel}
      style={{ height: isCollapsed ? undefined : height }}
    >
      {!isCollapsed && <ResizeHandle />}
      <Boundary key={node}>
        <Suspense>
          <Samples name={name} />
        </Suspense>
      </Boundary>
    </section>
  );
}
