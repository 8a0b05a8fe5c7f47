import type { Problem } from '@millrace/flow';
import { CircleAlert } from 'lucide-react';
import { useLocation } from 'wouter';
import { Button } from '../../ui/button.tsx';
import { Menu, MenuItem } from '../../ui/menu.tsx';
import { nodeId } from '../document/nodes.ts';
import { useEditor, useEditorStore } from '../store.ts';
import styles from './frame.module.css';

const MOST_LISTED = 50;

/** Gives a function that goes to the canvas, and opens the place of a mistake. */
export function useShowMistake(): (problem: Problem) => void {
  const editor = useEditorStore();
  const [path, navigate] = useLocation();
  return ({ block, setting = '' }) => {
    const { flowId, reveal, inspect } = editor.getState();
    const [section, name] = setting.split('.');
    if (path !== `/flows/${flowId}`) navigate(`/flows/${flowId}`);
    if (block) reveal(block.replace(/\/.*/, ''));
    else if (section === 'triggers' && name) reveal(nodeId('trigger', name));
    else if (section !== 'blocks') inspect('');
  };
}

export function Mistakes() {
  const all = useEditor((state) => state.problems);
  const show = useShowMistake();
  // An empty canvas already says what to do.
  const problems = all.filter(({ block, setting }) => block || setting !== 'blocks');
  if (problems.length === 0) return null;
  const trigger = (
    <Button kind="quiet" icon={CircleAlert} style={{ color: 'var(--warn)' }}>
      {problems.length} to fix
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {problems.slice(0, MOST_LISTED).map((problem) => (
        <MenuItem key={JSON.stringify(problem)} onSelect={() => show(problem)}>
          <strong>{[problem.block, problem.setting].filter(Boolean).join(' › ')}</strong>
          <span className={`muted ${styles.mistake}`}>{problem.message}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}
