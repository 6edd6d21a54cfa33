import { stringify } from 'csv-stringify/sync';
import { type Fields, parseJson } from '../../core/formats/fields.ts';
import { type ClefFormat, misfit, runIdOf, submissionRecord } from '../../core/formats/submission.ts';
import { Refusal } from '../../core/refusal.ts';
import type { ExportFormat } from './format.ts';

async function* jsonArray(pages: AsyncIterable<Fields[]>): AsyncGenerator<string> {
  let before = '[\n';
  for await (const records of pages) {
    yield before + JSON.stringify(records, null, 1).slice('[\n'.length, -'\n]'.length);
    before = ',\n';
  }
  yield '\n]\n';
}

/** The organisers' scripts read this, so its texts have no formula guard. */
async function* tabSeparated(pages: AsyncIterable<Fields[]>): AsyncGenerator<string> {
  let header = true;
  for await (const records of pages) {
    yield stringify(records, { delimiter: '\t', header });
    header = false;
  }
}

export function submissionFormat(format: ClefFormat): ExportFormat {
  return {
    extension: '.json',
    write({ corpus, run, pages, team, name, tabs }) {
      const problem = misfit(format, corpus);
      if (problem) throw new Refusal(problem);
      const head = { runId: runIdOf(format, corpus.unit, team, name), manual: run.manual ? 1 : 0 } as const;
      async function* records(): AsyncGenerator<Fields[]> {
        for await (const items of pages) {
          yield items.map((item) =>
            submissionRecord(corpus.layout, head, parseJson(item.record) as Fields, item.output!),
          );
        }
      }
      return tabs ? tabSeparated(records()) : jsonArray(records());
    },
  };
}
