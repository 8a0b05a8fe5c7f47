import { DropdownMenu } from 'radix-ui';
import { Fragment } from 'react';
import { createPortal } from 'react-dom';
import { MenuItem, MenuSeparator } from '../../../ui/menu.tsx';
import overlay from '../../../ui/overlay.module.css';
import { addNode, cornerAround, NOTE_TEMPLATE } from '../actions/adding.ts';
import { pasteByMenu } from '../actions/clipboard.ts';
import { closeMenu, openMenu, regainFocus } from '../actions/view.ts';
import { type Command, useCommands } from '../commands.ts';
import { type Drawing, selectedIds, useDrawing } from '../drawing.ts';
import type { Point } from '../operations/boxes.ts';

/** Commands by id, in sections. */
const ON_NODES = [
  ['open', 'add', 'connect', 'insert', 'disconnect'],
  ['cut', 'copy', 'duplicate', 'disable'],
  ['delete'],
];
const ON_WIRE = [['insert'], ['delete']];
const ON_NOTHING = [
  ['add', 'note', 'paste'],
  ['select-all', 'arrange', 'fit'],
];

/** On empty space, these act where the menu was opened. */
function actionsAt(drawing: Drawing, anchor: Point): Map<string, () => void> {
  const at = cornerAround(drawing.flow.screenToFlowPosition(anchor));
  return new Map([
    ['add', () => openMenu(drawing, { kind: 'palette', spot: { at }, anchor })],
    ['note', () => addNode(drawing, NOTE_TEMPLATE, { at })],
    ['paste', () => void pasteByMenu(drawing, at)],
  ]);
}

export function ContextMenu({ anchor }: { anchor: Point }) {
  const drawing = useDrawing();
  const commands = useCommands();
  const onWire = drawing.store.getState().selectedWire ? ON_WIRE : ON_NOTHING;
  const layout = selectedIds(drawing).size > 0 ? ON_NODES : onWire;
  const placed = layout === ON_NOTHING ? actionsAt(drawing, anchor) : undefined;
  const isOffered = (command?: Command): command is Command => !!command && !command.isDisabled;
  const sections = layout
    .map((ids) => ids.map((id) => commands.get(id)).filter(isOffered))
    .filter((section) => section.length > 0);
  if (sections.length === 0) return null;

  return (
    <DropdownMenu.Root open modal={false} onOpenChange={() => closeMenu(drawing)}>
      {createPortal(
        <DropdownMenu.Trigger asChild>
          <span aria-hidden style={{ position: 'fixed', left: anchor.x, top: anchor.y }} />
        </DropdownMenu.Trigger>,
        document.body,
      )}
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          aria-label="Actions"
          aria-labelledby={undefined}
          className={overlay.menu}
          style={{ minWidth: 230 }}
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            regainFocus(drawing);
          }}
        >
          {sections.map((section, index) => (
            <Fragment key={section[0]?.id}>
              {index > 0 && <MenuSeparator />}
              {section.map(({ id, title, icon, shortcut, run }) => (
                <MenuItem
                  key={id}
                  icon={icon}
                  shortcut={shortcut}
                  onSelect={(event) => {
                    // Left to itself it would close afterwards, and with it any menu that this opens.
                    event.preventDefault();
                    closeMenu(drawing);
                    (placed?.get(id) ?? run)();
                  }}
                >
                  {title}
                </MenuItem>
              ))}
            </Fragment>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
