import { Eye, EyeOff, KeyRound, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { call, type ReplyOf } from '../../api/client.ts';
import { useLiveEvents } from '../../api/live.ts';
import { refresh, useAction, useApi } from '../../api/queries.ts';
import { isAtLeast } from '../../app/session.ts';
import { textAt } from '../../editor/document/paths.ts';
import { useEditor } from '../../editor/store.ts';
import { Button } from '../../ui/button.tsx';
import { CopyField } from '../../ui/copy-field.tsx';
import { Loaded, Notice } from '../../ui/display.tsx';
import { moment } from '../../ui/format.ts';
import { useFlowSummary } from '../flows/flow-list.ts';
import { curlCommand, SECRET_PLACEHOLDER } from './curl-command.ts';
import styles from './flow-tabs.module.css';
import { SecretDialog } from './secret-dialog.tsx';

type Webhook = ReplyOf<'GET /api/flows/:flow/webhooks'>['webhooks'][number];

interface AddressProps {
  flowId: string;
  trigger: string;
}

const UNPUBLISHED = 'Publish the flow to get this webhook’s address and secret.';

/** A published webhook's URL, secret and curl line. Before a publish, it says so. */
export function WebhookAddress(props: AddressProps) {
  const flow = useFlowSummary(props.flowId);
  const mayEdit = useEditor(({ role }) => isAtLeast(role, 'editor'));
  if (!mayEdit) return <Notice>An editor of this flow can see the address and the secret.</Notice>;
  if (!flow) return null;
  if (flow.version === null) return <Notice>{UNPUBLISHED}</Notice>;
  if (flow.isBroken) {
    return <Notice tone="warn">The published version cannot run. Fix it, and publish it.</Notice>;
  }
  return <PublishedAddress {...props} />;
}

function PublishedAddress({ flowId: flow, trigger }: AddressProps) {
  const query = useApi('GET /api/flows/:flow/webhooks', { params: { flow } });
  useLiveEvents((event) => {
    if (event.type === 'flow' && event.flow === flow) void refresh('GET /api/flows/:flow/webhooks');
  });
  return (
    <Loaded query={query}>
      {({ webhooks }) => {
        const webhook = webhooks.find((each) => each.trigger === trigger);
        if (!webhook) return <Notice>{UNPUBLISHED}</Notice>;
        return <Address key={trigger} flow={flow} webhook={webhook} />;
      }}
    </Loaded>
  );
}

function Address({ flow, webhook }: { flow: string; webhook: Webhook }) {
  const [secret, setSecret] = useState<string>();
  const needsSecret = webhook.auth !== 'none';
  const draftedAuth = useEditor(
    ({ document }) => textAt(document, ['triggers', webhook.trigger, 'auth']) ?? 'secret',
  );
  return (
    <div className="stack">
      {draftedAuth !== webhook.auth && (
        <Notice tone="accent">The change of authentication holds once it is published.</Notice>
      )}
      {!webhook.active && (
        <Notice tone="warn">It answers 404, as it is disabled or the flow is inactive.</Notice>
      )}
      <div className={styles.labelled}>
        <span>URL</span>
        <CopyField what="webhook URL" text={webhook.url} />
      </div>
      {needsSecret && <Secret flow={flow} webhook={webhook} secret={secret} onChange={setSecret} />}
      <div className={styles.labelled}>
        <span>Try it</span>
        <CopyField what="curl command" text={curlCommand(webhook, secret)} />
        {needsSecret && !secret && <p>Reveal the secret to fill in {SECRET_PLACEHOLDER}.</p>}
      </div>
    </div>
  );
}

interface SecretProps {
  flow: string;
  webhook: Webhook;
  /** Undefined while it is hidden. */
  secret: string | undefined;
  onChange(secret: string | undefined): void;
}

function Secret({ flow, webhook, secret, onChange }: SecretProps) {
  const params = { flow, trigger: webhook.trigger };
  const [dialog, setDialog] = useState<'renew' | 'set'>();
  const reveal = useAction(
    () => call('POST /api/flows/:flow/webhooks/:trigger/secret/reveal', { params }),
    { refreshes: ['GET /api/flows/:flow/webhooks'], onDone: (reply) => onChange(reply.secret) },
  );
  const oldWorksUntil = webhook.secret?.oldWorksUntil;
  return (
    <div className={styles.labelled}>
      <span>Secret</span>
      {secret ? (
        <CopyField what="secret" text={secret} />
      ) : (
        <code aria-hidden className={styles.hidden}>
          {'•'.repeat(28)}
        </code>
      )}
      {!webhook.secret && <p>Every call is refused until you reveal a secret or set one.</p>}
      {oldWorksUntil && <p>The old secret works until {moment(oldWorksUntil)}.</p>}
      <div className={styles.buttons}>
        <Button
          small
          icon={secret ? EyeOff : Eye}
          onClick={() => (secret ? onChange(undefined) : reveal.mutate())}
        >
          {secret ? 'Hide secret' : 'Reveal secret'}
        </Button>
        {webhook.secret && (
          <Button small kind="quiet" icon={RefreshCw} onClick={() => setDialog('renew')}>
            Renew
          </Button>
        )}
        <Button small kind="quiet" icon={KeyRound} onClick={() => setDialog('set')}>
          Use the sender’s secret
        </Button>
      </div>
      {dialog && (
        <SecretDialog
          params={params}
          isOwn={dialog === 'set'}
          replacesOne={!!webhook.secret}
          onChanged={onChange}
          onClose={() => setDialog(undefined)}
        />
      )}
    </div>
  );
}
