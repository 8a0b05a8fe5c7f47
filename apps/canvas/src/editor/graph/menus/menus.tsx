import { useDrawn } from '../drawing.ts';
import { CommandMenu } from './command-menu.tsx';
import { ContextMenu } from './context-menu.tsx';
import { Palette } from './palette.tsx';
import { ShortcutList } from './shortcut-list.tsx';
import { ConnectPicker, DisconnectPicker, InsertPicker } from './wire-pickers.tsx';

/** Whichever menu is open. */
export function Menus() {
  const menu = useDrawn((state) => state.menu);
  switch (menu?.kind) {
    case 'palette':
      return <Palette spot={menu.spot} anchor={menu.anchor} />;
    case 'context':
      return <ContextMenu key={`${menu.anchor.x} ${menu.anchor.y}`} anchor={menu.anchor} />;
    case 'connect':
      return <ConnectPicker block={menu.block} />;
    case 'disconnect':
      return <DisconnectPicker block={menu.block} />;
    case 'insert':
      return <InsertPicker block={menu.block} />;
    case 'commands':
      return <CommandMenu />;
    case 'shortcuts':
      return <ShortcutList />;
    default:
      return null;
  }
}
