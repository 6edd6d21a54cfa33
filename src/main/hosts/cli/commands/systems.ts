import type { Command } from 'commander';

export function systemsCommand(program: Command): void {
  program
    .command('systems')
    .description('list the systems, and the settings that --set takes')
    .action(async () => {
      const { withBackend } = await import('../session.ts');
      for (const { name, summary, fields } of await withBackend(({ api }) => api.runs.systems())) {
        console.log(`${name}: ${summary}`);
        for (const { key, title, choices, multiline, default: preset } of fields) {
          const usual =
            preset === undefined || preset === '' || multiline ? '' : ` (${JSON.stringify(preset)})`;
          console.log(`  ${(choices ? `${key}=${choices.join('|')}` : key).padEnd(32)} ${title}${usual}`);
        }
      }
    });
}
