import type { ControlValues } from '../../core/controls/controls.ts';
import { writePrefix } from '../../core/controls/prefix.ts';
import { replaceSegments } from '../../core/text/sentences.ts';
import type { Candidate, ModelChoice } from '../../engine/protocol.ts';
import { bySentence } from './by-sentence.ts';
import type { ControlModel } from './control-model.ts';
import type { EngineWork } from './work.ts';

/** As in training, and in the paper. */
const WINDOW = 256;

export function choiceOf(model: ControlModel, { device, precision }: EngineWork): ModelChoice {
  return { model: model.folder, device, precision };
}

/** Every beam for each sentence, best first. */
export async function proposeRewrites(
  sentences: readonly { text: string; values: ControlValues }[],
  { model, beams }: { model: ControlModel; beams: number },
  work: EngineWork,
): Promise<Candidate[][]> {
  const order = model.tokens.map((range) => range.token);
  const inputs = sentences.map(({ text, values }) => ({
    prefix: `${writePrefix(order, values)} `,
    text,
  }));
  const request = { inputs, beams, nBest: beams, window: WINDOW, maxTokens: WINDOW };
  return (await work.engine.call('generate', { ...choiceOf(model, work), ...request }, work)).outputs;
}

/** Sentence by sentence, keeping the paragraphs. */
export async function simplifyWithControls(
  texts: readonly string[],
  { values, ...decoding }: { model: ControlModel; values: ControlValues; beams: number },
  work: EngineWork,
): Promise<string[]> {
  const proposed = await bySentence(texts, (sentences) =>
    proposeRewrites(
      sentences.map((text) => ({ text, values })),
      decoding,
      work,
    ),
  );
  return proposed.map((sentences, at) =>
    replaceSegments(
      texts[at]!,
      sentences.map(({ sentence }) => sentence),
      sentences.map(({ result }) => (result.find((beam) => beam.finished) ?? result[0]!).text),
    ),
  );
}
