import { Button, MultiSelect, NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Layout, Mapping } from '../../core/formats/layouts.ts';

interface Props {
  columns: string[];
  /** How the file is read now, if it can be. */
  reading: { layout: Layout; mapping: Mapping | null } | null | undefined;
  chosen: Mapping | undefined;
  onChange: (mapping: Mapping | undefined) => void;
}

export function ColumnMapping({ columns, reading, chosen, onChange }: Props): ReactNode {
  const present = (names: string[] = []): string[] => names.filter((name) => columns.includes(name));
  const found = reading?.mapping;
  const mapping = chosen ?? {
    text: found?.text ?? '',
    id: present(found?.id),
    document: present(found?.document),
    language: present([found?.language ?? ''])[0],
    references: present(found?.references),
  };
  if (reading && reading.layout !== 'table' && !chosen) {
    return (
      <Button variant="subtle" size="compact-sm" mr="auto" onClick={() => onChange(mapping)}>
        Choose the columns myself
      </Button>
    );
  }

  const several = (part: 'id' | 'document' | 'references', label: string, none: string): ReactNode => (
    <MultiSelect
      label={label}
      placeholder={mapping[part].length === 0 ? none : undefined}
      data={columns}
      disabled={!mapping.text}
      value={mapping[part]}
      onChange={(names) => onChange({ ...mapping, [part]: names })}
    />
  );

  return (
    <>
      <NativeSelect
        label="Text column"
        data={mapping.text ? columns : [{ value: '', label: 'Choose a column' }, ...columns]}
        value={mapping.text}
        onChange={(event) => onChange({ ...mapping, text: event.currentTarget.value })}
      />
      {several('id', 'Id columns', 'Number the rows')}
      {several('references', 'Reference columns', 'None')}
      {several('document', 'Document columns', 'None')}
      <NativeSelect
        label="Language column"
        data={[{ value: '', label: 'None' }, ...columns]}
        disabled={!mapping.text}
        value={mapping.language ?? ''}
        onChange={(event) => onChange({ ...mapping, language: event.currentTarget.value || undefined })}
      />
      {chosen && (
        <Button variant="subtle" size="compact-sm" mr="auto" onClick={() => onChange(undefined)}>
          Let Limpid choose
        </Button>
      )}
    </>
  );
}
