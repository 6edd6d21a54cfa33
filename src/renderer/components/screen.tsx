import { Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './screen.module.css';

interface Props {
  title: string;
  /** A few words beside the title. */
  summary?: ReactNode;
  actions?: ReactNode;
  /** An unpadded flex column of the window's height, for content that scrolls by itself. */
  fill?: boolean;
  children: ReactNode;
}

export function Screen({ title, summary, actions, fill, children }: Props): ReactNode {
  return (
    <div className={classes.screen}>
      <header className={classes.header}>
        <Title order={1}>{title}</Title>
        {summary && (
          <Text component="div" size="sm" c="dimmed">
            {summary}
          </Text>
        )}
        <Group gap="xs" className={classes.actions}>
          {actions}
        </Group>
      </header>
      <div className={classes.body} data-fill={fill || undefined} tabIndex={fill ? undefined : 0}>
        {children}
      </div>
    </div>
  );
}
