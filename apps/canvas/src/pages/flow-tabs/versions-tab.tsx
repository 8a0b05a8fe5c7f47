import type { Fields } from '@millrace/values';
import { isSame } from '@millrace/values';
import { keepPreviousData } from '@tanstack/react-query';
import { History } from 'lucide-react';
import { toast } from 'sonner';
import { useLocation } from 'wouter';
import { useApi } from '../../api/queries.ts';
import { useDraftState } from '../../editor/frame/draft-context.ts';
import { useEditor, useEditorStore } from '../../editor/store.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Detail } from '../../ui/cells.tsx';
import { Badge, EmptyState, Loaded } from '../../ui/display.tsx';
import { Page } from '../../ui/page.tsx';
import { offsetOf, Pager, usePaging } from '../../ui/pager.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { Time } from '../../ui/time.tsx';
import { setParameters, useParameters } from '../../ui/use-filters.ts';
import { flowPath } from '../flows/flow-list.ts';
import { ChangesView } from './changes-view.tsx';
import { useVersion } from './use-version.ts';
import styles from './versions.module.css';

const PAGE_SIZE = 20;
const BEFORE_THE_FIRST = { version: 1 };

export default function VersionsTab() {
  const { id, version: current } = useDraftState((state) => state.saved);
  const asked = Number(useParameters().get('version'));
  return (
    <Page isTab title="Versions" description="Each publish makes a version, which never changes.">
      {current === null ? (
        <EmptyState
          icon={History}
          title="No versions yet"
          actions={<LinkButton href={flowPath(id)}>Go to the canvas</LinkButton>}
        >
          Publish the flow to make the first. You can then compare versions, and go back to one.
        </EmptyState>
      ) : (
        <Versions
          flow={id}
          current={current}
          chosen={Number.isInteger(asked) && asked >= 1 && asked < current ? asked : current}
        />
      )}
    </Page>
  );
}

function Versions({ flow, current, chosen }: { flow: string; current: number; chosen: number }) {
  const paging = usePaging();
  const query = useApi(
    'GET /api/flows/:flow/versions',
    // Naming the newest makes a publish fetch the list again.
    { params: { flow }, query: { limit: PAGE_SIZE, before: offsetOf(paging) || current + 1 } },
    { placeholderData: keepPreviousData },
  );
  const oldest = query.data?.versions.at(-1)?.version ?? 1;
  return (
    <div className={styles.versions}>
      <div className="stack">
        <Loaded query={query}>
          {({ versions }) => (
            <ul aria-label="Versions" className={styles.list}>
              {versions.map(({ version, publishedAt, publishedBy }) => (
                <li key={version}>
                  <button
                    type="button"
                    aria-current={version === chosen}
                    onClick={() => setParameters({ version: String(version) })}
                  >
                    <span className="row">
                      <strong>Version {version}</strong>
                      {version === current && <Badge tone="good">Current</Badge>}
                    </span>
                    <Detail>
                      <Time at={publishedAt} />, by {publishedBy}
                    </Detail>
                  </button>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <Pager paging={paging} next={oldest > 1 ? String(oldest) : undefined} />
      </div>
      <Comparison flow={flow} version={chosen} />
    </div>
  );
}

function Comparison({ flow, version }: { flow: string; version: number }) {
  const draft = useEditor((state) => state.document);
  const against = useParameters().get('against') === 'draft' ? 'draft' : 'previous';
  const chosen = useVersion(flow, version);
  const needsPrevious = against === 'previous' && version > 1;
  const previous = useVersion(flow, needsPrevious ? version - 1 : undefined);
  return (
    <Loaded query={chosen}>
      {(document) => (
        <div className="stack">
          <div className="row">
            <Segmented
              label="Compare"
              value={against}
              choices={[
                ['previous', `What version ${version} changed`],
                ['draft', 'What the draft has changed since'],
              ]}
              onChange={(choice) => setParameters({ against: choice === 'draft' ? choice : '' })}
            />
            <div className="grow" />
            <RestoreButton version={version} document={document} />
          </div>
          {against === 'draft' && <ChangesView before={document} after={draft} />}
          {needsPrevious && (
            <Loaded query={previous}>
              {(earlier) => <ChangesView before={earlier} after={document} />}
            </Loaded>
          )}
          {against === 'previous' && version === 1 && (
            <ChangesView before={BEFORE_THE_FIRST} after={document} />
          )}
        </div>
      )}
    </Loaded>
  );
}

function RestoreButton({ version, document }: { version: number; document: Fields }) {
  const [, navigate] = useLocation();
  const { edit, flowId, isReadOnly } = useEditorStore().getState();
  const isTheDraft = useEditor((state) => isSame(state.document, document));
  if (isReadOnly) return null;
  const restore = () => {
    edit(() => document);
    navigate(flowPath(flowId));
    toast.success(`The draft is now version ${version}. Publish to use it, or undo to go back.`);
  };
  return (
    <Button icon={History} disabled={isTheDraft} onClick={restore}>
      Restore version {version}
    </Button>
  );
}
