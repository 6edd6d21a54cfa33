import type { Db } from '../project/database.ts';
import type { Plan } from './plan.ts';
import { runNamed } from './runs.ts';
import { selectItemIds, type Selection } from './selection.ts';

/** Stores a planned run and its inputs, still without outputs. Gives its id. */
export function createRun(db: Db, corpusId: number, plan: Plan, selection?: Selection): number {
  if (plan.id !== null) return plan.id;
  const itemIds = selection && selectItemIds(db, corpusId, selection);
  const addRun = db.prepare(
    `INSERT INTO run (corpus_id, name, system, settings, provenance, selection, state)
     VALUES (?, ?, ?, ?, ?, ?, 'unfinished')`,
  );
  const addItem = db.prepare('INSERT INTO run_item VALUES (?, ?)');
  const addInput = db.prepare('INSERT INTO run_input VALUES (?, ?, ?)');

  function store({ name, system, settings, provenance, inputs }: Plan): number {
    const inputIds = inputs.map((input) => runNamed(db, corpusId, input.name)?.id ?? store(input));
    const runId = addRun.run(
      corpusId,
      name,
      system,
      JSON.stringify(settings),
      JSON.stringify(provenance),
      selection ? JSON.stringify(selection) : null,
    ).lastInsertRowid;
    for (const itemId of itemIds ?? []) addItem.run(runId, itemId);
    inputIds.forEach((inputId, position) => addInput.run(runId, position, inputId));
    return Number(runId);
  }
  return db.transaction(store).immediate(plan);
}
