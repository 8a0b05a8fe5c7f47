import { Download, Trash2 } from 'lucide-react';
import type { ComponentProps } from 'react';
import { useLocation } from 'wouter';
import { isAtLeast } from '../../app/session.ts';
import { useDraft, useDraftState } from '../../editor/frame/draft-context.ts';
import { useEditor } from '../../editor/store.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/display.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { downloadFlow } from '../flows/download-flow.ts';
import { useDeleteFlow } from '../flows/flow-actions.ts';
import { useFlowSummary } from '../flows/flow-list.ts';
import { TagsEditor } from '../flows/tags-editor.tsx';
import { GrantsEditor } from './grants-editor.tsx';

export default function SettingsTab() {
  const [, navigate] = useLocation();
  const draft = useDraft();
  const saved = useDraftState((state) => state.saved);
  const flow = useFlowSummary(saved.id) ?? saved;
  const mayEdit = useEditor(({ role }) => isAtLeast(role, 'editor'));
  // The editor closes first, or it would try to read a flow that has gone.
  const askToDelete = useDeleteFlow(flow, () => navigate('/'));

  return (
    <Page isTab title="Settings">
      <Setting title="Tags" description="They group flows in the list.">
        {mayEdit ? <TagsEditor flowId={flow.id} /> : flow.tags.join(', ') || 'It has none.'}
      </Setting>
      {mayEdit && (
        <Setting title="Access">
          <GrantsEditor kind="flow" name={flow.id} />
        </Setting>
      )}
      <Setting
        title="Flow file"
        description={
          <>
            The draft, to keep in git or to run with <code>millrace run {flow.id}.flow.json</code>.
          </>
        }
        actions={
          <Button icon={Download} onClick={() => downloadFlow(flow.id, draft.text)}>
            Export
          </Button>
        }
      />
      {mayEdit && (
        <Setting
          title="Delete this flow"
          description="Its triggers stop and its draft is removed. Its history stays."
          actions={
            <Button kind="danger" icon={Trash2} onClick={askToDelete}>
              Delete
            </Button>
          }
        />
      )}
    </Page>
  );
}

function Setting(props: ComponentProps<typeof Section>) {
  return (
    <Card>
      <Section {...props} />
    </Card>
  );
}
