import type { Command } from 'commander';
import type { JudgeOptions } from '../judge-project.ts';
import { corpusOption, setOption } from '../options.ts';

export function judgeCommand(program: Command): void {
  program
    .command('judge')
    .description('score outputs for fluency, adequacy and simplicity with a model')
    .argument('<project>', 'a .limpid file')
    .option('--run <name...>', 'the runs to judge; by default all')
    .addOption(corpusOption())
    .option('--model <name>', 'the judge; by default a local one')
    .option('--endpoint <name>', 'where it runs: an endpoint, or "local"')
    .addOption(setOption())
    .option('--rated', 'only the outputs that people have rated')
    .option('--retry-unscored', 'ask again where the judge gave no scores')
    .option('--probe', 'only give the judge nine obvious cases; exit 1 if it fails')
    .option('--json', 'print JSON')
    .action(async (path: string, options: JudgeOptions) => {
      const { withProject } = await import('../session.ts');
      const { judgeProject, probeOnly } = await import('../judge-project.ts');
      await withProject(path, (session) => (options.probe ? probeOnly : judgeProject)(session, options));
    });
}
