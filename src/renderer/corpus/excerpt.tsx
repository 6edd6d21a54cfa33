import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './corpus.module.css';

export function Excerpt({ text, empty = '(empty)' }: { text: string; empty?: string }): ReactNode {
  if (!text)
    return (
      <Text size="sm" c="dimmed">
        {empty}
      </Text>
    );
  return (
    <div dir="auto" className={`prose ${classes.excerpt}`}>
      {text}
    </div>
  );
}

/** The first of an item's references. */
export function ReferenceExcerpt({
  text,
  count,
}: {
  text: string | null | undefined;
  count: number;
}): ReactNode {
  return (
    <>
      {count > 0 && <Excerpt text={text ?? ''} empty="(deleted)" />}
      {count > 1 && (
        <Text size="xs" c="dimmed">
          and {count - 1} more
        </Text>
      )}
    </>
  );
}
