import { messageOf, stringifyJson, type Value } from '@millrace/values';
import { Pencil, Pin, PinOff, Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { useAction } from '../../api/queries.ts';
import { IconButton } from '../../ui/button.tsx';
import { Badge } from '../../ui/display.tsx';
import { Field, TextArea } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { fileSize } from '../../ui/format.ts';
import type { NodeId } from '../document/nodes.ts';
import { usePins } from './pins.ts';
import { decodeText, readRecords } from './read-records.ts';
import styles from './samples.module.css';

/** Far more than a pin holds, and little enough to read without stalling the page. */
const LARGEST_FILE = 10_000_000;

interface Props {
  node: NodeId;
  isPinned: boolean;
  /** What it gives now. */
  records: readonly Value[];
  /** What the editor starts from when there are none. */
  example?: Value;
}

export function PinActions({ node, isPinned, records, example = {} }: Props) {
  const pins = usePins();
  const picker = useRef<HTMLInputElement>(null);
  const [isEditing, setEditing] = useState(false);
  const toggle = useAction(() => (isPinned ? pins.remove(node) : pins.put(node, records)));
  const upload = useAction(async (file: File) => {
    try {
      if (file.size > LARGEST_FILE) {
        throw new Error(`At ${fileSize(file.size)}, it is too large for a sample.`);
      }
      await pins.put(node, readRecords(decodeText(new Uint8Array(await file.arrayBuffer()))));
    } catch (error) {
      throw new Error(`${file.name} was not pinned. ${messageOf(error)}`);
    }
  });

  return (
    <>
      {isPinned && (
        <Badge tone="warn">
          <Pin />
          Pinned
        </Badge>
      )}
      <IconButton
        small
        icon={isPinned ? PinOff : Pin}
        label={isPinned ? 'Unpin the samples' : 'Pin these samples'}
        disabled={!isPinned && records.length === 0}
        onClick={() => toggle.mutate()}
      />
      <IconButton small icon={Pencil} label="Edit the samples" onClick={() => setEditing(true)} />
      <IconButton
        small
        icon={Upload}
        label="Upload samples"
        onClick={() => picker.current?.click()}
      />
      <input
        ref={picker}
        hidden
        type="file"
        accept=".json,.jsonl,.ndjson,.txt"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) upload.mutate(file);
          // So that the same file can be chosen again once it is mended.
          target.value = '';
        }}
      />
      {isEditing && (
        <EditDialog
          records={(isPinned && pins.of(node)) || (records.length > 0 ? records : [example])}
          onPin={(edited) => pins.put(node, edited)}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}

interface EditProps {
  records: readonly Value[];
  onPin(records: Value[]): Promise<void>;
  onClose(): void;
}

function EditDialog({ records, onPin, onClose }: EditProps) {
  const [text, setText] = useState(() => stringifyJson([...records], 2));
  return (
    <FormDialog
      title="Edit the samples"
      description="Previews then use these records. Runs never do."
      width={640}
      action="Pin"
      work={async () => onPin(readRecords(text))}
      onClose={onClose}
    >
      <Field label="Records" hint="A JSON list, or one record on each line.">
        <TextArea
          rows={18}
          spellCheck={false}
          className={styles.json}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
    </FormDialog>
  );
}
