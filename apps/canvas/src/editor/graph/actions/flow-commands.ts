import {
  ClipboardPaste,
  Keyboard,
  Maximize,
  Network,
  Plus,
  Redo2,
  Search,
  SquareDashed,
  StickyNote,
  Undo2,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { useEditor } from '../../store.ts';
import type { Command } from '../commands.ts';
import { useDrawing, useDrawn } from '../drawing.ts';
import { COMMAND_MENU } from '../menus/command-menu.tsx';
import { addNode, NOTE_TEMPLATE, spotAfterSelection } from './adding.ts';
import { leavesKeyToBrowser, pasteByMenu } from './clipboard.ts';
import { arrange, tellFailure } from './editing.ts';
import { fitAll, glide, hasKeyboard, openMenu } from './view.ts';

/** What can be done whatever is selected. */
export function useFlowCommands(): Command[] {
  const drawing = useDrawing();
  const { editor, store, flow } = drawing;
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const canUndo = useEditor((state) => state.past.length > 0);
  const canRedo = useEditor((state) => state.future.length > 0);
  const isEmpty = useDrawn((state) => state.nodes.length === 0);
  const takesKey = () => hasKeyboard(drawing);

  return [
    {
      id: 'add',
      title: 'Add a block',
      shortcut: 'A',
      icon: Plus,
      isDisabled: isReadOnly,
      run: () => openMenu(drawing, { kind: 'palette', spot: spotAfterSelection(drawing) }),
    },
    {
      id: 'note',
      title: 'Add a note',
      shortcut: 'N',
      icon: StickyNote,
      isDisabled: isReadOnly,
      takesKey,
      run: () => addNode(drawing, NOTE_TEMPLATE, {}),
    },
    {
      id: 'undo',
      title: 'Undo',
      shortcut: 'Mod+Z',
      icon: Undo2,
      isDisabled: !canUndo,
      run: () => editor.getState().undo(),
    },
    {
      id: 'redo',
      title: 'Redo',
      shortcut: 'Mod+Shift+Z',
      otherShortcuts: ['Mod+Y'],
      icon: Redo2,
      isDisabled: !canRedo,
      run: () => editor.getState().redo(),
    },
    {
      id: 'paste',
      title: 'Paste',
      shortcut: 'Mod+V',
      icon: ClipboardPaste,
      isDisabled: isReadOnly,
      takesKey: leavesKeyToBrowser,
      run: () => pasteByMenu(drawing),
    },
    {
      id: 'select-all',
      title: 'Select all',
      shortcut: 'Mod+A',
      icon: SquareDashed,
      isDisabled: isEmpty,
      takesKey,
      run: () => editor.getState().select(store.getState().scene.boxes.keys()),
    },
    {
      id: 'arrange',
      title: 'Tidy the layout',
      shortcut: 'L',
      icon: Network,
      isDisabled: isReadOnly || isEmpty,
      takesKey,
      run: () => arrange(drawing).catch(tellFailure),
    },
    {
      id: 'fit',
      title: 'Fit to the screen',
      shortcut: 'F',
      icon: Maximize,
      isDisabled: isEmpty,
      run: () => fitAll(drawing),
    },
    {
      id: 'zoom-in',
      title: 'Zoom in',
      shortcut: '=',
      otherShortcuts: ['+'],
      icon: ZoomIn,
      run: () => flow.zoomIn(glide()),
    },
    {
      id: 'zoom-out',
      title: 'Zoom out',
      shortcut: '-',
      icon: ZoomOut,
      run: () => flow.zoomOut(glide()),
    },
    {
      id: COMMAND_MENU,
      title: 'Search commands',
      shortcut: 'Mod+K',
      icon: Search,
      run: () => openMenu(drawing, { kind: 'commands' }),
    },
    {
      id: 'shortcuts',
      title: 'Keyboard shortcuts',
      shortcut: '?',
      icon: Keyboard,
      run: () => openMenu(drawing, { kind: 'shortcuts' }),
    },
  ];
}
