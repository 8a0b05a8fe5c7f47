import { Toaster } from 'sonner';
import { useTheme } from './theme.ts';

const style = {
  background: 'var(--raised)',
  border: '1px solid var(--line)',
  color: 'var(--text)',
  fontFamily: 'var(--font)',
};

export function Toasts() {
  return <Toaster theme={useTheme().theme} position="bottom-center" toastOptions={{ style }} />;
}
