import { Button, Menu } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../backend/api.ts';
import { download } from '../backend/transfer.ts';

export function ReportButton({ request }: { request: Parameters<typeof api.report.make>[0] }): ReactNode {
  const save = useMutation({
    mutationFn: async (examples?: number) =>
      download((await api.report.make({ ...request, examples })).fileId),
  });
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button
          size="xs"
          variant="default"
          loading={save.isPending}
          leftSection={<FileText size={14} aria-hidden />}
        >
          Save report
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>One HTML file that works offline</Menu.Label>
        <Menu.Item onClick={() => save.mutate(undefined)}>With examples</Menu.Item>
        <Menu.Item onClick={() => save.mutate(0)}>
          Without examples, for a corpus that may not be passed on
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
