import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../core/refusal.ts';
import { parseSettings } from '../systems/fields.ts';
import { findSystem, systems } from '../systems/list.ts';
import type { InputRequest, Settings, SystemContext } from '../systems/system.ts';
import { checkRunName, inputsOf, runNamed, type Run } from './runs.ts';

/** A run that may not exist yet, with its full settings and the runs that it chooses from. */
export interface Plan {
  id: number | null;
  name: string;
  system: string;
  settings: Settings;
  provenance: Run['provenance'];
  inputs: Plan[];
}

export function planOf({ id, name, system, settings, provenance }: Run): Plan {
  return { id, name, system, settings, provenance, inputs: [] };
}

/** A run of that name is taken as it is, unless the request asks for something else. */
export async function planRun(
  request: InputRequest,
  context: SystemContext,
  above: string[] = [],
): Promise<Plan> {
  const { name } = request;
  if (above.includes(name)) throw new Refusal(`The run “${name}” cannot choose from itself.`);
  const existing = runNamed(context.project.db, context.corpusId, name);
  if (existing) {
    if (request.system !== undefined) await checkSame(existing, request, context);
    return planOf(existing);
  }
  if (request.system === undefined && !systems.some((system) => system.name === name)) {
    throw new Refusal(`There is no run or system “${name}”.`);
  }
  checkRunName(name);
  const system = findSystem(request.system ?? name);
  const settings = await fullSettings(system.name, request.settings ?? {}, context);
  const inputs: Plan[] = [];
  for (const input of system.inputs?.(settings, name) ?? []) {
    if (inputs.some((known) => known.name === input.name)) continue;
    inputs.push(await planRun(input, context, [...above, name]));
  }
  return { id: null, name, system: system.name, settings, provenance: {}, inputs };
}

/** The same pipeline for another corpus: the run's settings, and those of the runs that it chose from. */
export async function planLike(model: Run, name: string, context: SystemContext): Promise<Plan> {
  const { db } = context.project;
  const existing = runNamed(db, context.corpusId, name);
  const isMadeHere = systems.some((system) => system.name === model.system);
  if (existing) {
    if (isMadeHere) await checkSame(existing, model, context);
    return planOf(existing);
  }
  if (!isMadeHere) {
    throw new Refusal(
      `No system made “${model.name}”, so it cannot be repeated. Import a run of that name first.`,
    );
  }
  checkRunName(name);
  const inputs: Plan[] = [];
  for (const input of inputsOf(db, model.id)) inputs.push(await planLike(input, input.name, context));
  return { ...planOf(model), id: null, name, inputs };
}

async function fullSettings(systemName: string, given: Settings, context: SystemContext): Promise<Settings> {
  const system = findSystem(systemName);
  const parsed = parseSettings(system, given);
  const resolved = (await system.resolve?.(parsed, context)) ?? parsed;
  return JSON.parse(JSON.stringify(resolved)) as Settings;
}

async function checkSame(
  run: Run,
  { system, settings }: InputRequest,
  context: SystemContext,
): Promise<void> {
  const isSame =
    run.system === system &&
    isDeepStrictEqual(run.settings, await fullSettings(system, { ...run.settings, ...settings }, context));
  if (!isSame) {
    throw new Refusal(
      `There is already a run “${run.name}”, with another system or other settings. Choose another name.`,
    );
  }
}
