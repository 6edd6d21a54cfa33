import { z } from 'zod';
import { controls } from '../../core/controls/controls.ts';
import { ownerProcedure } from '../procedure.ts';
import { createAnalyser } from './analyser.ts';
import { openControlModel } from './control-model.ts';
import { workOf } from './work.ts';

const LONGEST_SHADED_TEXT = 20_000;

export const controlProcedures = {
  model: ownerProcedure.input(z.object({ model: z.string().optional() })).handler(({ input, context }) => {
    const { tokens, tuned } = openControlModel(context.backend, input.model);
    const described = tokens.map((range) => {
      const { label, description } = controls.find(({ token }) => token === range.token)!;
      return { ...range, label, description };
    });
    return { tokens: described, tuned };
  }),

  wordRanks: ownerProcedure
    .input(z.object({ texts: z.array(z.string().max(LONGEST_SHADED_TEXT)).max(100) }))
    .handler(({ input, context: { backend }, signal }) =>
      backend.jobs.run({ title: 'Ranking words', signal }, (job) =>
        createAnalyser(workOf({ backend, ...job, priority: 'interactive' })).ranks(input.texts),
      ),
    ),
};
