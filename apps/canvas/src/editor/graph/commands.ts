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
  run(): void;
}

const useRegistry = create<ReadonlyMap<string, Command>>(() => new Map());

/** Every command on the screen, by id. */
export function useCommands(): ReadonlyMap<string, Command> {
  return useRegistry();
}

export function runCommand(id: string): void {
  const command = useRegistry.getState().get(id);
  if (command && !command.isDisabled) command.run();
}

/** Offers a command in the command menu, and binds its shortcut, while the caller is on the screen. */
export function useCommand(command: Command): void {
  const { id, title, shortcut, icon, isDisabled } = command;
  const latest = useRef(command);
  useLayoutEffect(() => {
    latest.current = command;
  });
  useEffect(() => {
    const { otherShortcuts } = latest.current;
    const run = () => latest.current.run();
    return register({ id, title, shortcut, otherShortcuts, icon, isDisabled, run });
  }, [id, title, shortcut, icon, isDisabled]);
}

function register(command: Command): () => void {
  useRegistry.setState((commands) => new Map(commands).set(command.id, command), true);
  window.addEventListener('keydown', runShortcut);
  return () => {
    const commands = new Map(useRegistry.getState());
    if (commands.get(command.id) === command) commands.delete(command.id);
    useRegistry.setState(commands, true);
    if (commands.size === 0) window.removeEventListener('keydown', runShortcut);
  };
}

function runShortcut(event: KeyboardEvent): void {
  if (!isForShortcuts(event)) return;
  const command = [...useRegistry.getState().values()].find(
    ({ shortcut, otherShortcuts = [], isDisabled }) =>
      !isDisabled &&
      [shortcut, ...otherShortcuts].some((keys) => keys && matchesShortcut(event, keys)),
  );
  if (!command) return;
  event.preventDefault();
  command.run();
}
