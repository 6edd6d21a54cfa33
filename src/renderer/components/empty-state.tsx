import { Group, Stack, Text, ThemeIcon } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: Props): ReactNode {
  return (
    <Stack align="center" gap="xs" maw={440} mx="auto" px="md" py={48} ta="center">
      {Icon && (
        <ThemeIcon variant="light" size={44} radius="xl">
          <Icon size={22} aria-hidden />
        </ThemeIcon>
      )}
      <Text fw={600}>{title}</Text>
      <Text component="div" size="sm" c="dimmed">
        {children}
      </Text>
      {action && (
        <Group mt="xs" gap="xs" justify="center">
          {action}
        </Group>
      )}
    </Stack>
  );
}
