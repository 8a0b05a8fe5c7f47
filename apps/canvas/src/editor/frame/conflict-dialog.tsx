import { stringifyJson, type Value } from '@millrace/values';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Table } from '../../ui/display.tsx';
import { useDraftState } from './draft-context.ts';
import styles from './frame.module.css';

export function ConflictDialog() {
  const question = useDraftState((state) => state.question);
  if (!question) return null;
  const { conflicts, answer } = question;
  return (
    <Dialog
      title="Someone else changed the same settings"
      description="All other changes, yours and theirs, are kept. Choose which to keep of these."
      width={720}
      // It has no safe default, so only an answer closes it.
      footer={
        <>
          <Button onClick={() => answer('theirs')}>Take theirs</Button>
          <Button kind="primary" onClick={() => answer('mine')}>
            Keep mine
          </Button>
        </>
      }
    >
      <Table label="Settings that differ">
        <thead>
          <tr>
            <th>Setting</th>
            <th>Mine</th>
            <th>Theirs</th>
          </tr>
        </thead>
        <tbody>
          {conflicts.map(({ path, mine, theirs }) => (
            <tr key={path.join('\n')}>
              <td>{path.filter((step) => step !== 'blocks' && step !== 'with').join(' › ')}</td>
              <td>
                <Side value={mine} />
              </td>
              <td>
                <Side value={theirs} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Dialog>
  );
}

function Side({ value }: { value: Value | undefined }) {
  if (value === undefined) return <span className="muted">Removed</span>;
  return (
    <pre className={styles.side}>{typeof value === 'string' ? value : stringifyJson(value, 2)}</pre>
  );
}
