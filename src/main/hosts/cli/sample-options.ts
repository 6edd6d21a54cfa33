import { Option, type Command } from 'commander';
import { units, type Unit } from '../../../core/metrics/unit.ts';
import { corpusOption, wholeNumber } from './options.ts';

export interface SampleOptions {
  corpus?: string;
  sample?: number;
  seed?: number;
  unit?: Unit;
  json?: boolean;
}

/** A command that runs an experiment on a seeded sample of a project's corpus. */
export function experimentCommand(
  program: Command,
  name: string,
  description: string,
  sample = 100,
): Command {
  return program
    .command(name)
    .description(description)
    .argument('<project>', 'a .limpid file')
    .addOption(corpusOption())
    .option('--sample <n>', `how many sentences to use (default: ${sample})`, wholeNumber)
    .option('--seed <n>', 'the seed of everything random (default: 1)', wholeNumber)
    .addOption(
      new Option('--unit <unit>', 'what is scored as one text (default: that of the references)').choices(
        units,
      ),
    )
    .option('--json', 'print one JSON object');
}
