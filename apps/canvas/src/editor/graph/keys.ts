const TAKES_KEYS =
  'input, textarea, select, [contenteditable="true"], [role="dialog"], [role="menu"], [role="listbox"]';

/** False where keys and the clipboard mean something of their own: in a field, a dialog or a menu. */
export function isForShortcuts({ target, defaultPrevented }: Event): boolean {
  return !defaultPrevented && !(target instanceof Element && target.closest(TAKES_KEYS));
}

/** `shortcut` is such as `Mod+Shift+Z`, where `Mod` is Control or Command. */
export function matchesShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const parts = shortcut.split(/\+(?!$)/);
  const key = parts.at(-1) ?? '';
  // Whether a digit or a sign such as "?" takes Shift depends on the keyboard.
  const ignoresShift = /^[^a-z]$/i.test(key);
  return (
    event.key.toLowerCase() === key.toLowerCase() &&
    (event.ctrlKey || event.metaKey) === parts.includes('Mod') &&
    event.altKey === parts.includes('Alt') &&
    (ignoresShift || event.shiftKey === parts.includes('Shift'))
  );
}
