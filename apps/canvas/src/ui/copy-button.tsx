import { Copy } from 'lucide-react';
import { toast } from 'sonner';
import { IconButton } from './button.tsx';

/** `what` ends "Copy …". */
export function CopyButton({ text, what }: { text: string; what: string }) {
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      toast.success('Copied.');
    } catch {
      toast.error('The browser does not allow copying here. Select the text instead.');
    }
  }
  return <IconButton icon={Copy} label={`Copy ${what}`} onClick={copy} />;
}
