import type { Block } from '@millrace/kit';
import { call } from './call.ts';
import { condition } from './condition.ts';
import { exitLoopBlock } from './exit-loop.ts';
import { fail } from './fail.ts';
import { log } from './log.ts';
import { loop } from './loop.ts';
import { output } from './output.ts';
import { pointerChange } from './pointer-change.ts';
import { pointerList } from './pointer-list.ts';
import { repeat } from './repeat.ts';
import { respond } from './respond.ts';
import { stop } from './stop.ts';
import { switchBlock } from './switch.ts';
import { variable } from './variable.ts';
import { wait } from './wait.ts';

export const logicBlocks: readonly Block[] = [
  condition,
  switchBlock,
  loop,
  repeat,
  exitLoopBlock,
  variable,
  stop,
  fail,
  wait,
  log,
  output,
  respond,
  call,
  pointerList,
  pointerChange,
];
