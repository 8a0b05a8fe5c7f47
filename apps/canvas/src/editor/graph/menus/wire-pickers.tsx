import { Spline } from 'lucide-react';
import { type Wire, wiresOf } from '../../document/wires.ts';
import { connect, removeWire } from '../actions/editing.ts';
import { openMenu } from '../actions/view.ts';
import { type Drawing, useDrawing } from '../drawing.ts';
import { NodeIcon } from '../nodes/look.tsx';
import { wireJudge } from '../operations/refusals.ts';
import { isOrder, wireFrom, wireId } from '../operations/wiring.ts';
import { wireInWords } from '../scene/elements.ts';
import { nameOf } from '../scene/scene.ts';
import { type Choice, Picker } from './picker.tsx';

/* What a pointer does to wires, for the keyboard. */

export function ConnectPicker({ block }: { block: string }) {
  const drawing = useDrawing();
  const { document } = drawing.editor.getState();
  const { shapes } = drawing.store.getState().scene;
  const judge = wireJudge(document);
  const targets = [...shapes].filter(([id]) => id !== block);

  const choiceOf = (wire: Wire, group: string): Choice => ({
    key: wireId(wire),
    group,
    title: nameOf(document, wire.to) + (wire.input === 'table' ? ', as its table' : ''),
    keywords: `${wire.to} ${wire.port}`,
    icon: <NodeIcon id={wire.to} />,
    whyNot: () => judge(wire),
    choose: () => connect(drawing, wire),
  });
  const records = (shapes.get(block)?.ports ?? []).flatMap((port) => {
    const group = port === 'out' ? 'Send its records to' : `Send “${port}” to`;
    return targets.flatMap(([to, { hasTable }]) =>
      (hasTable ? ['in', 'table'] : ['in']).map((input) =>
        choiceOf(wireFrom(block, port, to, input), group),
      ),
    );
  });
  const orders = targets.map(([to]) =>
    choiceOf(wireFrom(block, undefined, to), 'Once it is done, start'),
  );
  return (
    <Picker
      title={`Connect ${block} to`}
      placeholder={`Connect ${block} to…`}
      choices={[...records, ...orders]}
    />
  );
}

/** With those from a block that does not exist, which cannot be drawn. */
function wiresAt({ editor }: Drawing, block: string): Wire[] {
  const wires = wiresOf(editor.getState().document);
  return wires.filter(({ from, to }) => from === block || to === block);
}

function wireChoice(wire: Wire, choose: () => void): Choice {
  const group = isOrder(wire) ? 'Order wires' : 'Record wires';
  return { key: wireId(wire), group, title: wireInWords(wire), icon: <Spline />, choose };
}

export function DisconnectPicker({ block }: { block: string }) {
  const drawing = useDrawing();
  const choices = wiresAt(drawing, block).map((wire) =>
    wireChoice(wire, () => removeWire(drawing, wireId(wire))),
  );
  return <Picker title="Delete a wire" placeholder="Delete the wire from…" choices={choices} />;
}

export function InsertPicker({ block }: { block: string }) {
  const drawing = useDrawing();
  const { wires } = drawing.store.getState().scene;
  const choices = wiresAt(drawing, block)
    .filter((wire) => !isOrder(wire) && wires.has(wireId(wire)))
    .map((wire) => wireChoice(wire, () => openMenu(drawing, { kind: 'palette', spot: { wire } })));
  return (
    <Picker title="Insert into a wire" placeholder="Insert into the wire from…" choices={choices} />
  );
}
