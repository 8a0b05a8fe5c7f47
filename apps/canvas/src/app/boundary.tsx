import { messageOf } from '@millrace/values';
import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { EmptyState } from '../ui/display.tsx';

/** Keeps a part that fails from blanking the rest. Give it a `key` to try again on a change. */
export class Boundary extends Component<{ children: ReactNode }, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { cause: messageOf(error) };
  }

  override render() {
    if (this.state.cause === undefined) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This could not be shown" actions={reload}>
        {this.state.cause}
      </EmptyState>
    );
  }
}
