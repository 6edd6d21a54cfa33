import { Button, CopyButton, Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { toLatex, toMarkdown, type TextTable } from '../../core/text/table-markup.ts';
import { FigureTable } from '../components/figure-table.tsx';

export function ResultTable({ table }: { table: TextTable }): ReactNode {
  return (
    <div>
      <Group gap={4}>
        <Title order={3} mr="auto">
          {table.title}
        </Title>
        {Object.entries({ Markdown: toMarkdown, LaTeX: toLatex }).map(([name, write]) => (
          <CopyButton key={name} value={write(table)}>
            {({ copied, copy }) => (
              <Button variant="subtle" size="compact-xs" onClick={copy}>
                {copied ? 'Copied' : `Copy ${name}`}
              </Button>
            )}
          </CopyButton>
        ))}
      </Group>
      <Text size="xs" c="dimmed">
        {table.note}
      </Text>
      <FigureTable label={table.title} head={table.columns} rows={table.rows} />
    </div>
  );
}
