import { Ban, Check, Clock, Play, TriangleAlert, X } from 'lucide-react';
import { Badge } from './display.tsx';

const LOOKS = {
  queued: ['Queued', 'plain', Clock],
  running: ['Running', 'accent', Play],
  succeeded: ['Succeeded', 'good', Check],
  warned: ['Warned', 'warn', TriangleAlert],
  failed: ['Failed', 'bad', X],
  cancelled: ['Cancelled', 'plain', Ban],
} as const;

export type RunStatus = keyof typeof LOOKS;

export function RunStatusBadge({ status }: { status: RunStatus }) {
  const [text, tone, Icon] = LOOKS[status];
  return (
    <Badge tone={tone}>
      <Icon />
      {text}
    </Badge>
  );
}
