import { Alert, Button, Group, Progress, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { CircleAlert, GitCompareArrows } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { counted } from '../../core/formats/limits.ts';
import { orpc } from '../backend/api.ts';
import { Failure } from '../components/loaded.tsx';
import { type Desk, useDesk } from './desk.ts';
import type { Outbox } from './outbox.ts';

function useSaveWord(outbox: Outbox): string {
  return useSyncExternalStore(outbox.subscribe, () =>
    outbox.state.failure ? 'Not saved' : outbox.state.unsaved > 0 ? 'Saving…' : 'Saved',
  );
}

function SaveWord({ outbox }: { outbox: Outbox }): ReactNode {
  return <span>{useSaveWord(outbox)}</span>;
}

export function Summary({ desk, corpusId }: { desk: Desk; corpusId: number }): ReactNode {
  const progress = useQuery(orpc.review.progress.queryOptions({ input: { corpusId } })).data;
  return (
    <Group gap="sm" className="figure">
      {progress && (
        <>
          <Progress
            w={80}
            size={5}
            value={(100 * progress.confirmed) / Math.max(1, progress.items)}
            aria-hidden
          />
          <span>
            {progress.confirmed.toLocaleString('en')} of {progress.items.toLocaleString('en')} confirmed
            {progress.drafts > 0 && ` · ${counted(progress.drafts, 'draft')}`}
          </span>
        </>
      )}
      <Text span size="xs" w={62}>
        <SaveWord outbox={desk.outbox} />
      </Text>
    </Group>
  );
}

/** What needs somebody's attention: a failed save, a failed read, conflicts. */
export function Alerts({
  desk,
  corpusId,
  onConflicts,
}: {
  desk: Desk;
  corpusId: number;
  onConflicts: (() => void) | undefined;
}): ReactNode {
  const { outbox } = desk;
  const failure = useSyncExternalStore(outbox.subscribe, () => outbox.state.failure);
  const error = useDesk(desk, (state) => state.error);
  const conflicts = useQuery(orpc.review.progress.queryOptions({ input: { corpusId } })).data?.conflicts ?? 0;
  const bar = { radius: 0, py: 8, style: { flexShrink: 0 } };

  function discard(): void {
    const text = outbox.unsaved[0]?.text;
    if (!confirm(`Give up the oldest unsaved change?${text ? `\n\n${text.slice(0, 1000)}` : ''}`)) return;
    outbox.discardFirst();
    void desk.refresh();
  }

  if (failure) {
    return (
      <Alert {...bar} color="red" icon={<CircleAlert size={18} aria-hidden />}>
        <b>Your latest changes are not saved.</b> {failure} They are kept in this window, and Limpid keeps
        trying.
        <Button variant="default" size="compact-xs" ml="sm" onClick={() => void outbox.flush()}>
          Try now
        </Button>
        <Button variant="subtle" color="red" size="compact-xs" ml={4} onClick={discard}>
          Give up…
        </Button>
      </Alert>
    );
  }
  if (error) return <Failure error={error} onRetry={() => desk.refresh()} />;
  return (
    conflicts > 0 && (
      <Alert {...bar} color="orange" icon={<GitCompareArrows size={18} aria-hidden />}>
        {counted(conflicts, 'row')} {conflicts === 1 ? 'was' : 'were'} changed in two places. Both texts are
        kept until you choose.
        {onConflicts && (
          <Button variant="default" size="compact-xs" ml="sm" onClick={onConflicts}>
            Show {conflicts === 1 ? 'it' : 'them'}
          </Button>
        )}
      </Alert>
    )
  );
}
