import { bert, t5, t5Request, type Bench, type Sentence } from './setting.ts';

type Seconds = Record<string, number>;

/** Loading is left out on every side: each runs a sentence before its clock starts. */
async function compare(
  { sentences }: Bench,
  run: (some: Sentence[]) => Promise<unknown>,
  peers: () => Seconds,
): Promise<void> {
  await run(sentences.slice(0, 1));
  const start = performance.now();
  await run(sentences);
  const own = (performance.now() - start) / 1000;
  for (const [name, seconds] of Object.entries({ 'Limpid int8': own, ...peers() })) {
    const each = ((1000 * seconds) / sentences.length).toFixed(0);
    console.log(`${name.padEnd(28)} ${each.padStart(5)} ms a sentence  ${(seconds / own).toFixed(2)}×`);
  }
}

export function fillMaskSpeed(bench: Bench): Promise<void> {
  return compare(
    bench,
    (sentences) => bench.engine.call('fillMask', { model: bert, device: 'cpu', sentences }),
    () => bench.peer('fill_mask_speed', { model: bert, sentences: bench.sentences }),
  );
}

export function t5BatchSpeed(bench: Bench): Promise<void> {
  return compare(
    bench,
    (sentences) => bench.engine.call('generate', t5Request(t5, sentences)),
    () => bench.peer('t5_speed', { ...t5, sentences: bench.sentences, batch: 12 }),
  );
}

export function t5SingleSpeed(bench: Bench): Promise<void> {
  return compare(
    bench,
    async (sentences) => {
      for (const sentence of sentences) await bench.engine.call('generate', t5Request(t5, [sentence]));
    },
    () => bench.peer('t5_speed', { ...t5, sentences: bench.sentences, batch: 1 }),
  );
}
