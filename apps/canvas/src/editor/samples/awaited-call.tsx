import { asList, messageOf, textOf } from '@millrace/values';
import { useEffect, useEffectEvent } from 'react';
import { toast } from 'sonner';
import type { ReplyOf } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { curlCommand } from '../../pages/flow-tabs/curl-command.ts';
import { Button } from '../../ui/button.tsx';
import { CopyField } from '../../ui/copy-field.tsx';
import { Notice } from '../../ui/display.tsx';
import { nodeId } from '../document/nodes.ts';
import { valueAt } from '../document/paths.ts';
import { useEditor } from '../store.ts';
import { usePins } from './pins.ts';
import styles from './samples.module.css';

const POLL_MILLISECONDS = 700;

interface Props {
  trigger: string;
  capture: ReplyOf<'POST /api/flows/:flow/captures'>;
  onEnd(): void;
}

/** Shows a capture's one-time address, and pins the call that comes to it. */
export function AwaitedCall({ trigger, capture: { id, url }, onEnd }: Props) {
  const flow = useEditor((state) => state.flowId);
  const methods = useEditor(({ document }) => valueAt(document, ['triggers', trigger, 'methods']));
  const pins = usePins();
  const { data, error } = useApi(
    'GET /api/flows/:flow/captures/:id',
    { params: { flow, id } },
    {
      refetchInterval: ({ state }) => !state.error && !state.data?.record && POLL_MILLISECONDS,
      // The call is usually made from another window.
      refetchIntervalInBackground: true,
    },
  );
  const record = data?.record ?? undefined;
  const pin = useAction(() => pins.put(nodeId('trigger', trigger), asList(record)), {
    showsError: true,
    onDone() {
      toast.success('The call is pinned as the sample.');
      onEnd();
    },
  });
  const pinIt = useEffectEvent(() => pin.mutate());
  const hasCome = record !== undefined;
  useEffect(() => void (hasCome && pinIt()), [hasCome]);

  const trouble = error ?? pin.error;
  return (
    <div className={styles.capture}>
      <div className="row">
        <div className="grow">
          {trouble ? (
            <Notice tone="warn">{messageOf(trouble)}</Notice>
          ) : (
            <p role="status" className={styles.waiting}>
              Waiting for a call. This address takes one, needs no secret and starts no run.
            </p>
          )}
        </div>
        <Button small onClick={onEnd}>
          Cancel
        </Button>
      </div>
      <CopyField what="one-time URL" text={url} />
      <CopyField
        what="curl line"
        text={curlCommand({ url, auth: 'none', methods: asList(methods).map(textOf) })}
      />
    </div>
  );
}
