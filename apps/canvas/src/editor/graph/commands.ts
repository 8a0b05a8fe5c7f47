import type { LucideIcon } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { isForShortcuts, matchesShortcut } from './keys.ts';

export interface Command {
  id: string;
  title: string;
  /** Such as `Mod+Shift+Z`. It does nothing in a field, a dialog or a menu. */
  shortcut?: string;
  /** Work as `shortcut` does, but are not shown. */
  otherShortcuts?: readonly string[];
  icon?: LucideIcon;
  /** The command is then not offered, and its keys are left to the browser. */
  isDisabled?: boolean;
  /** Narrows where its shortcuts work. */
  takesKey?(): boolean;
  run(): void;
}

const useRegistry = create<ReadonlyMap<string, Command>>(() => new Map());

/** Every command on the screen, by id. */
export function useCommands(): ReadonlyMap<string, Command> {
  return useRegistry();
}

/** Offers a command in the command menu, and binds its shortcut, while the caller is on the screen. */
export function useCommand(command: Command): void {
  const { id, title, shortcut, icon, isDisabled } = command;
  const latest = useRef(command);
  useLayoutEffect(() => {
    latest.current = command;
  });
  useEffect(() => {
    const run = () => latest.current.run();
    const offered = { ...latest.current, id, title, shortcut, icon, isDisabled, run };
    useRegistry.setState((commands) => new Map(commands).set(id, offered), true);
    window.addEventListener('keydown', runShortcut);
  }, [id, title, shortcut, icon, isDisabled]);
  // Apart from the above, so that a command keeps its place in the menu when it changes.
  useEffect(() => () => withdraw(id), [id]);
}

function withdraw(id: string): void {
  const commands = new Map(useRegistry.getState());
  commands.delete(id);
  useRegistry.setState(commands, true);
  if (commands.size === 0) window.removeEventListener('keydown', runShortcut);
}

function runShortcut(event: KeyboardEvent): void {
  if (!isForShortcuts(event)) return;
  const command = [...useRegistry.getState().values()].find(
    ({ shortcut, otherShortcuts = [], isDisabled, takesKey }) =>
      !isDisabled &&
      [shortcut, ...otherShortcuts].some((keys) => keys && matchesShortcut(event, keys)) &&
      (takesKey?.() ?? true),
  );
  if (!command) return;
  event.preventDefault();
  command.run();
}
