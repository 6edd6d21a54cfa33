import { type ReactNode, useMemo } from 'react';
import { wordDiff } from '../../core/text/diff.ts';
import classes from './text-marks.module.css';

/** The output, with what it took from the source struck out and what it added underlined. It is inline. */
export function WordDiff({ source, output }: { source: string; output: string }): ReactNode {
  const parts = useMemo(() => wordDiff(source, output), [source, output]);
  return (
    <span className={classes.diff}>
      {parts.map(({ text, change }, index) => {
        if (change === 'kept') return text;
        const Tag = change === 'added' ? 'ins' : 'del';
        const words = text.trimEnd();
        return [<Tag key={index}>{words}</Tag>, text.slice(words.length)];
      })}
    </span>
  );
}
