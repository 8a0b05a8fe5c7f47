import {
  BetweenHorizontalStart,
  Copy,
  CopyPlus,
  PanelRight,
  Power,
  Scissors,
  Spline,
  Trash2,
  Unlink,
  X,
} from 'lucide-react';
import { nodeOf } from '../../document/nodes.ts';
import { useEditor } from '../../store.ts';
import type { Command } from '../commands.ts';
import { useDrawing, useDrawn } from '../drawing.ts';
import { isOrder } from '../operations/wiring.ts';
import { copyByMenu, duplicateSelection, leavesKeyToBrowser } from './clipboard.ts';
import { canBeDisabled, isDisabledIn, removeSelection, setDisabled } from './editing.ts';
import { clearSelection, hasKeyboard, openMenu } from './view.ts';

/** What can be done to the selected nodes, or to the selected wire. */
export function useSelectionCommands(): Command[] {
  const drawing = useDrawing();
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const boxes = useDrawn((state) => state.scene.boxes);
  const wire = useDrawn(({ scene, selectedWire }) => scene.wires.get(selectedWire ?? ''));
  const ids = [...useEditor((state) => state.selection)].filter((id) => boxes.has(id));
  const switchable = ids.filter(canBeDisabled);
  const areAllOff = useEditor(
    ({ document }) => switchable.length > 0 && switchable.every((id) => isDisabledIn(document, id)),
  );

  const only = ids.length === 1 ? ids[0] : undefined;
  const block = only && nodeOf(only).kind === 'block' && !isReadOnly ? only : undefined;
  const cannotChange = isReadOnly || ids.length === 0;
  const pickFor = (kind: 'connect' | 'disconnect' | 'insert') => () =>
    block && openMenu(drawing, { kind, block });

  const commands: Command[] = [
    {
      id: 'open',
      title: 'Open settings',
      shortcut: 'Enter',
      icon: PanelRight,
      isDisabled: !only || nodeOf(only).kind === 'note',
      // On a card or any other button, Enter is a click.
      takesKey: () => document.activeElement === drawing.element.current,
      run: () => drawing.editor.getState().inspect(only),
    },
    {
      id: 'connect',
      title: 'Connect to…',
      shortcut: 'C',
      icon: Spline,
      isDisabled: !block,
      run: pickFor('connect'),
    },
    {
      id: 'insert',
      title: wire ? 'Insert a block' : 'Insert into a wire…',
      shortcut: 'I',
      icon: BetweenHorizontalStart,
      isDisabled: wire ? isReadOnly || isOrder(wire) : !block,
      run: wire ? () => openMenu(drawing, { kind: 'palette', spot: { wire } }) : pickFor('insert'),
    },
    {
      id: 'disconnect',
      title: 'Delete a wire…',
      shortcut: 'X',
      icon: Unlink,
      isDisabled: !block,
      run: pickFor('disconnect'),
    },
    {
      id: 'disable',
      title: areAllOff ? 'Enable' : 'Disable',
      shortcut: 'D',
      icon: Power,
      isDisabled: isReadOnly || switchable.length === 0,
      run: () => setDisabled(drawing, !areAllOff),
    },
    {
      id: 'duplicate',
      title: 'Duplicate',
      shortcut: 'Mod+D',
      icon: CopyPlus,
      isDisabled: cannotChange,
      run: () => duplicateSelection(drawing),
    },
    {
      id: 'delete',
      title: 'Delete',
      shortcut: 'Delete',
      otherShortcuts: ['Backspace'],
      icon: Trash2,
      isDisabled: wire ? isReadOnly : cannotChange,
      run: () => removeSelection(drawing),
    },
    {
      id: 'deselect',
      title: 'Select nothing',
      shortcut: 'Escape',
      icon: X,
      isDisabled: ids.length === 0 && !wire,
      run: () => clearSelection(drawing),
    },
    {
      id: 'cut',
      title: 'Cut',
      shortcut: 'Mod+X',
      icon: Scissors,
      isDisabled: cannotChange,
      takesKey: leavesKeyToBrowser,
      run: () => copyByMenu(drawing, { isCut: true }),
    },
    {
      id: 'copy',
      title: 'Copy',
      shortcut: 'Mod+C',
      icon: Copy,
      isDisabled: ids.length === 0,
      takesKey: leavesKeyToBrowser,
      run: () => copyByMenu(drawing, { isCut: false }),
    },
  ];
  return commands.map((command) => ({ takesKey: () => hasKeyboard(drawing), ...command }));
}
