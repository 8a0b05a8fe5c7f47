import { useState } from 'react';
import { call } from '../../api/client.ts';
import { Columns } from '../../ui/cells.tsx';
import { Table } from '../../ui/display.tsx';
import { Select } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { counted } from '../../ui/format.ts';
import { freeFlowId, idOfFile } from './flow-id.ts';
import type { FlowSummary } from './flow-list.ts';

interface Destination {
  file: File;
  /** An id that no flow has. */
  freeId: string;
  /** The flow that has the file's own id. */
  existing: FlowSummary | undefined;
}

function destinationsOf(files: readonly File[], flows: readonly FlowSummary[]): Destination[] {
  const taken = new Set(flows.map(({ id }) => id.toLowerCase()));
  return files.map((file) => {
    const id = idOfFile(file.name);
    const freeId = taken.has(id.toLowerCase()) ? freeFlowId(id, taken) : id;
    taken.add(freeId.toLowerCase());
    const existing = flows.find((flow) => flow.id.toLowerCase() === id.toLowerCase());
    return { file, freeId, existing };
  });
}

interface ImportDialogProps {
  files: readonly File[];
  flows: readonly FlowSummary[];
  onClose(): void;
}

export function ImportDialog({ files, flows, onClose }: ImportDialogProps) {
  const [destinations] = useState(() => destinationsOf(files, flows));
  const [replacing, setReplacing] = useState<Readonly<Record<string, boolean>>>({});

  async function send() {
    const imported = destinations.map(async ({ file, freeId, existing }) => {
      const text = await file.text();
      return existing && replacing[freeId] === true
        ? { id: existing.id, revision: existing.revision, text }
        : { id: freeId, text };
    });
    return call('POST /api/import', { body: { flows: await Promise.all(imported) } });
  }

  return (
    <FormDialog
      title="Import flows"
      description="They arrive as drafts, so nothing runs until you publish it."
      width={600}
      action="Import"
      work={send}
      refreshes={['GET /api/flows']}
      done={`Imported ${counted(files.length, 'flow')}.`}
      onClose={onClose}
    >
      <Table label="Files to import">
        <Columns names={['File', 'What happens']} />
        <tbody>
          {destinations.map(({ file, freeId, existing }) => (
            <tr key={freeId}>
              <td>{file.name}</td>
              <td>
                {existing ? (
                  <Select
                    aria-label={`What happens to ${file.name}`}
                    onChange={({ target }) =>
                      setReplacing({ ...replacing, [freeId]: target.value === 'replace' })
                    }
                  >
                    <option value="keep">Keep both: add as {freeId}</option>
                    <option value="replace">Replace the draft of {existing.id}</option>
                  </Select>
                ) : (
                  `Add as ${freeId}`
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </FormDialog>
  );
}
