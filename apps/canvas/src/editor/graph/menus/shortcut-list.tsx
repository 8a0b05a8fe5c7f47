import { Dialog } from '../../../ui/dialog.tsx';
import { Shortcut } from '../../../ui/shortcut.tsx';
import { ARROW_SHORTCUTS } from '../actions/arrow-keys.ts';
import { closeMenu } from '../actions/view.ts';
import { useCommands } from '../commands.ts';
import { useDrawing } from '../drawing.ts';
import styles from './menus.module.css';

const POINTER_SHORTCUTS = [
  { title: 'Select another block too', shortcut: 'Shift+Click' },
  { title: 'Select with a box', shortcut: 'Shift+Drag' },
  { title: 'Zoom', shortcut: 'Mod+Scroll' },
];

export function ShortcutList() {
  const drawing = useDrawing();
  const shortcuts = [...useCommands().values(), ...ARROW_SHORTCUTS, ...POINTER_SHORTCUTS];
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="None of them works while you are typing in a field."
      width={680}
      onClose={() => closeMenu(drawing)}
    >
      <dl className={styles.shortcuts}>
        {shortcuts.map(
          ({ title, shortcut }) =>
            shortcut && (
              <div key={shortcut}>
                <dt>{title}</dt>
                <dd>
                  <Shortcut keys={shortcut} />
                </dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  );
}
