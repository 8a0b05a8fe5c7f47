import { type NodeProps, NodeResizer } from '@xyflow/react';
import clsx from 'clsx';
import { use, useCallback } from 'react';
import { nodeOf } from '../../document/nodes.ts';
import { textAt, withValue } from '../../document/paths.ts';
import { useEditor } from '../../store.ts';
import { resizeNote } from '../actions/editing.ts';
import { IsFarContext, useDrawing, useDrawn } from '../drawing.ts';
import type { Box } from '../operations/boxes.ts';
import { NOTE } from '../operations/places.ts';
import type { DrawnNode } from '../scene/elements.ts';
import styles from './backdrops.module.css';
import { useCardFocus } from './use-card-focus.ts';

function focusAtEnd(field: HTMLTextAreaElement | null): void {
  field?.focus({ preventScroll: true });
  field?.setSelectionRange(field.value.length, field.value.length);
}

export function NoteNode({ id, selected }: NodeProps<DrawnNode>) {
  const drawing = useDrawing();
  const { store, editor } = drawing;
  const path = [...nodeOf(id).path, 'text'];
  const text = useEditor(({ document }) => textAt(document, path) ?? '');
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const isEdited = useDrawn((state) => state.editedNote === id);
  const isFar = use(IsFarContext);
  const focus = useCardFocus(id);
  const startEditing = () => isReadOnly || store.setState({ editedNote: id });
  // The resizer starts afresh, even in the middle of a drag, if this is a new function.
  const onResizeEnd = useCallback(
    (_event: unknown, box: Box) => resizeNote(drawing, id, box),
    [drawing, id],
  );

  return (
    <div className={styles.note} data-selected={selected}>
      {isEdited ? (
        <textarea
          ref={focusAtEnd}
          aria-label="Note"
          placeholder="Write a note"
          className={clsx(styles.noteText, 'nodrag', 'nowheel')}
          value={text}
          onChange={({ target }) =>
            editor.getState().edit((document) => withValue(document, path, target.value), id)
          }
          onBlur={() => store.setState({ editedNote: undefined })}
          onKeyDown={({ key }) => {
            if (key === 'Escape') store.setState({ editedNote: undefined, focusWanted: id });
          }}
        />
      ) : (
        <button
          type="button"
          className={clsx(styles.noteText, !text && 'muted')}
          onDoubleClick={startEditing}
          // A click that comes from a key has no count.
          onClick={({ detail }) => detail === 0 && startEditing()}
          {...focus}
        >
          <span className="unseen">Note: </span>
          {!isFar && (text || (!isReadOnly && 'Double-click to write'))}
        </button>
      )}
      <NodeResizer
        isVisible={selected && !isReadOnly}
        minWidth={NOTE.leastWidth}
        minHeight={NOTE.leastHeight}
        lineClassName={styles.resizeLine}
        handleClassName={styles.resizeHandle}
        onResizeEnd={onResizeEnd}
      />
    </div>
  );
}
