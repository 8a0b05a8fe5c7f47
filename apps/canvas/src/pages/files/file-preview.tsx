import { Download, FileQuestionMark } from 'lucide-react';
import type { ReplyOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { RecordsView } from '../../records/records-view.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { EmptyState, Loaded, Notice } from '../../ui/display.tsx';
import { counted, fileSize, fromNow } from '../../ui/format.ts';
import styles from './files.module.css';
import { downloadUrlOf, nameOf } from './place.ts';

type Preview = ReplyOf<'GET /api/files/preview'>;

const DELIMITED_NAME = /\.(?:csv|tsv|tab)(?:\.gz)?$/i;

interface Props {
  path: string;
  connection?: string;
  onClose(): void;
}

/** A file's first records, with a button that downloads it. */
export function FilePreviewDialog({ path, connection, onClose }: Props) {
  // A run may have replaced the file since it was last shown.
  const fresh = { gcTime: 0, refetchOnWindowFocus: false, structuralSharing: false };
  const query = useApi('GET /api/files/preview', { query: { path, connection } }, fresh);
  const name = nameOf(path);
  const footer = (
    <>
      <span className={`grow muted ${styles.extent}`}>{query.data && extentOf(query.data)}</span>
      <LinkButton
        kind="primary"
        icon={Download}
        href={downloadUrlOf(path, connection)}
        download={name}
      >
        Download
      </LinkButton>
    </>
  );
  const facts = [
    connection ? `${connection}: ${path}` : path !== name && path,
    query.data && `${fileSize(query.data.size)}, changed ${fromNow(query.data.modifiedAt)}`,
  ];
  return (
    <Dialog
      title={name}
      description={facts.filter(Boolean).join(' · ') || path}
      width={960}
      footer={footer}
      onClose={onClose}
    >
      <Loaded query={query}>{(preview) => <Content name={name} {...preview} />}</Loaded>
    </Dialog>
  );
}

function extentOf({ records, hasMore }: Preview): string {
  if (!records) return hasMore ? 'The start of the file' : '';
  return `${hasMore ? 'The first ' : ''}${counted(records.length, 'record')}`;
}

function Content({ name, size, records, text, notes }: Preview & { name: string }) {
  return (
    <>
      {notes.length > 0 && <Notice>{notes.join('\n')}</Notice>}
      {records && (
        <div className={styles.content}>
          <RecordsView
            label={`Records of ${name}`}
            records={records}
            view="table"
            isAllText={DELIMITED_NAME.test(name)}
          />
        </div>
      )}
      {text && (
        <textarea readOnly aria-label={`Text of ${name}`} className={styles.content} value={text} />
      )}
      {!records && !text && (
        <EmptyState icon={FileQuestionMark} title={size === 0 ? 'It is empty' : 'No preview'}>
          {size === 0 ? 'The file has no content.' : 'It is not text. Download it to open it.'}
        </EmptyState>
      )}
    </>
  );
}
