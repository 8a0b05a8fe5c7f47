import { Download, Ellipsis, Eye, File, Folder, Replace, Trash2 } from 'lucide-react';
import { Link } from 'wouter';
import { call } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { IconButton } from '../../ui/button.tsx';
import { ActionsCell } from '../../ui/cells.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { counted, fileSize } from '../../ui/format.ts';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu.tsx';
import { Time } from '../../ui/time.tsx';
import type { Entry } from './entries.ts';
import styles from './files.module.css';
import { downloadUrlOf, hrefOf } from './place.ts';
import { pickFiles, replace } from './upload.ts';

interface Props {
  entry: Entry;
  connection: string | undefined;
  onPreview(): void;
}

export function FileRow(props: Props) {
  const { entry, connection, onPreview } = props;
  const { name, path, size, modifiedAt, files } = entry;
  return (
    <tr>
      <td>
        {files === undefined ? (
          <button type="button" className={styles.entry} onClick={onPreview}>
            <File />
            {name}
          </button>
        ) : (
          <div className="row">
            <Link href={hrefOf({ connection, folder: path })} className={styles.entry}>
              <Folder className={styles.folder} />
              {name}
            </Link>
            <span className="muted">{counted(files, 'file')}</span>
          </div>
        )}
      </td>
      <td className={styles.figure}>{fileSize(size)}</td>
      <td className={styles.figure}>
        <Time at={modifiedAt} />
      </td>
      <ActionsCell>{files === undefined && <FileActions {...props} />}</ActionsCell>
    </tr>
  );
}

function FileActions({ entry, connection, onPreview }: Props) {
  const { name, path } = entry;
  const remove = useAction(
    () => call('DELETE /api/files/content', { query: { path, connection } }),
    { refreshes: ['GET /api/files'], done: `Deleted ${name}.` },
  );

  async function askToDelete(): Promise<void> {
    const text = 'It cannot be brought back.';
    const question = { title: `Delete ${name}?`, text, action: 'Delete', isDangerous: true };
    if (await confirm(question)) remove.mutate();
  }

  const pickReplacement = () =>
    pickFiles(false, ([file]) => file && replace(entry, file, connection));

  return (
    <>
      <a
        href={downloadUrlOf(path, connection)}
        download={name}
        aria-label={`Download ${name}`}
        title="Download"
        className={styles.download}
      >
        <Download />
      </a>
      <Menu trigger={<IconButton small icon={Ellipsis} label={`More for ${name}`} />}>
        <MenuItem icon={Eye} onSelect={onPreview}>
          Preview
        </MenuItem>
        <MenuItem icon={Replace} onSelect={pickReplacement}>
          Replace…
        </MenuItem>
        <MenuSeparator />
        <MenuItem isDangerous icon={Trash2} onSelect={askToDelete}>
          Delete
        </MenuItem>
      </Menu>
    </>
  );
}
