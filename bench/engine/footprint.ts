import { fillMask } from '../../src/engine/bert/fill-mask.ts';
import { generate } from '../../src/engine/t5/generate.ts';
import { plainTask } from '../../src/engine/testing/task.ts';
import { bert, sentencesOf, t5, t5Request, type Bench } from './setting.ts';

/** From no engine process to the first output, with the device left to `auto`. */
export async function start({ engine, sentences }: Bench): Promise<void> {
  const seconds = [];
  for (let round = 0; round < 4; round++) {
    engine.close();
    const begun = performance.now();
    await engine.call('generate', { ...t5Request(t5, sentences.slice(0, 1)), device: 'auto' });
    // The first round fills the caches.
    if (round > 0) seconds.push(((performance.now() - begun) / 1000).toFixed(2));
  }
  console.log(`First output of a cached T5-small: ${seconds.join(', ')} s`);
}

/** Runs the engine's code in this process, whose memory can be read on every system. */
export async function memory(bench: Bench): Promise<void> {
  const batch = bench.sentences.length;
  const all = await sentencesOf('sents_train', 20 * batch);
  const megabytes = [];
  for (let first = 0; first < all.length; first += batch) {
    const sentences = all.slice(first, first + batch);
    await generate(t5Request(t5, sentences), plainTask());
    const masked = sentences.map(({ text, spans }) => ({ text, spans: spans.slice(0, 2) }));
    await fillMask({ model: bert, device: 'cpu', sentences: masked }, plainTask());
    megabytes.push(Math.round(process.memoryUsage.rss() / 1e6));
  }
  console.log(`Resident MB after every ${batch} sentences through T5-small and BERT: ${megabytes.join(' ')}`);
  console.log(`Peak: ${Math.round((process.resourceUsage().maxRSS * 1024) / 1e6)} MB`);
}
