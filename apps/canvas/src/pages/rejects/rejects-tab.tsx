import { useEditor } from '../../editor/store.ts';
import { Page } from '../../ui/page.tsx';
import { RejectsList } from './rejects-list.tsx';

export default function RejectsTab() {
  const flow = useEditor((state) => state.flowId);
  return (
    <Page
      isTab
      title="Rejects"
      description="Records that failed and were set aside. Fix the flow and publish it, then replay them."
    >
      <RejectsList flow={flow} />
    </Page>
  );
}
