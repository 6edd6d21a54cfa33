import { isDeepStrictEqual } from 'node:util';
import type { ModelChoice } from '../../src/engine/protocol.ts';
import { checkDevices } from '../../src/engine/runtime/device-check.ts';
import { bert, t5, t5Request, type Bench, type Sentence } from './setting.ts';

type Hardware = Pick<ModelChoice, 'device' | 'precision'>;
type Work = (hardware: Hardware, sentences: Sentence[]) => Promise<unknown[]>;

/** Each working GPU beside the CPU: its time, and how many of its results are those of the CPU in fp32. */
export async function gpu({ engine, sentences: all }: Bench): Promise<void> {
  const gpus = (await checkDevices()).filter(({ device, state }) => device !== 'cpu' && state === 'ready');
  if (gpus.length === 0) return console.log('No GPU is ready here.');
  const choices: Hardware[] = [
    { device: 'cpu', precision: 'fp32' },
    { device: 'cpu', precision: 'int8' },
    ...gpus.map(({ device }): Hardware => ({ device, precision: 'fp32' })),
  ];
  const works: Record<string, Work> = {
    async 'Fill-Mask ranks'(hardware, sentences) {
      const { words } = await engine.call('fillMask', { model: bert, sentences, ...hardware });
      return words.flat().map(({ rank }) => rank);
    },
    async 'T5 texts, 8 beams'(hardware, sentences) {
      const { outputs } = await engine.call('generate', { ...t5Request(t5, sentences), ...hardware });
      return outputs.map(([best]) => best!.text);
    },
  };
  for (const [name, work] of Object.entries(works)) {
    let exact: unknown[] | undefined;
    for (const hardware of choices) {
      await work(hardware, all.slice(0, 1));
      const start = performance.now();
      const results = await work(hardware, all);
      const each = ((performance.now() - start) / all.length).toFixed(0);
      exact ??= results;
      const same = exact.filter((result, at) => isDeepStrictEqual(result, results[at])).length;
      console.log(
        `${name}, ${hardware.device} ${hardware.precision}: ${each} ms a sentence, same ${same}/${exact.length}`,
      );
    }
  }
}
