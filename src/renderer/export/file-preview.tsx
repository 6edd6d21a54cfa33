import { Text, Title } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ExportFormatName } from '../../core/formats/export-formats.ts';
import { Loaded } from '../components/loaded.tsx';
import classes from './export.module.css';

interface Props {
  query: UseQueryResult<{ fileName: string; head: string }>;
  format: ExportFormatName;
  /** What the user has to do first. */
  waitingFor: string | undefined;
}

export function FilePreview({ query, format, waitingFor }: Props): ReactNode {
  if (waitingFor) {
    return (
      <Text size="sm" c="dimmed" className={classes.waiting}>
        {waitingFor}
      </Text>
    );
  }
  return (
    <Loaded query={query}>
      {({ fileName, head }) => (
        <section className={classes.file}>
          <header>
            <Title order={2} fz="sm">
              {fileName}
            </Title>
            <Text size="xs" c="dimmed">
              How it starts
            </Text>
          </header>
          <div
            role="group"
            aria-label="The start of the file"
            tabIndex={0}
            className={`${classes.head} ${format === 'docx' || format === 'prose' ? 'prose' : classes.code}`}
          >
            {head}
          </div>
        </section>
      )}
    </Loaded>
  );
}
