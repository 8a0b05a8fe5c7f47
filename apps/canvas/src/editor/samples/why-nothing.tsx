import { useStore } from 'zustand';
import { Button } from '../../ui/button.tsx';
import { Loading } from '../../ui/display.tsx';
import { useEditor } from '../store.ts';
import { Nothing } from './panel-parts.tsx';
import { useShownSamples } from './shown-samples.ts';

/** Why one side of a block has no records. */
export function WhyNothing({ id, side }: { id: string; side: 'in' | 'out' }) {
  const { previews, in: incoming, failures } = useShownSamples();
  const { preview, trouble } = useStore(previews.state);
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const hasEnded = useEditor(({ run }) => !!run?.report);
  const reveal = useEditor((state) => state.reveal);

  if (isReadOnly) {
    return (
      <Nothing>
        {hasEnded ? 'The run kept no records here.' : 'They come when the run ends.'}
      </Nothing>
    );
  }
  if (!preview) return trouble ? null : <Loading />;

  const { blockedBy, isSkipped } = preview;
  const [blocker = ''] = blockedBy?.block.split('/') ?? [];
  if (blockedBy && (blocker === id ? side === 'out' : side === 'in' || incoming.length > 0)) {
    const isElsewhere = blocker !== id && blocker !== '';
    const go = isElsewhere && (
      <Button small onClick={() => reveal(blocker)}>
        Go to {blocker}
      </Button>
    );
    return (
      <Nothing action={go}>
        <strong>
          {isElsewhere
            ? `Waiting for ${blocker}`
            : 'Records show here once its settings are complete'}
        </strong>
        {blockedBy.message}
      </Nothing>
    );
  }
  if (side === 'in') return <Nothing>None of the sample records reaches this block.</Nothing>;
  if (isSkipped) {
    return <Nothing>This block writes or changes something, so a preview does not run it.</Nothing>;
  }
  if (incoming.length === 0) return <Nothing>Nothing comes in, so nothing goes out.</Nothing>;
  return <Nothing>{failures.length > 0 ? 'No record got through.' : 'No records here.'}</Nothing>;
}
