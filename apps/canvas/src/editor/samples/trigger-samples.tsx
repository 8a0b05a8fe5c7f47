import { Radio } from 'lucide-react';
import { call } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { RecordsView } from '../../records/records-view.tsx';
import { Button } from '../../ui/button.tsx';
import { nodeId } from '../document/nodes.ts';
import { textAt } from '../document/paths.ts';
import { useEditor } from '../store.ts';
import { AwaitedCall } from './awaited-call.tsx';
import { Nothing, PanelFrame } from './panel-parts.tsx';
import { PinActions } from './pin-actions.tsx';
import { usePins } from './pins.ts';
import styles from './samples.module.css';

const EMPTY_CALL = { body: {}, headers: {}, query: {}, method: 'POST' };

/** The record that previews start from. */
export default function TriggerSamples({ name }: { name: string }) {
  const node = nodeId('trigger', name);
  const flow = useEditor((state) => state.flowId);
  const isWebhook = useEditor(
    ({ document }) => textAt(document, ['triggers', name, 'type']) === 'webhook',
  );
  const pins = usePins();
  const records = pins.of(node);
  const capture = useAction(() =>
    call('POST /api/flows/:flow/captures', { params: { flow }, body: { trigger: name } }),
  );
  const start = isWebhook && !capture.data && (
    <Button small icon={Radio} isBusy={capture.isPending} onClick={() => capture.mutate()}>
      Capture the next call
    </Button>
  );

  return (
    <PanelFrame status="What previews start from. Runs never use it.">
      <section aria-label="Starting record" className={styles.side}>
        <div className={styles.sideBar}>
          <h3 className="grow">Starting record</h3>
          {records && start}
          <PinActions
            node={node}
            isPinned={!!records}
            records={records ?? []}
            example={isWebhook ? EMPTY_CALL : {}}
          />
        </div>
        <div className={styles.records}>
          {capture.data ? (
            <AwaitedCall trigger={name} capture={capture.data} onEnd={capture.reset} />
          ) : records ? (
            <RecordsView label="Starting record" view="tree" records={records} offersFields />
          ) : (
            <Nothing action={start}>
              With a sample {isWebhook ? 'call' : 'record'}, the blocks after this show real fields.
            </Nothing>
          )}
        </div>
      </section>
    </PanelFrame>
  );
}
