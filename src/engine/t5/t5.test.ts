import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../core/random.ts';
import { loadModel } from '../runtime/load-model.ts';
import { logSoftmax, referenceSearch, t5Reference } from '../testing/reference.ts';
import { scratchCache } from '../testing/scratch-cache.ts';
import { decodeAll, largestDifference, plainTask } from '../testing/task.ts';
import { tinyT5 } from '../testing/tiny-models.ts';
import { choose } from './choose.ts';
import { generate } from './generate.ts';
import { t5Kind } from './model.ts';

const random = seededRandom(1);
const inputs = Array.from({ length: 40 }, () => [
  ...Array.from({ length: 1 + Math.floor(random() * 45) }, () => 3 + Math.floor(random() * 38)),
  1,
]);

const choiceOf = (tiny, precision = 'fp32') => ({
  model: scratchCache().folderOf(tiny.files),
  device: 'cpu',
  precision,
});

describe.each([
  ['T5', tinyT5()],
  ['T5 v1.1', tinyT5(true)],
])('%s', (_, tiny) => {
  test.each([
    ['fp32', 1e-4],
    ['int8', 0.4],
  ])('%s logits match the plain reference at each step', async (precision, tolerance) => {
    const t5 = await loadModel(t5Kind, choiceOf(tiny, precision), plainTask());
    const some = inputs.slice(0, 3);
    const steps = some.map(() => []);
    const found = await decodeAll(t5, some, 1, 20, (input, logits) => steps[input].push(logits));
    some.forEach((input, index) => {
      const logitsAfter = t5Reference(tiny, input);
      expect(steps[index].length).toBeGreaterThan(0);
      steps[index].forEach((logits, step) => {
        expect(largestDifference(logits, logitsAfter(found[index][0].ids.slice(0, step)))).toBeLessThan(
          tolerance,
        );
      });
    });
  });

  test('beam search finds the n best of a plain search, while sentences join and leave the batch', async () => {
    const found = await decodeAll(await loadModel(t5Kind, choiceOf(tiny), plainTask()), inputs, 5, 18);
    expect(new Set(found.flat().map(({ finished }) => finished))).toEqual(new Set([true, false]));
    for (let index = 0; index < inputs.length; index += 7) {
      const expected = referenceSearch(t5Reference(tiny, inputs[index]), 5, 18);
      expect(found[index].map(({ ids }) => ids)).toEqual(expected.map(({ ids }) => ids));
      expect(found[index].map(({ score }) => score)).toEqual(
        expected.map(({ score }) => expect.closeTo(score, 4)),
      );
    }
  });

  test.each([1, 8])(
    'in int8 with %i beams, a sentence comes out the same alone as in a batch',
    async (beams) => {
      const t5 = await loadModel(t5Kind, choiceOf(tiny, 'int8'), plainTask());
      const together = await decodeAll(t5, inputs, beams, 40);
      for (const [index, input] of inputs.entries()) {
        expect((await decodeAll(t5, [input], beams, 40))[0][0].ids).toEqual(together[index][0].ids);
      }
    },
  );
});

test('no sentence joins a batch that has a long past, and each still gets its plain result', async () => {
  const t5 = await loadModel(t5Kind, choiceOf(tinyT5()), plainTask());
  const joinedAt = [];
  let past = 0;
  const watched = {
    ...t5,
    decoder: {
      run(feeds, outputs) {
        const isNew = (lane) => feeds.tokens.data[lane * 8] === 0;
        const lanes = [...Array(feeds.tokens.dims[0]).keys()];
        past = Math.max(past, feeds.pastKeys0.dims[2]);
        if (lanes.some(isNew)) joinedAt.push(feeds.pastKeys0.dims[2]);
        return t5.decoder.run(feeds, outputs);
      },
    },
  };
  const found = await decodeAll(watched, inputs, 8, 60);
  expect(past).toBeGreaterThan(128);
  expect(joinedAt.length).toBeGreaterThan(1);
  expect(Math.max(...joinedAt)).toBeLessThanOrEqual(128);
  for (const index of [0, 20, 39])
    expect([found[index]]).toEqual(await decodeAll(t5, [inputs[index]], 8, 60));
});

test('a text longer than the window is rewritten part by part, and keeps its paragraphs', async () => {
  const request = { ...choiceOf(tinyT5(true)), beams: 3, nBest: 2, window: 40, maxTokens: 40 };
  const parts = ['the drug cut pain in most.', 'the trial was very small.'];
  const texts = [...parts, parts.join('\n\n'), ' '];
  const { outputs } = await generate(
    { ...request, inputs: texts.map((text) => ({ prefix: 'go ', text })) },
    plainTask(),
  );
  expect(outputs[2].map(({ text }) => text)).toEqual(
    [0, 1].map((n) => `${outputs[0][n].text}\n\n${outputs[1][n].text}`.trim()),
  );
  expect(outputs[3]).toEqual([{ text: '', score: 0, finished: true }]);

  const wordy = generate({ ...request, inputs: [{ prefix: 'go '.repeat(10), text: 'on' }] }, plainTask());
  await expect(wordy).rejects.toThrow('The prompt takes 31 of the 40 tokens');
});

test('choices are weighed by their first token, and a prompt that is too long is left out', async () => {
  const tiny = tinyT5();
  const definition = JSON.parse(tiny.files['tokenizer.json']);
  definition.model.vocab.splice(-2, 2, ['▁1', -1], ['▁2', -1]);
  const files = { ...tiny.files, 'tokenizer.json': JSON.stringify(definition) };
  const request = { ...choiceOf({ files }), prompts: ['a'.repeat(3000), 'ab'] };
  const { probabilities } = await choose({ ...request, choices: ['1', '2'] }, plainTask());
  const expected = logSoftmax(t5Reference(tiny, [3, 4, 5, 1])([]).slice(-2)).map(Math.exp);
  expect(probabilities).toEqual([null, expected.map((probability) => expect.closeTo(probability, 4))]);
  await expect(choose({ ...request, choices: ['a', 'b'] }, plainTask())).rejects.toThrow(
    'cannot tell a, b apart',
  );
});
