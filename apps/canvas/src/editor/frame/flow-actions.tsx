import { messageOf } from '@millrace/values';
import {
  ChevronDown,
  Download,
  Ellipsis,
  Play,
  RotateCcw,
  Settings2,
  SlidersHorizontal,
  Upload,
} from 'lucide-react';
import { lazy, Suspense, useId, useState } from 'react';
import { toast } from 'sonner';
import { useLocation } from 'wouter';
import { ApiError, call } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { isAtLeast } from '../../app/session.ts';
import { downloadFlow } from '../../pages/flows/download-flow.ts';
import { Button } from '../../ui/button.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Menu, MenuItem } from '../../ui/menu.tsx';
import { fieldsAt } from '../document/paths.ts';
import { useCommand } from '../graph/commands.ts';
import { mayPublish } from '../inspector/half-written.ts';
import { lacksInputs, type RunChoice } from '../run/run-choice.ts';
import { useEditor, useEditorStore } from '../store.ts';
import { useDraft, useDraftState } from './draft-context.ts';
import styles from './frame.module.css';
import { Mistakes, useShowMistake } from './mistakes.tsx';

const RunDialog = lazy(() => import('../run/run-dialog.tsx'));

export function FlowActions() {
  const editor = useEditorStore();
  const draft = useDraft();
  const [, navigate] = useLocation();
  const { flowId, role, isReadOnly } = editor.getState();
  const download = () => downloadFlow(flowId, draft.text);
  const openSettings = () => {
    navigate(`/flows/${flowId}`);
    editor.getState().inspect('');
  };
  useCommand({ id: 'export', title: 'Export the flow', icon: Download, run: download });
  useCommand({
    id: 'flow-settings',
    title: 'Name, inputs and notices',
    icon: Settings2,
    run: openSettings,
  });
  return (
    <>
      <Mistakes />
      {isAtLeast(role, 'operator') && <ActiveSwitch />}
      {!isReadOnly && <PublishButton />}
      {isAtLeast(role, 'operator') && <RunButton />}
      <Menu
        trigger={
          <Button kind="quiet" icon={Ellipsis} aria-label="More" style={{ padding: '0 7px' }} />
        }
      >
        <MenuItem icon={Settings2} onSelect={openSettings}>
          Name, inputs and notices
        </MenuItem>
        <MenuItem icon={Download} onSelect={download}>
          Export the flow
        </MenuItem>
      </Menu>
    </>
  );
}

/** Gives a function that says why a publish or a run was refused, and opens the first mistake. */
function useShowRefusal(): (error: unknown) => void {
  const showMistake = useShowMistake();
  return (error) => {
    const [first] = error instanceof ApiError ? error.problems : [];
    if (!first) return void toast.error(messageOf(error));
    showMistake(first);
    const place = [first.block, first.setting].filter(Boolean).join(' › ');
    toast.error(place ? `Fix ${place} first` : 'Fix this first', { description: first.message });
  };
}

/** It stays until it is closed, as it may call for a change to the flow. */
function showNotice(notice: string | undefined): void {
  if (notice) toast.warning(notice, { id: notice, duration: Infinity, closeButton: true });
}

function ActiveSwitch() {
  const id = useId();
  const draft = useDraft();
  const { id: flow, isActive, version } = useDraftState((state) => state.saved);
  const hasTriggers = useEditor(
    ({ document }) => Object.keys(fieldsAt(document, ['triggers'])).length > 0,
  );
  const turn = useAction(async (isOn: boolean) => {
    await call(isOn ? 'POST /api/flows/:flow/activate' : 'POST /api/flows/:flow/deactivate', {
      params: { flow },
    });
    await draft.refresh();
  });
  if (version === null || !hasTriggers) return null;
  return (
    <div className="row" title="Whether its triggers fire">
      <Switch id={id} checked={isActive} onCheckedChange={(isOn) => turn.mutate(isOn)} />
      <label htmlFor={id}>Active</label>
    </div>
  );
}

function PublishButton() {
  const editor = useEditorStore();
  const draft = useDraft();
  const showRefusal = useShowRefusal();
  const isCurrent = useDraftState(
    ({ saved, status }) => status === 'saved' && saved.version !== null && !saved.hasChanges,
  );
  const publish = useAction(() => draft.publish().then(showNotice), {
    showsError: true,
    refreshes: [
      'GET /api/flows/:flow/versions',
      'GET /api/flows/:flow/webhooks',
      'GET /api/flows/:flow/schedules',
    ],
    onDone: () => toast.success(`Published version ${draft.state.getState().saved.version}.`),
  });
  const run = async () => {
    if (await mayPublish(editor)) publish.mutate(undefined, { onError: showRefusal });
  };
  useCommand({ id: 'publish', title: 'Publish', icon: Upload, run });
  return (
    <Button disabled={isCurrent} isBusy={publish.isPending} onClick={run}>
      {isCurrent ? 'Published' : 'Publish'}
    </Button>
  );
}

function RunButton() {
  const editor = useEditorStore();
  const draft = useDraft();
  const showRefusal = useShowRefusal();
  const [, navigate] = useLocation();
  const [inputs, setInputs] = useState<RunChoice['inputs']>({});
  const [asked, setAsked] = useState<RunChoice>();
  const start = useAction(
    async (body: RunChoice) => {
      const { flowId: flow, isReadOnly } = editor.getState();
      if (!(await mayPublish(editor))) return;
      if (!isReadOnly) showNotice(await draft.publish());
      const { id } = await call('POST /api/flows/:flow/runs', { params: { flow }, body });
      navigate(`/flows/${flow}?run=${id}`, { replace: location.pathname === `/flows/${flow}` });
    },
    {
      showsError: true,
      refreshes: ['GET /api/flows/:flow/versions', 'GET /api/flows/:flow/webhooks'],
    },
  );

  function run(choice: RunChoice): void {
    if (start.isPending) return;
    if (lacksInputs(editor.getState().document, choice)) setAsked(choice);
    else start.mutate(choice, { onError: showRefusal });
  }
  const runPlainly = () => run({ inputs, mode: 'incremental' });
  const runInFull = () => run({ inputs, mode: 'full' });
  const ask = () => setAsked({ inputs, mode: 'incremental' });
  useCommand({ id: 'run', title: 'Run', icon: Play, shortcut: 'Mod+Enter', run: runPlainly });
  useCommand({ id: 'run-options', title: 'Run with options…', icon: SlidersHorizontal, run: ask });

  return (
    <>
      <div className={styles.split}>
        <Button kind="primary" icon={Play} isBusy={start.isPending} onClick={runPlainly}>
          Run
        </Button>
        <Menu trigger={<Button kind="primary" icon={ChevronDown} aria-label="Other ways to run" />}>
          <MenuItem icon={RotateCcw} onSelect={runInFull}>
            Run in full
          </MenuItem>
          <MenuItem icon={SlidersHorizontal} onSelect={ask}>
            Run with options…
          </MenuItem>
        </Menu>
      </div>
      <Suspense>
        {asked && (
          <RunDialog
            choice={asked}
            onClose={() => setAsked(undefined)}
            onRun={(choice) => {
              setAsked(undefined);
              setInputs(choice.inputs);
              start.mutate(choice, { onError: showRefusal });
            }}
          />
        )}
      </Suspense>
    </>
  );
}
