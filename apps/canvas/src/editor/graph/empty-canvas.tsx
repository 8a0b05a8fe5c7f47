import { CloudDownload, FileInput, Webhook, Workflow } from 'lucide-react';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/display.tsx';
import { useEditor } from '../store.ts';
import { addNode, blockTemplate } from './actions/adding.ts';
import { useDrawing, useDrawn } from './drawing.ts';
import styles from './graph.module.css';
import { WEBHOOK_OFFER } from './menus/offers.ts';

const STARTS = [
  { title: 'Read from an API', icon: CloudDownload, template: blockTemplate('http.list') },
  { title: 'Read a file', icon: FileInput, template: blockTemplate('file.read') },
  { title: 'Receive a webhook', icon: Webhook, template: WEBHOOK_OFFER.template },
];

export function EmptyCanvas() {
  const drawing = useDrawing();
  const isEmpty = useDrawn((state) => state.nodes.length === 0);
  const isReadOnly = useEditor((state) => state.isReadOnly);
  if (!isEmpty) return null;

  const starts = STARTS.map(({ title, icon, template }) => (
    <Button key={title} icon={icon} onClick={() => addNode(drawing, template, {})}>
      {title}
    </Button>
  ));
  return (
    <div className={styles.empty}>
      {isReadOnly ? (
        <EmptyState icon={Workflow} title="This flow has no blocks">
          Someone who may edit it can add them.
        </EmptyState>
      ) : (
        <EmptyState icon={Workflow} title="Where do the records come from?" actions={starts}>
          Choose a start, or drop a CSV file here. The + beside a block adds the next step.
        </EmptyState>
      )}
    </div>
  );
}
