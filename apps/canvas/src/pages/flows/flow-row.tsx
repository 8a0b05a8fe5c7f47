import { CopyPlus, Download, Ellipsis, Tag, Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import { Link } from 'wouter';
import { call } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { useHasRole } from '../../app/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { ActionsCell, Detail } from '../../ui/cells.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Badge } from '../../ui/display.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu.tsx';
import { RunStatusBadge } from '../../ui/run-status.tsx';
import { Time } from '../../ui/time.tsx';
import { setParameters } from '../../ui/use-filters.ts';
import { TriggerLabel } from '../runs/trigger-label.tsx';
import { downloadFlow } from './download-flow.ts';
import { draftText, useDeleteFlow } from './flow-actions.ts';
import { type FlowSummary, flowPath } from './flow-list.ts';
import styles from './flows.module.css';
import { NewFlowDialog } from './new-flow-dialog.tsx';
import { TagsEditor } from './tags-editor.tsx';

export const FlowRow = memo(function FlowRow({ flow }: { flow: FlowSummary }) {
  const { id, name, description, tags, triggers, lastRun, nextRunAt } = flow;
  return (
    <tr>
      <td className={styles.about}>
        <div className={styles.tags}>
          <Link href={flowPath(id)} className={styles.name}>
            {name}
          </Link>
          {tags.map((tag) => (
            <button
              key={tag}
              type="button"
              className={styles.tag}
              aria-label={`Show flows tagged ${tag}`}
              onClick={() => setParameters({ tag, page: '' })}
            >
              {tag}
            </button>
          ))}
        </div>
        <Detail>
          <div className="clipped">{description || id}</div>
        </Detail>
      </td>
      <td>
        <FlowStatus flow={flow} />
      </td>
      <td className="muted">
        {(triggers.length > 0 ? triggers.toSorted() : ['manual']).map((trigger) => (
          <TriggerLabel key={trigger} trigger={trigger} />
        ))}
      </td>
      <td>
        {lastRun ? (
          <Link href={`/runs/${lastRun.id}`} className={styles.lastRun}>
            <RunStatusBadge status={lastRun.status} />
            <Time at={lastRun.startedAt} />
          </Link>
        ) : (
          <span className="muted">Never</span>
        )}
      </td>
      <td className="muted">{nextRunAt ? <Time at={nextRunAt} /> : '–'}</td>
      <ActionsCell>
        <FlowMenu flow={flow} />
      </ActionsCell>
    </tr>
  );
});

function FlowStatus({ flow }: { flow: FlowSummary }) {
  const activation = useAction(
    (isActive: boolean) =>
      call(`POST /api/flows/:flow/${isActive ? 'activate' : 'deactivate'}`, {
        params: { flow: flow.id },
      }),
    { refreshes: ['GET /api/flows'] },
  );
  const mayOperate = useHasRole('operator');
  if (flow.version === null) return <Badge>Draft</Badge>;
  const isActive = activation.isPending ? activation.variables : flow.isActive;
  return (
    <div className="row">
      {mayOperate && (
        <Switch
          aria-label={`Active: ${flow.name}`}
          checked={isActive}
          onCheckedChange={(checked) => activation.mutate(checked)}
        />
      )}
      <span className={isActive ? undefined : 'muted'}>{isActive ? 'Active' : 'Inactive'}</span>
      {flow.isBroken && <Badge tone="bad">Cannot run</Badge>}
      {flow.hasChanges && <Badge tone="warn">Edited</Badge>}
    </div>
  );
}

function FlowMenu({ flow }: { flow: FlowSummary }) {
  const download = useAction(async () => downloadFlow(flow.id, await draftText(flow.id)));
  const askToDelete = useDeleteFlow(flow);
  const mayEdit = useHasRole('editor');
  const [dialog, setDialog] = useState<'duplicate' | 'tags'>();
  const close = () => setDialog(undefined);
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${flow.name}`} />}>
        <MenuItem icon={Download} onSelect={() => download.mutate()}>
          Export
        </MenuItem>
        {mayEdit && (
          <>
            <MenuItem icon={CopyPlus} onSelect={() => setDialog('duplicate')}>
              Duplicate
            </MenuItem>
            <MenuItem icon={Tag} onSelect={() => setDialog('tags')}>
              Tags
            </MenuItem>
            <MenuSeparator />
            <MenuItem icon={Trash2} isDangerous onSelect={askToDelete}>
              Delete
            </MenuItem>
          </>
        )}
      </Menu>
      {dialog === 'duplicate' && <NewFlowDialog original={flow} onClose={close} />}
      {dialog === 'tags' && (
        <Dialog
          title={`Tags of “${flow.name}”`}
          footer={<Button onClick={close}>Done</Button>}
          onClose={close}
        >
          <TagsEditor flowId={flow.id} />
        </Dialog>
      )}
    </>
  );
}
