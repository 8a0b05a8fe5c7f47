import clsx from 'clsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Tooltip } from '../../ui/tooltip.tsx';
import { useEditor } from '../store.ts';
import { useFlowCommands } from './actions/flow-commands.ts';
import { useSelectionCommands } from './actions/selection-commands.ts';
import { type Command, useCommand } from './commands.ts';
import styles from './graph.module.css';
import { COMMAND_MENU } from './menus/command-menu.tsx';

/** Offers the drawing's commands, and has buttons for the commonest. */
export function Toolbars() {
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const commands = [...useSelectionCommands(), ...useFlowCommands()];
  const find = (id: string) => commands.find((command) => command.id === id);
  const buttons = (...ids: string[]) =>
    ids.map((id) => <CommandButton key={id} command={find(id)} />);
  const add = find('add');

  return (
    <>
      {commands.map((command) => (
        <Offered key={command.id} command={command} />
      ))}
      {!isReadOnly && add && (
        <div className={clsx(styles.toolbar, styles.editing)}>
          <Tooltip text={add.title} shortcut={add.shortcut}>
            <Button kind="quiet" icon={add.icon} className={styles.add} onClick={add.run}>
              Add block
            </Button>
          </Tooltip>
          <span className={styles.divider} />
          {buttons('undo', 'redo', 'note', 'arrange')}
        </div>
      )}
      <div className={clsx(styles.toolbar, styles.help)}>{buttons(COMMAND_MENU, 'shortcuts')}</div>
      <div className={clsx(styles.toolbar, styles.zoom)}>
        {buttons('zoom-out', 'zoom-in', 'fit')}
      </div>
    </>
  );
}

function Offered({ command }: { command: Command }) {
  useCommand(command);
  return null;
}

function CommandButton({ command }: { command: Command | undefined }) {
  if (!command?.icon) return null;
  const { title, icon, shortcut, isDisabled, run } = command;
  return (
    <IconButton label={title} icon={icon} shortcut={shortcut} disabled={isDisabled} onClick={run} />
  );
}
