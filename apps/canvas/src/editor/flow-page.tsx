import { messageOf } from '@millrace/values';
import { useQuery } from '@tanstack/react-query';
import { Workflow } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { useParams, useSearchParams } from 'wouter';
import { catalogueQuery } from '../api/catalogue.ts';
import type { ReplyOf } from '../api/client.ts';
import { useLiveEvents } from '../api/live.ts';
import { useApi } from '../api/queries.ts';
import { Boundary } from '../app/boundary.tsx';
import { useSession } from '../app/session.ts';
import { LinkButton } from '../ui/button.tsx';
import { EmptyState, Loading } from '../ui/display.tsx';
import CanvasTab from './canvas-tab.tsx';
import { textAt } from './document/paths.ts';
import { ConflictDialog } from './frame/conflict-dialog.tsx';
import { Draft } from './frame/draft.ts';
import { DraftContext } from './frame/draft-context.ts';
import { FlowActions } from './frame/flow-actions.tsx';
import { documentOf } from './frame/flow-text.ts';
import { SaveState, SaveTrouble } from './frame/save-state.tsx';
import { Stashes } from './frame/stash.ts';
import { TopBar } from './frame/top-bar.tsx';
import { useOutline } from './frame/use-outline.ts';
import { useRunOverlay } from './run/use-run-overlay.ts';
import { createEditor, EditorContext, useEditor } from './store.ts';

const TABS = [
  { path: '', name: 'Canvas', View: CanvasTab },
  { path: 'runs', name: 'Runs', View: lazy(() => import('../pages/runs/runs-tab.tsx')) },
  {
    path: 'triggers',
    name: 'Triggers',
    View: lazy(() => import('../pages/flow-tabs/triggers-tab.tsx')),
  },
  {
    path: 'pointers',
    name: 'Pointers',
    View: lazy(() => import('../pages/flow-tabs/pointers-tab.tsx')),
  },
  {
    path: 'rejects',
    name: 'Rejects',
    View: lazy(() => import('../pages/rejects/rejects-tab.tsx')),
  },
  {
    path: 'versions',
    name: 'Versions',
    View: lazy(() => import('../pages/flow-tabs/versions-tab.tsx')),
  },
  {
    path: 'settings',
    name: 'Settings',
    View: lazy(() => import('../pages/flow-tabs/settings-tab.tsx')),
  },
];

export default function FlowPage() {
  const { flow = '' } = useParams();
  // Read afresh on each visit, and from then on kept up by the draft.
  const { data, error, isFetchedAfterMount } = useApi(
    'GET /api/flows/:flow',
    { params: { flow } },
    { gcTime: 0, refetchOnWindowFocus: false, refetchOnReconnect: false },
  );
  const { isPending: lacksCatalogue } = useQuery(catalogueQuery);
  if (data && isFetchedAfterMount && !lacksCatalogue) return <Editor saved={data} />;
  if (!error) return <Loading />;
  return (
    <EmptyState
      icon={Workflow}
      title="This flow cannot be opened"
      actions={<LinkButton href="/">Go to flows</LinkButton>}
    >
      {messageOf(error)}
    </EmptyState>
  );
}

function Editor({ saved }: { saved: ReplyOf<'GET /api/flows/:flow'> }) {
  const { tab = '' } = useParams();
  const [search] = useSearchParams();
  const user = useSession().data?.name ?? '';
  const [editor] = useState(() => createEditor(saved.id, documentOf(saved.text), saved.role));
  const [draft] = useState(() => new Draft(editor, saved, new Stashes(user, saved.id)));
  useEffect(() => draft.open(), [draft]);
  useOutline(editor);
  useRunOverlay(editor, (tab === '' && search.get('run')) || undefined);
  useLiveEvents((event) => {
    const isNewDraft =
      event.type === 'draft' && event.revision > draft.state.getState().saved.revision;
    const isOurs = 'flow' in event && event.flow === saved.id;
    if (event.type === 'connected' || (isOurs && (isNewDraft || event.type === 'flow')))
      void draft.refresh();
  });

  const View = TABS.find(({ path }) => path === tab)?.View ?? CanvasTab;
  return (
    <EditorContext value={editor}>
      <DraftContext value={draft}>
        <FlowBar tab={tab} />
        <SaveTrouble />
        <Boundary key={tab}>
          <Suspense fallback={<Loading />}>
            <View />
          </Suspense>
        </Boundary>
        <ConflictDialog />
      </DraftContext>
    </EditorContext>
  );
}

function FlowBar({ tab }: { tab: string }) {
  const flowId = useEditor((state) => state.flowId);
  const title = useEditor(({ document }) => textAt(document, ['name'])) || flowId;
  const tabs = TABS.map(({ path, name }) => ({
    name,
    href: `/flows/${flowId}${path && `/${path}`}`,
    isCurrent: path === tab,
  }));
  return (
    <TopBar
      parent={{ name: 'Flows', href: '/' }}
      title={title}
      state={<SaveState />}
      tabs={tabs}
      actions={<FlowActions />}
    />
  );
}
