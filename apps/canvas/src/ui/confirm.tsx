import { create } from 'zustand';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface Question {
  title: string;
  /** What will follow. */
  text: string;
  /** The word on the button, such as "Delete". */
  action: string;
  isDangerous?: boolean;
}

const useAsked = create<{ asked?: Question & { answer(isYes: boolean): void } }>(() => ({}));

export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (isYes: boolean) => {
      useAsked.setState({ asked: undefined });
      resolve(isYes);
    };
    useAsked.setState({ asked: { ...question, answer } });
  });
}

export function Confirmations() {
  const { asked } = useAsked();
  if (!asked) return null;
  const { title, text, action, isDangerous, answer } = asked;
  const footer = (
    <>
      <Button onClick={() => answer(false)}>Cancel</Button>
      <Button type="submit" kind={isDangerous ? 'danger' : 'primary'}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog
      title={title}
      description={text}
      footer={footer}
      onSubmit={() => answer(true)}
      onClose={() => answer(false)}
    />
  );
}
