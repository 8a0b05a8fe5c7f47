import styles from './overlay.module.css';

const MOD = /Mac|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

/** `keys` is such as `Mod+Shift+Z`. */
export function Shortcut({ keys }: { keys: string }) {
  return <kbd className={styles.shortcut}>{keys.replace('Mod', MOD).replaceAll('+', ' ')}</kbd>;
}
