import { messageOf } from '@millrace/values';
import { Activity, Pencil, RotateCw, StepForward, Workflow } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { useLocation, useParams } from 'wouter';
import { call } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { isAtLeast, type Role, useSession } from '../../app/session.ts';
import { documentOf } from '../../editor/frame/flow-text.ts';
import { TopBar } from '../../editor/frame/top-bar.tsx';
import { useOutline } from '../../editor/frame/use-outline.ts';
import { useRunOverlay } from '../../editor/run/use-run-overlay.ts';
import { createEditor, EditorContext, type Run } from '../../editor/store.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Badge, EmptyState, Loaded, Loading } from '../../ui/display.tsx';
import { moment } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { RunStatusBadge } from '../../ui/run-status.tsx';
import { useFlowSummary } from '../flows/flow-list.ts';

const CanvasTab = lazy(() => import('../../editor/canvas-tab.tsx'));
const RejectsList = lazy(async () => ({
  default: (await import('../rejects/rejects-list.tsx')).RejectsList,
}));

const TABS = [
  { path: '', name: 'Canvas', View: RunDrawing },
  { path: 'details', name: 'Details', View: lazy(() => import('./run-details.tsx')) },
  { path: 'log', name: 'Log', View: lazy(() => import('./run-log.tsx')) },
  { path: 'rejects', name: 'Rejects', View: RunRejects },
];

export default function RunPage() {
  const { run: id = '', tab = '' } = useParams();
  const { data: run, error } = useApi('GET /api/runs/:run', { params: { run: id } });
  const flow = useFlowSummary(run?.flow ?? '');
  if (!run && !error) return <Loading />;
  if (!run) {
    return (
      <EmptyState
        icon={Activity}
        title="This run cannot be shown"
        actions={<LinkButton href="/runs">Go to runs</LinkButton>}
      >
        {messageOf(error)}
      </EmptyState>
    );
  }
  const View = TABS.find(({ path }) => path === tab)?.View ?? RunDrawing;
  return (
    <>
      <TopBar
        parent={{ name: flow?.name || run.flow, href: `/flows/${run.flow}/runs` }}
        title={moment(run.startedAt)}
        state={
          tab === '' ? (
            run.version !== null && <Badge>Version {run.version}</Badge>
          ) : (
            <RunStatusBadge status={run.status} />
          )
        }
        tabs={TABS.map(({ path, name }) => ({
          name,
          href: `/runs/${id}${path && `/${path}`}`,
          isCurrent: path === tab,
        }))}
        actions={<RunActions run={run} />}
      />
      <Suspense fallback={<Loading />}>
        <View run={run} />
      </Suspense>
    </>
  );
}

function useRole(): Role {
  return useSession().data?.role ?? 'viewer';
}

function RunActions({ run }: { run: Run }) {
  const role = useRole();
  const [, navigate] = useLocation();
  const again = useAction(
    (route: 'POST /api/runs/:run/retry' | 'POST /api/runs/:run/resume') =>
      call(route, { params: { run: run.id } }),
    { onDone: ({ id }) => navigate(`/runs/${id}`) },
  );
  const mayRetry =
    ['failed', 'cancelled'].includes(run.status) &&
    run.version !== null &&
    isAtLeast(role, 'operator');
  const mayFix = run.status === 'failed' && isAtLeast(role, 'editor');
  return (
    <>
      {mayRetry && run.report?.stages.some(({ canResume }) => canResume) && (
        <Button
          icon={StepForward}
          disabled={again.isPending}
          onClick={() => again.mutate('POST /api/runs/:run/resume')}
        >
          Resume
        </Button>
      )}
      {mayRetry && (
        <Button
          icon={RotateCw}
          disabled={again.isPending}
          onClick={() => again.mutate('POST /api/runs/:run/retry')}
        >
          Retry
        </Button>
      )}
      <LinkButton
        kind={mayFix ? 'primary' : 'plain'}
        icon={mayFix ? Pencil : Workflow}
        href={`/flows/${run.flow}?run=${run.id}`}
      >
        {mayFix ? 'Fix in the editor' : 'Open the flow'}
      </LinkButton>
    </>
  );
}

function RunDrawing({ run }: { run: Run }) {
  const { flow, version } = run;
  const query = useApi(
    'GET /api/flows/:flow/versions/:version',
    { params: { flow, version: version ?? 0 } },
    { enabled: version !== null, staleTime: Infinity },
  );
  if (version !== null)
    return (
      <Loaded query={query}>
        {({ text }) => <Version key={version} run={run} version={version} text={text} />}
      </Loaded>
    );
  return (
    <EmptyState
      icon={Workflow}
      title="There is no drawing of this run"
      actions={<LinkButton href={`/runs/${run.id}/details`}>See its details</LinkButton>}
    >
      It was run from a file, so the server has no copy of its flow.
    </EmptyState>
  );
}

function Version({ run, version, text }: { run: Run; version: number; text: string }) {
  const role = useRole();
  const [editor] = useState(() => createEditor(run.flow, documentOf(text), role, true));
  useOutline(editor, version);
  useRunOverlay(editor, run.id);
  return (
    <EditorContext value={editor}>
      <CanvasTab />
    </EditorContext>
  );
}

function RunRejects({ run }: { run: Run }) {
  return (
    <Page isTab title="Rejects">
      <RejectsList flow={run.flow} run={run.id} />
    </Page>
  );
}
