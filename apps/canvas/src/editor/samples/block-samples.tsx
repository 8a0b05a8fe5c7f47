import { RefreshCw } from 'lucide-react';
import { useStore } from 'zustand';
import { useCatalogue } from '../../api/catalogue.ts';
import { isBlank } from '../../schema-form/schema.ts';
import { IconButton } from '../../ui/button.tsx';
import { textAt, valueAt } from '../document/paths.ts';
import { useEditor } from '../store.ts';
import { InSide } from './in-side.tsx';
import { InputsButton } from './inputs-button.tsx';
import { OutSide } from './out-side.tsx';
import { PanelFrame } from './panel-parts.tsx';
import styles from './samples.module.css';
import { useShownSamples } from './shown-samples.ts';

export default function BlockSamples({ name: id }: { name: string }) {
  const shown = useShownSamples();
  const { previews } = shown;
  const isLoading = useStore(previews.state, (state) => state.isLoading);
  const notes = useStore(previews.state, (state) => state.preview?.notes);
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const block = useEditor(({ document }) => valueAt(document, ['blocks', id]));
  const isSource = useCatalogue().get(textAt(block, ['type']) ?? '')?.kind === 'source';
  // All that a first source gets is an empty starting record, and its own records need the room.
  const getsNothing =
    isSource &&
    valueAt(block, ['from']) === undefined &&
    shown.in.every(({ record }) => isBlank(record));

  const actions = !isReadOnly && (
    <>
      <InputsButton />
      <IconButton
        small
        icon={RefreshCw}
        label="Read the sources again"
        className={styles.refresh}
        data-loading={isLoading}
        onClick={() => previews.refresh({ fresh: true })}
      />
    </>
  );
  const status = isReadOnly ? 'The first records of this run.' : 'A preview, which writes nothing.';
  return (
    <PanelFrame hasViews status={status} actions={actions} notes={notes}>
      {!getsNothing && <InSide id={id} />}
      <OutSide id={id} />
    </PanelFrame>
  );
}
