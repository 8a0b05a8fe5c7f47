import { ChevronRight } from 'lucide-react';
import { useLocation } from 'wouter';
import { PLACES } from '../../../app/navigation.tsx';
import { isAtLeast, useSession } from '../../../app/session.ts';
import { nodeOf } from '../../document/nodes.ts';
import { useEditor } from '../../store.ts';
import { spotAfterSelection } from '../actions/adding.ts';
import { useCommands } from '../commands.ts';
import { type Drawing, useDrawing } from '../drawing.ts';
import { lookOf, NodeIcon } from '../nodes/look.tsx';
import { nameOf } from '../scene/scene.ts';
import { offersOf } from './offers.ts';
import { choiceToAdd } from './palette.tsx';
import { type Choice, Picker } from './picker.tsx';

export const COMMAND_MENU = 'commands';

export function CommandMenu() {
  const drawing = useDrawing();
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const role = useSession().data?.role;
  const [, navigate] = useLocation();

  const actions = [...useCommands().values()]
    .filter(({ id, isDisabled }) => !isDisabled && id !== COMMAND_MENU)
    .map(({ id, title, shortcut, icon: Icon = ChevronRight, run }): Choice => {
      return { key: `do:${id}`, group: 'Actions', title, shortcut, icon: <Icon />, choose: run };
    });
  const additions = (isReadOnly ? [] : offersOf(drawing.catalogue)).map((offer): Choice => {
    const choice = choiceToAdd(drawing, offer, spotAfterSelection(drawing));
    return { ...choice, group: 'Add', title: `Add ${offer.title}`, description: undefined };
  });
  const pages = PLACES.filter((place) => isAtLeast(role, place.role)).map(
    ({ href, name, icon: Icon }): Choice => ({
      key: `page:${href}`,
      group: 'Go to a page',
      title: name,
      icon: <Icon />,
      choose: () => navigate(href),
    }),
  );
  return (
    <Picker
      title="Commands"
      placeholder="Search commands, blocks and pages"
      choices={[...actions, ...destinationsOf(drawing), ...additions, ...pages]}
    />
  );
}

function destinationsOf({ editor, store, catalogue }: Drawing): Choice[] {
  const { document, reveal } = editor.getState();
  const ids = [...store.getState().scene.boxes.keys()].filter((id) => nodeOf(id).kind !== 'note');
  return ids.map((id) => ({
    key: `go:${id}`,
    group: 'Go to a block',
    title: nameOf(document, id),
    keywords: `${id} ${lookOf(document, id, catalogue).title}`,
    icon: <NodeIcon id={id} />,
    choose: () => reveal(id),
  }));
}
