import { useState } from 'react';
import { call } from '../../api/client.ts';
import { Field, Input, Select } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';

const SHORTEST_SECRET = 16;

const GRACE_PERIODS = [
  [0, 'Stops working at once'],
  [60, 'Works for another hour'],
  [24 * 60, 'Works for another day'],
  [7 * 24 * 60, 'Works for another week'],
] as const;

interface SecretDialogProps {
  params: { flow: string; trigger: string };
  /** The user gives the secret, and the server does not make one. */
  isOwn: boolean;
  replacesOne: boolean;
  /** Gives the secret to show, if it is one that the user has not seen. */
  onChanged(secret: string | undefined): void;
  onClose(): void;
}

export function SecretDialog(props: SecretDialogProps) {
  const { params, isOwn, replacesOne, onChanged, onClose } = props;
  const [secret, setSecret] = useState('');
  const [keepOldMinutes, setKeepOldMinutes] = useState(0);

  async function replace(): Promise<void> {
    const reply = isOwn
      ? await call('PUT /api/flows/:flow/webhooks/:trigger/secret', {
          params,
          body: { secret, keepOldMinutes },
        })
      : await call('POST /api/flows/:flow/webhooks/:trigger/secret/renew', {
          params,
          body: { keepOldMinutes },
        });
    onChanged(reply?.secret);
  }

  return (
    <FormDialog
      title={isOwn ? 'Use the sender’s secret' : 'Renew the secret'}
      description={
        isOwn
          ? 'Some services, such as Stripe and Slack, issue the secret that they sign with.'
          : 'Every sender will need the new secret.'
      }
      action={isOwn ? 'Save' : 'Renew'}
      work={replace}
      refreshes={['GET /api/flows/:flow/webhooks']}
      done="The secret is changed."
      onClose={onClose}
    >
      {isOwn && (
        <Field label="Secret" hint={`At least ${SHORTEST_SECRET} characters.`}>
          <Input
            required
            minLength={SHORTEST_SECRET}
            autoComplete="off"
            spellCheck={false}
            value={secret}
            onChange={({ target }) => setSecret(target.value)}
          />
        </Field>
      )}
      {replacesOne && (
        <Field label="The old one">
          <Select
            value={keepOldMinutes}
            onChange={({ target }) => setKeepOldMinutes(Number(target.value))}
          >
            {GRACE_PERIODS.map(([minutes, label]) => (
              <option key={minutes} value={minutes}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}
