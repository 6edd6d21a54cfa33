import { useState, type DragEvent, type ReactNode } from 'react';
import classes from './corpus.module.css';

/** Takes files that are dropped anywhere on its contents. */
export function FileDrop({
  onFiles,
  children,
}: {
  onFiles: (files: File[]) => void;
  children: ReactNode;
}): ReactNode {
  const [over, setOver] = useState(false);
  // React passes a dialog's events up to here, though the dialog is elsewhere in the page.
  const carriesFiles = (event: DragEvent): boolean =>
    event.dataTransfer.types.includes('Files') && event.currentTarget.contains(event.target as Node);

  return (
    <div
      className={classes.drop}
      data-over={over || undefined}
      onDragOver={(event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setOver(false);
        onFiles([...event.dataTransfer.files]);
      }}
    >
      {children}
    </div>
  );
}
