import { Group, NativeSelect, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { baselines, type Entry, type Row } from '../../core/scoreboard/scoreboard.ts';

/** An entry from the address, if it is a baseline or one of these runs. */
export function parseEntry(text: string | undefined, runs: { id: number }[]): Entry | undefined {
  return baselines.find((baseline) => baseline === text) ?? runs.find(({ id }) => String(id) === text)?.id;
}

interface Props {
  label: string;
  rows: Row[];
  value: Entry;
  onChange: (entry: string) => void;
}

export function EntrySelect({ label, rows, value, onChange }: Props): ReactNode {
  return (
    <Group gap={6} wrap="nowrap" component="label">
      <Text span size="sm" c="dimmed" style={{ whiteSpace: 'nowrap' }}>
        {label}
      </Text>
      <NativeSelect
        size="xs"
        maw={220}
        aria-label={label}
        value={String(value)}
        data={rows.map(({ entry, name }) => ({ value: String(entry), label: name }))}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
    </Group>
  );
}
