import { Download } from 'lucide-react';
import { refresh } from '../../api/queries.ts';
import { downloadFlow } from '../../pages/flows/download-flow.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/display.tsx';
import { useEditor } from '../store.ts';
import { useDraft, useDraftState } from './draft-context.ts';
import styles from './frame.module.css';

export function SaveState() {
  const status = useDraftState((state) => state.status);
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const word = status === 'saved' ? 'Saved' : status === 'saving' ? 'Saving…' : 'Not saved';
  return <span className={styles.saveState}>{isReadOnly ? 'View only' : word}</span>;
}

/** Under the top bar, while edits cannot reach the server. */
export function SaveTrouble() {
  const draft = useDraft();
  const { status, cause, saved } = useDraftState((state) => state);
  if (status !== 'offline' && status !== 'refused' && status !== 'signedOut') return null;
  const outlook = status === 'offline' ? ', and will be saved once it is back' : '';
  // Another tab may have signed in since. If not, asking for the session leads to sign-in.
  const signIn = async () => (await draft.refresh()) || refresh('GET /api/session');
  return (
    <div className={styles.banner}>
      <Notice tone={status === 'offline' ? 'warn' : 'bad'}>
        <div className="row">
          <span className="grow">
            {cause} Your edits are kept in this browser{outlook}.
          </span>
          {status === 'signedOut' && (
            <Button small kind="primary" onClick={signIn}>
              Sign in
            </Button>
          )}
          <Button small icon={Download} onClick={() => downloadFlow(saved.id, draft.text)}>
            Download the flow
          </Button>
        </div>
      </Notice>
    </div>
  );
}
