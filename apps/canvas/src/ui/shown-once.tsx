import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { CopyField } from './copy-field.tsx';
import { Dialog } from './dialog.tsx';

interface ShownOnceProps {
  title: string;
  description: ReactNode;
  what: string;
  text: string;
  onClose(): void;
}

/** Hands over a secret that the server does not keep, such as a token or a link. */
export function ShownOnce({ what, text, ...dialog }: ShownOnceProps) {
  return (
    <Dialog {...dialog} width={560} footer={<Button onClick={dialog.onClose}>Done</Button>}>
      <CopyField what={what} text={text} />
    </Dialog>
  );
}
