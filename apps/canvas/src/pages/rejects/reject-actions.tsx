import { RotateCcw, X } from 'lucide-react';
import { toast } from 'sonner';
import { useLocation } from 'wouter';
import { call } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { counted } from '../../ui/format.ts';

interface RejectActionsProps {
  flow: string;
  run: string | undefined;
  block: string | undefined;
  /** With none, the buttons act on every open reject of the run and the block. */
  ids: string[];
}

export function RejectActions({ flow, run, block, ids }: RejectActionsProps) {
  const [, navigate] = useLocation();
  const isAll = ids.length === 0;
  const request = { params: { flow }, body: { run, block, ids: isAll ? undefined : ids } };

  const replay = useAction(() => call('POST /api/flows/:flow/rejects/replay', request), {
    onDone({ runs: [first, ...others] }) {
      if (!first) return void toast('There was nothing left to replay.');
      const path = others.length === 0 ? `/runs/${first.id}` : `/flows/${flow}/runs?trigger=replay`;
      toast.success('The replay is queued.', {
        action: { label: 'Show', onClick: () => navigate(path) },
      });
    },
  });
  const dismiss = useAction(
    (asked: typeof request) => call('POST /api/flows/:flow/rejects/dismiss', asked),
    {
      refreshes: ['GET /api/flows/:flow/rejects'],
      onDone: ({ dismissed }) => toast.success(`Dismissed ${counted(dismissed, 'reject')}.`),
    },
  );

  async function askToDismiss(): Promise<void> {
    const isSure = await confirm({
      title: `Dismiss ${isAll ? 'the open rejects on every page' : counted(ids.length, 'reject')}?`,
      text: 'A dismissed reject is closed without being delivered, and can no longer be replayed.',
      action: 'Dismiss',
      isDangerous: true,
    });
    // Those that the question named, though the list may have changed behind it.
    if (isSure) dismiss.mutate(request);
  }

  const which = isAll ? 'all' : ids.length;
  return (
    <>
      <Button icon={X} isBusy={dismiss.isPending} onClick={askToDismiss}>
        Dismiss {which}
      </Button>
      <Button icon={RotateCcw} isBusy={replay.isPending} onClick={() => replay.mutate()}>
        Replay {which}
      </Button>
    </>
  );
}
