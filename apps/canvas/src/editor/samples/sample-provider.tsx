import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { type BlockType, useCatalogue } from '../../api/catalogue.ts';
import { textAt } from '../document/paths.ts';
import { type EditorStore, useEditor, useEditorStore } from '../store.ts';
import { inspectedBlock, Previews } from './previews.ts';
import { SampleContext, type SampleScope } from './sample-context.ts';
import { ShownSamplesContext, samplesOfPreview, samplesOfRun } from './shown-samples.ts';

const NO_NAMES: SampleScope['names'] = { from: [], after: [], input: [], vars: [] };

/** So that the values of inputs last through a visit to another tab. */
const PREVIEWS = new WeakMap<EditorStore, Previews>();

function previewsOf(editor: EditorStore): Previews {
  const previews = PREVIEWS.get(editor) ?? new Previews(editor);
  PREVIEWS.set(editor, previews);
  return previews;
}

function ownVariablesOf(type: BlockType | undefined): string[] {
  return [...(type?.kind === 'source' ? ['pointer'] : []), ...(type?.variables ?? [])];
}

/** Previews the inspected block as it is edited, and provides `SampleContext`. */
export function SampleProvider({ children }: { children: ReactNode }) {
  const catalogue = useCatalogue();
  const previews = previewsOf(useEditorStore());
  useEffect(() => previews.follow(catalogue), [previews, catalogue]);

  const block = useEditor(inspectedBlock) ?? '';
  const type = catalogue.get(
    useEditor(({ document }) => textAt(document, ['blocks', block, 'type'])) ?? '',
  );
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const report = useEditor(({ run }) => run?.report);
  const failure = useEditor(({ run }) => run?.failures.get(block));
  const preview = useStore(previews.state, (state) => state.preview);
  const samples = useMemo(
    () => (isReadOnly ? samplesOfRun(report, block, failure) : samplesOfPreview(preview, failure)),
    [isReadOnly, report, block, failure, preview],
  );

  const [chosen, setChosen] = useState({ block, failure, place: 0 });
  const isStillChosen = chosen.block === block && chosen.failure === failure;
  const current = isStillChosen ? Math.max(0, Math.min(chosen.place, samples.in.length - 1)) : 0;

  const shown = useMemo(() => {
    const setCurrent = (place: number) => setChosen({ block, failure, place });
    return { ...samples, previews, current, setCurrent };
  }, [samples, previews, current, block, failure]);
  const scope = useMemo(
    (): SampleScope => ({
      samples: samples.in,
      current,
      names: preview?.names ?? NO_NAMES,
      own: ownVariablesOf(type),
      outputs: [...samples.out.values()][0],
    }),
    [samples, current, preview, type],
  );
  return (
    <ShownSamplesContext value={shown}>
      <SampleContext value={scope}>{children}</SampleContext>
    </ShownSamplesContext>
  );
}
