import { Boundary } from '../app/boundary.tsx';
import styles from './editor.module.css';
import { Graph } from './graph/graph.tsx';
import { Inspector } from './inspector/inspector.tsx';
import { RunBar } from './run/run-bar.tsx';
import { SampleProvider } from './samples/sample-provider.tsx';
import { SamplesPanel } from './samples/samples-panel.tsx';
import { useEditor } from './store.ts';

export default function CanvasTab() {
  const inspected = useEditor((state) => state.inspected);
  return (
    <SampleProvider>
      <div className={styles.workspace}>
        <div className={styles.drawingAndRecords}>
          <div className={styles.drawing}>
            <Graph />
          </div>
          <RunBar />
          <SamplesPanel />
        </div>
        <Boundary key={inspected}>
          <Inspector />
        </Boundary>
      </div>
    </SampleProvider>
  );
}
