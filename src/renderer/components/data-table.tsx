import { useMemo, useState, type ReactNode } from 'react';
import { Grid, useGridWindow, type Column, type GridProps, type Sort } from './grid.tsx';

export interface DataColumn<Row> extends Omit<Column<Row>, 'sortable'> {
  /** Makes the column sortable. Rows without a value go last. */
  value?: (row: Row) => string | number | null | undefined;
}

interface Props<Row> extends Omit<GridProps<Row>, 'columns' | 'sort' | 'onSort'> {
  columns: DataColumn<Row>[];
  rows: readonly Row[];
  initialSort?: Sort;
}

/** A table of rows that the page already holds. Give it `maxHeight`, or a flex column to fill. */
export function DataTable<Row>({ rows, columns, initialSort, ...rest }: Props<Row>): ReactNode {
  const [sort, setSort] = useState(initialSort);
  const sorted = useMemo(() => {
    const value = columns.find(({ id }) => id === sort?.id)?.value;
    if (!sort || !value) return rows;
    return rows.toSorted((first, second) => {
      const [a, b] = [value(first) ?? null, value(second) ?? null];
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const order =
        typeof a === 'number' && typeof b === 'number' ? a - b : String(a).localeCompare(String(b));
      return sort.desc ? -order : order;
    });
  }, [rows, columns, sort]);
  const sortable = useMemo(
    () => columns.map((column) => ({ ...column, sortable: !!column.value })),
    [columns],
  );
  const view = useGridWindow(rows.length);
  return (
    <Grid
      {...rest}
      {...view}
      columns={sortable}
      sort={sort}
      onSort={setSort}
      rowAt={(index) => sorted[index]}
    />
  );
}
