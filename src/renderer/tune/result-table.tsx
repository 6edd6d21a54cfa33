import { Button, CopyButton, Group, Table, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { toLatex, toMarkdown, type TextTable } from '../../core/text/table-markup.ts';

/** The first row is the one that the others are compared with. */
export function ResultTable({ table }: { table: TextTable }): ReactNode {
  const align = (column: number): 'left' | 'right' => (column === 0 ? 'left' : 'right');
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
      <Table verticalSpacing={4} className="figure" aria-label={table.title}>
        <Table.Thead>
          <Table.Tr>
            {table.columns.map((name, column) => (
              <Table.Th key={name} ta={align(column)} fz="xs" c="dimmed">
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {table.rows.map((cells, row) => (
            <Table.Tr key={cells[0]} fw={row === 0 ? 600 : undefined}>
              {cells.map((cell, column) => (
                <Table.Td key={table.columns[column]} ta={align(column)}>
                  {cell}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
