import { NumberInput, Select } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Unit } from '../../core/metrics/unit.ts';

interface CountProps {
  label: string;
  value: number;
  min?: number;
  max?: number;
  suffix?: string;
  onChange: (value: number) => void;
}

export function CountField({ onChange, min = 1, ...rest }: CountProps): ReactNode {
  return (
    <NumberInput
      size="xs"
      allowDecimal={false}
      allowNegative={false}
      min={min}
      {...rest}
      onChange={(value) => typeof value === 'number' && onChange(value)}
    />
  );
}

export function UnitField({
  units,
  value,
  onChange,
}: {
  units: Unit[];
  value: Unit | undefined;
  onChange: (unit: Unit) => void;
}): ReactNode {
  return (
    <Select
      size="xs"
      label="Score per"
      allowDeselect={false}
      data={units}
      value={value ?? units[0]}
      onChange={(unit) => onChange(unit!)}
    />
  );
}
