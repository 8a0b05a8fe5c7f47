import { useState } from 'react';
import { useLocation } from 'wouter';
import { call } from '../../api/client.ts';
import { Field, Input } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { draftText } from './flow-actions.ts';
import { freeFlowId } from './flow-id.ts';
import { type FlowSummary, flowPath, useFlows } from './flow-list.ts';

const UNTITLED = 'Untitled flow';

/** The copy keeps the comments and spacing of the original. */
async function textOfCopy(original: string, name: string): Promise<string> {
  const [written, { applyEdits, modify }] = await Promise.all([
    draftText(original),
    import('jsonc-parser'),
  ]);
  const text = written.replace(/^\uFEFF/, '');
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  return applyEdits(text, modify(text, ['name'], name, { formattingOptions }));
}

/** Makes an empty flow, or a copy of `original`, and opens it. */
export function NewFlowDialog({ original, onClose }: { original?: FlowSummary; onClose(): void }) {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState(original ? `${original.name} copy` : '');
  const name = typed.trim() || UNTITLED;
  const taken = useFlows().data?.flows.map((flow) => flow.id) ?? [];
  const id = freeFlowId(name, taken);

  async function create(): Promise<void> {
    const content = original
      ? { text: await textOfCopy(original.id, name) }
      : { document: { version: 1, name, blocks: {} } };
    await call('POST /api/flows', { body: { id, ...content } });
    navigate(flowPath(id));
  }

  return (
    <FormDialog
      title={original ? 'Duplicate flow' : 'New flow'}
      description={original && 'The copy is a draft, so nothing runs until you publish it.'}
      action={original ? 'Duplicate' : 'Create'}
      work={create}
      refreshes={['GET /api/flows']}
      onClose={onClose}
    >
      <Field
        label="Name"
        hint={
          <>
            Its id, in addresses and file names, will be <code>{id}</code>.
          </>
        }
      >
        <Input
          value={typed}
          placeholder={UNTITLED}
          autoComplete="off"
          onChange={(event) => setTyped(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
