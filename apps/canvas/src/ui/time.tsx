import { useEffect, useReducer } from 'react';
import { fromNow, moment } from './format.ts';

const TICK_MILLISECONDS = 30_000;

export function Time({ at }: { at: string }) {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, TICK_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={at} title={moment(at)} style={{ whiteSpace: 'nowrap' }}>
      {fromNow(at)}
    </time>
  );
}
