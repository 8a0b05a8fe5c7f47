import type { Problem } from '@millrace/flow';
import { type ReactNode, use, useId } from 'react';
import { useShallow } from 'zustand/shallow';
import { BlockIcon, colourOf } from '../../../ui/block-icon.tsx';
import { type NodeId, nodeOf } from '../../document/nodes.ts';
import { useEditor } from '../../store.ts';
import { isDisabledIn } from '../actions/editing.ts';
import { IsFarContext, useDrawing } from '../drawing.ts';
import type { DrawnNode } from '../scene/elements.ts';
import { nameOf } from '../scene/scene.ts';
import styles from './card.module.css';
import { Handles } from './handles.tsx';
import { lookOf } from './look.tsx';
import { MistakesMark, RunMark } from './marks.tsx';
import { useCardFocus } from './use-card-focus.ts';

interface CardProps {
  id: NodeId;
  data: DrawnNode['data'];
  isSelected: boolean;
  /** Without one, the card says what type it is. */
  summary: string | undefined;
  problems: readonly Problem[];
  /** What it shows of its ports. */
  children: ReactNode;
}

/** What blocks and triggers have in common. React Flow hears the click on its button. */
export function Card({ id, data, isSelected, summary, problems, children }: CardProps) {
  const { catalogue } = useDrawing();
  const isFar = use(IsFarContext);
  const focus = useCardFocus(id);
  const parts = useId();
  const { name, look, isDisabled, hasFailed, hasRun } = useEditor(
    useShallow(({ document, run }) => ({
      name: nameOf(document, id),
      look: lookOf(document, id, catalogue),
      isDisabled: isDisabledIn(document, id),
      hasFailed: !!run?.failures.has(id),
      hasRun: !!run,
    })),
  );
  const words = summary || look.title;

  return (
    <div
      className={isFar ? styles.far : styles.card}
      style={isFar ? { color: colourOf(look.family) } : undefined}
      data-kind={nodeOf(id).kind}
      data-selected={isSelected}
      data-disabled={isDisabled}
      data-failed={hasFailed}
    >
      <div className={styles.head}>
        {!isFar && <BlockIcon icon={look.icon} family={look.family} />}
        <button
          type="button"
          className={styles.name}
          title={isFar ? name : words}
          aria-describedby={isFar ? undefined : `${parts}summary ${parts}marks`}
          {...focus}
        >
          {!isFar && name}
        </button>
        {!isFar && (
          <span id={`${parts}summary`} className={styles.summary}>
            {words}
          </span>
        )}
      </div>
      {!isFar && (
        <>
          {children}
          <div id={`${parts}marks`} className={styles.marks}>
            {isDisabled && <span className={styles.mark}>Disabled</span>}
            {problems.length > 0 && <MistakesMark problems={problems} />}
            {hasRun && <RunMark id={id} />}
          </div>
        </>
      )}
      <Handles id={id} data={data} />
    </div>
  );
}
