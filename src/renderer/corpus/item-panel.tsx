import { Button, CloseButton, Group, Stack, Text, Title } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { counted } from '../../core/formats/limits.ts';
import { orpc } from '../backend/api.ts';
import { Loaded } from '../components/loaded.tsx';
import classes from './corpus.module.css';

interface Props {
  itemId: number;
  onClose: () => void;
  onShowDocument: (document: { id: number; name: string }) => void;
}

function Texts({ title, texts, empty }: { title: string; texts: string[]; empty: string }): ReactNode {
  if (texts.length === 0) return null;
  return (
    <Stack component="section" gap={6}>
      <Title order={3} c="dimmed">
        {texts.length > 1 ? `${title}s` : title}
      </Title>
      {texts.map((text, index) => (
        <div key={index} dir="auto" className={`prose ${classes.whole}`}>
          {text || (
            <Text component="span" size="sm" c="dimmed">
              {empty}
            </Text>
          )}
        </div>
      ))}
    </Stack>
  );
}

export function ItemPanel({ itemId, onClose, onShowDocument }: Props): ReactNode {
  const item = useQuery(
    orpc.corpus.item.queryOptions({ input: { itemId }, placeholderData: keepPreviousData }),
  );
  return (
    <section aria-label="Item" tabIndex={0} className={classes.panel}>
      <Loaded query={item}>
        {({ key, source, references, document, fields }) => (
          <Stack gap="md">
            <Group justify="space-between" wrap="nowrap" align="start">
              <Title order={2}>{key}</Title>
              <CloseButton aria-label="Close the item" onClick={onClose} />
            </Group>
            <Texts title="Source" texts={[source]} empty="(empty)" />
            <Texts title="Reference" texts={references} empty="(deleted)" />
            <Texts title="Document’s reference" texts={document?.references ?? []} empty="(empty)" />
            {document && document.items > 1 && (
              <Button
                variant="default"
                size="compact-sm"
                mr="auto"
                maw="100%"
                onClick={() => onShowDocument(document)}
              >
                Show the {counted(document.items, 'item')} of {document.name}
              </Button>
            )}
            {fields.length > 0 && (
              <dl className={classes.fields}>
                {fields.map(([name, value]) => (
                  <Fragment key={name}>
                    <dt>{name}</dt>
                    <dd>{value}</dd>
                  </Fragment>
                ))}
              </dl>
            )}
          </Stack>
        )}
      </Loaded>
    </section>
  );
}
