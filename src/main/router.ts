import type { RouterClient } from '@orpc/server';
import { adjudicateProcedures } from './adjudicate/procedures.ts';
import { chatProcedures } from './chat/procedures.ts';
import { controlProcedures } from './controls/procedures.ts';
import { corpusProcedures } from './corpus/procedures.ts';
import { exportProcedures } from './export/procedures.ts';
import { fileProcedures } from './files/procedures.ts';
import { glossaryProcedures } from './glossary/procedures.ts';
import { importProcedures } from './import/procedures.ts';
import { jobProcedures } from './jobs/procedures.ts';
import { judgeProcedures } from './judge/procedures.ts';
import { modelProcedures } from './models/procedures.ts';
import { projectProcedures } from './project/procedures.ts';
import { ratingProcedures } from './ratings/procedures.ts';
import { reportProcedures } from './report/procedures.ts';
import { reviewProcedures } from './review/procedures.ts';
import { runProcedures } from './runs/procedures.ts';
import { scoreProcedures } from './scores/procedures.ts';
import { settingsProcedures } from './settings/procedures.ts';
import { startProcedures } from './start/procedures.ts';
import { studyProcedures } from './studies/procedures.ts';
import { tuneProcedures } from './tune/procedures.ts';

/** Every procedure. The desktop, the server and the command line all serve this one set. */
export const router = {
  settings: settingsProcedures,
  projects: projectProcedures,
  start: startProcedures,
  files: fileProcedures,
  jobs: jobProcedures,
  runs: runProcedures,
  corpus: corpusProcedures,
  imports: importProcedures,
  exports: exportProcedures,
  scores: scoreProcedures,
  report: reportProcedures,
  ratings: ratingProcedures,
  studies: studyProcedures,
  review: reviewProcedures,
  glossary: glossaryProcedures,
  chat: chatProcedures,
  judge: judgeProcedures,
  adjudicate: adjudicateProcedures,
  models: modelProcedures,
  controls: controlProcedures,
  tune: tuneProcedures,
};

export type Api = RouterClient<typeof router>;
