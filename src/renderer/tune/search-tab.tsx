import { Button, Group, Menu, Modal, Select, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { ChevronDown, Pause, Play, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Unit } from '../../core/metrics/unit.ts';
import { MOST_TRIALS } from '../../core/search/settings.ts';
import { orpc, type api, type Result } from '../backend/api.ts';
import { Loaded } from '../components/loaded.tsx';
import { SearchForm } from './search-form.tsx';
import { SearchResults } from './search-results.tsx';
import type { LoadedModel, Setting } from './setting.ts';

type Search = Result<typeof api.tune.searches>[number];

const EXTENSIONS = [25, 100, 500];

function describe({ id, settings, doneTrials, wantedTrials, jobId, result }: Search): string {
  const state = jobId ? 'running' : result ? 'finished' : 'paused';
  const trials = result ? doneTrials : `${doneTrials} of ${wantedTrials}`;
  return `Search ${id} · ${settings.sampler === 'tpe' ? 'TPE' : settings.sampler} · ${trials} trials · ${state}`;
}

function SearchActions({
  search: { id: searchId, jobId, result, wantedTrials, doneTrials },
}: {
  search: Search;
}): ReactNode {
  const pause = useMutation(orpc.jobs.cancel.mutationOptions());
  const resume = useMutation(orpc.tune.resume.mutationOptions());
  const remove = useMutation(orpc.tune.remove.mutationOptions());
  const [removing, setRemoving] = useState(false);
  const exhausted = result !== null && doneTrials < wantedTrials;
  return (
    <>
      {!result && (
        <Button
          size="xs"
          variant={jobId ? 'default' : 'filled'}
          leftSection={jobId ? <Pause size={14} aria-hidden /> : <Play size={14} aria-hidden />}
          onClick={() => (jobId ? pause.mutate({ jobId }) : resume.mutate({ searchId }))}
        >
          {jobId ? 'Pause' : 'Resume'}
        </Button>
      )}
      <Menu shadow="md">
        <Menu.Target>
          <Button
            size="xs"
            variant="default"
            disabled={exhausted}
            rightSection={<ChevronDown size={14} aria-hidden />}
          >
            Extend
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {EXTENSIONS.map((more) => (
            <Menu.Item
              key={more}
              disabled={wantedTrials + more > MOST_TRIALS}
              onClick={() => resume.mutate({ searchId, trials: wantedTrials + more })}
            >
              By {more} trials
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      <Button size="xs" variant="subtle" color="gray" onClick={() => setRemoving(true)}>
        Delete
      </Button>
      <Modal opened={removing} onClose={() => setRemoving(false)} title={`Delete search ${searchId}?`}>
        <Text size="sm">Its {doneTrials} trials go with it. Saved settings and runs stay.</Text>
        <Group justify="end" mt="md">
          <Button color="red" loading={remove.isPending} onClick={() => remove.mutate({ searchId })}>
            Delete the search
          </Button>
        </Group>
      </Modal>
    </>
  );
}

interface Props {
  corpusId: number;
  model: LoadedModel;
  units: Unit[];
  onPick: (setting: Setting) => void;
}

export function SearchTab({ corpusId, model, units, onPick }: Props): ReactNode {
  const [chosen, setChosen] = useState<number | 'new'>();
  const query = useQuery(
    orpc.tune.searches.queryOptions({
      input: { corpusId },
      refetchInterval: ({ state }) => (state.data?.some(({ result }) => !result) ? 1000 : false),
    }),
  );
  return (
    <Loaded query={query}>
      {(searches) => {
        const search =
          chosen === 'new' ? undefined : (searches.find(({ id }) => id === chosen) ?? searches[0]);
        return (
          <Stack>
            {searches.length > 0 && (
              <Group gap="xs">
                <Select
                  aria-label="Search"
                  placeholder="Earlier searches"
                  size="xs"
                  flex="0 1 310px"
                  allowDeselect={false}
                  data={searches.map((each) => ({ value: String(each.id), label: describe(each) }))}
                  value={search ? String(search.id) : null}
                  onChange={(id) => setChosen(Number(id))}
                />
                {search && <SearchActions key={search.id} search={search} />}
                {search && (
                  <Button
                    size="xs"
                    variant="default"
                    ml="auto"
                    leftSection={<Plus size={14} aria-hidden />}
                    onClick={() => setChosen('new')}
                  >
                    New search
                  </Button>
                )}
              </Group>
            )}
            {search ? (
              <SearchResults key={search.id} search={search} onPick={onPick} />
            ) : (
              <SearchForm key={model.model} {...{ corpusId, model, units }} onStarted={setChosen} />
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}
