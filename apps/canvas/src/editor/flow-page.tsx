import { useSuspenseQuery } from '@tanstack/react-query';
import { lazy, useState } from 'react';
import { useParams } from 'wouter';
import { call } from '../api/client.ts';
import { fieldsAt } from './document/paths.ts';
import { createEditor, EditorContext } from './store.ts';

const TABS = {
  canvas: lazy(() => import('./canvas-tab.tsx')),
  runs: lazy(() => import('../pages/runs/runs-tab.tsx')),
  triggers: lazy(() => import('../pages/flow-tabs/triggers-tab.tsx')),
  pointers: lazy(() => import('../pages/flow-tabs/pointers-tab.tsx')),
  rejects: lazy(() => import('../pages/rejects/rejects-tab.tsx')),
  versions: lazy(() => import('../pages/flow-tabs/versions-tab.tsx')),
  settings: lazy(() => import('../pages/flow-tabs/settings-tab.tsx')),
};

export default function FlowPage() {
  const { flow = '', tab = 'canvas' } = useParams();
  const { data } = useSuspenseQuery({
    queryKey: [flow],
    queryFn: () => call('GET /api/flows/:flow', { params: { flow } }),
  });
  const [editor] = useState(() => createEditor(flow, fieldsAt(data.document, []), 'admin'));
  const Tab = new Map(Object.entries(TABS)).get(tab) ?? TABS.canvas;
  return (
    <EditorContext value={editor}>
      <Tab />
    </EditorContext>
  );
}
