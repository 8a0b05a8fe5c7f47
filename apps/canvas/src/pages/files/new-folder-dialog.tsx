import { useState } from 'react';
import { useLocation } from 'wouter';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field, Input } from '../../ui/fields.tsx';
import { hrefOf, type Place, pathIn } from './place.ts';

export function NewFolderDialog({ place, onClose }: { place: Place; onClose(): void }) {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const error = /^\.|[/\\]/.test(name) && 'A name has no slash, and does not start with a dot.';

  function open(): void {
    if (error || name === '') return;
    navigate(hrefOf({ ...place, folder: pathIn(place.folder, name) }));
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" kind="primary">
        Open folder
      </Button>
    </>
  );
  return (
    <Dialog title="New folder" footer={footer} onSubmit={open} onClose={onClose}>
      <Field label="Name" hint="It is kept once it has a file." error={error}>
        <Input required value={typed} onChange={({ target }) => setTyped(target.value)} />
      </Field>
    </Dialog>
  );
}
