import { FolderOpen, FolderPlus, Upload } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Columns } from '../../ui/cells.tsx';
import { EmptyState, Loaded, Notice, Table } from '../../ui/display.tsx';
import { FilterBar, NoMatch, SearchBox } from '../../ui/filters.tsx';
import { ForRole } from '../../ui/for-role.tsx';
import { counted } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { Pager, pageOf, usePaging } from '../../ui/pager.tsx';
import { setParameters, useFilters, useParameters } from '../../ui/use-filters.ts';
import { DropZone } from './drop-zone.tsx';
import type { Entry } from './entries.ts';
import { FilePreviewDialog } from './file-preview.tsx';
import { FileRow } from './file-row.tsx';
import { NewFolderDialog } from './new-folder-dialog.tsx';
import { nameOf, type Place, pathIn } from './place.ts';
import { PlaceBar } from './place-bar.tsx';
import { pickFiles, uploadAll } from './upload.ts';
import { MOST_FILES, useFolder } from './use-folder.ts';

const PAGE_SIZE = 100;

export default function FilesPage() {
  return (
    <ForRole least="editor" title="Files">
      <Files />
    </ForRole>
  );
}

function Files() {
  const parameters = useParameters();
  const place: Place = {
    connection: parameters.get('connection') || undefined,
    folder: (parameters.get('folder') ?? '').replace(/^\/+|\/+$/g, ''),
  };
  const shown = parameters.get('file');
  const filters = useFilters('search');
  const { query, entries } = useFolder(place);
  const [isNaming, setNaming] = useState(false);
  const upload = (files: File[]) => void uploadAll(files, place, entries);
  const pick = () => pickFiles(true, upload);

  const actions = (
    <>
      <Button icon={FolderPlus} onClick={() => setNaming(true)}>
        New folder
      </Button>
      <Button kind="primary" icon={Upload} onClick={pick}>
        Upload
      </Button>
    </>
  );
  const empty = (
    <EmptyState
      icon={FolderOpen}
      title="No files here yet"
      actions={<Button onClick={pick}>Choose files</Button>}
    >
      Drop files on this page for a flow to read. What flows write shows up here too.
    </EmptyState>
  );
  return (
    <DropZone
      hint={`Drop to upload${place.folder && ` to ${nameOf(place.folder)}`}`}
      onDrop={upload}
    >
      <Page title="Files" description="What flows read and write." actions={actions}>
        <FilterBar>
          <PlaceBar {...place} />
          {entries.length > 0 && (
            <SearchBox
              label="Search this folder"
              value={filters.get('search')}
              onChange={(value) => filters.set('search', value)}
            />
          )}
        </FilterBar>
        {query.data?.notice && <Notice>{query.data.notice}</Notice>}
        {query.data?.hasMore && (
          <Notice>
            There are over {counted(MOST_FILES, 'file')} under this folder, so some are not shown.
          </Notice>
        )}
        <Loaded query={query}>
          {() => (entries.length === 0 ? empty : <Listing entries={entries} place={place} />)}
        </Loaded>
      </Page>
      {isNaming && <NewFolderDialog place={place} onClose={() => setNaming(false)} />}
      {shown && (
        <FilePreviewDialog
          path={pathIn(place.folder, shown)}
          connection={place.connection}
          onClose={() => setParameters({ file: '' })}
        />
      )}
    </DropZone>
  );
}

function Listing({ entries, place }: { entries: readonly Entry[]; place: Place }) {
  const filters = useFilters('search');
  const paging = usePaging();
  const search = filters.get('search')?.toLowerCase() ?? '';
  const found = entries.filter(({ name }) => name.toLowerCase().includes(search));
  const { items, next } = pageOf(found, paging, PAGE_SIZE);
  if (found.length === 0) return <NoMatch what="files" onClear={filters.clear} />;
  return (
    <>
      <Table label="Files">
        <Columns names={['Name', 'Size', 'Changed']} hasActions />
        <tbody>
          {items.map((entry) => (
            <FileRow
              key={entry.files === undefined ? entry.path : `${entry.path}/`}
              entry={entry}
              connection={place.connection}
              onPreview={() => setParameters({ file: entry.name })}
            />
          ))}
        </tbody>
      </Table>
      <Pager paging={paging} next={next}>
        {counted(found.length, 'item')}
      </Pager>
    </>
  );
}
