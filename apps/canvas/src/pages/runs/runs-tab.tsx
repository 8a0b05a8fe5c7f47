import { useEditor } from '../../editor/store.ts';
import { Page } from '../../ui/page.tsx';
import { RunsList } from './runs-list.tsx';

export default function RunsTab() {
  return (
    <Page isTab title="Runs">
      <RunsList flow={useEditor((state) => state.flowId)} />
    </Page>
  );
}
