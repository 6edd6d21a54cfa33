import { z } from 'zod';
import { Refusal } from '../../core/refusal.ts';
import type { Value } from '../graph/graph.ts';
import type { LayerGraph } from '../graph/layers.ts';

const size = z.int().positive();

export const bertConfig = z.object({
  vocab_size: size,
  hidden_size: size,
  intermediate_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  max_position_embeddings: size.min(8).default(512),
  type_vocab_size: size.default(2),
  layer_norm_eps: z.number().default(1e-12),
  hidden_act: z.enum(['gelu', 'gelu_new', 'gelu_pytorch_tanh', 'relu']).default('gelu'),
  position_embedding_type: z.literal('absolute').optional(),
});
export type BertConfig = z.infer<typeof bertConfig>;

interface Bert {
  g: LayerGraph;
  config: BertConfig;
  /** Checkpoints with a head keep the encoder under `bert.`. */
  root: string;
}

function bertOf(g: LayerGraph, config: BertConfig): Bert {
  return { g, config, root: g.has('bert.embeddings.word_embeddings.weight') ? 'bert.' : '' };
}

function dense({ g }: Bert, x: Value, modules: string[], outputs: number, inputs: number): Value {
  const bias = g.weight(
    [modules.length * outputs],
    g.reader(
      modules.map((module) => `${module}.bias`),
      [outputs],
    ),
  );
  const names = modules.map((module) => `${module}.weight`);
  return g.op('Add', [g.linear(x, { names, shape: [outputs, inputs] }), bias]);
}

function layerNorm({ g, config }: Bert, x: Value, module: string): Value {
  const parameters = ['weight', 'bias'].map((part) =>
    g.parameter(`${module}.LayerNorm.${part}`, [config.hidden_size]),
  );
  return g.op('LayerNormalization', [x, ...parameters], { epsilon: { float: config.layer_norm_eps } });
}

function activation({ g, config }: Bert, x: Value): Value {
  if (config.hidden_act === 'relu') return g.op('Relu', [x]);
  return g.op(config.hidden_act === 'gelu' ? 'com.microsoft:Gelu' : 'com.microsoft:FastGelu', [x]);
}

function embed(bert: Bert): Value {
  const { g, config, root } = bert;
  const table = (name: string, rows: number): Value =>
    g.parameter(`${root}embeddings.${name}_embeddings.weight`, [rows, config.hidden_size]);
  const words = g.op('Gather', [
    table('word', config.vocab_size),
    g.input('ids', 'int32', ['rows', 'length']),
  ]);
  const places = g.input('places', 'int32', ['length']);
  const positions = g.op('Gather', [table('position', config.max_position_embeddings), places]);
  const firstSegment = g.op('Gather', [table('token_type', config.type_vocab_size), g.integers([0])]);
  return layerNorm(bert, g.op('Add', [g.op('Add', [words, firstSegment]), positions]), `${root}embeddings`);
}

/** The places whose states are wanted: their rows, and their indices among all the batch's tokens. */
interface Slots {
  rows: Value;
  tokens: Value;
}

/** With `slots`, the result is [slots, 1, hidden]: every token is attended to, but only those go on. */
function layer(bert: Bert, all: Value, index: number, slots?: Slots): Value {
  const { g, config } = bert;
  const { hidden_size: hidden, intermediate_size: wide, num_attention_heads: heads } = config;
  const name = `${bert.root}encoder.layer.${index}`;
  const project = (x: Value, ...parts: string[]): Value[] => {
    const joined = dense(
      bert,
      x,
      parts.map((part) => `${name}.attention.self.${part}`),
      hidden,
      hidden,
    );
    const byHead = g.transpose(g.reshape(joined, [0, 0, parts.length * heads, hidden / heads]), [0, 2, 1, 3]);
    return g.opWithOutputs(parts.length, 'Split', [byHead], { axis: 1, num_outputs: parts.length });
  };
  const x = slots ? g.op('Gather', [g.reshape(all, [-1, 1, hidden]), slots.tokens]) : all;
  const [query, keys, values] = (
    slots
      ? [
          ...project(x, 'query'),
          ...project(all, 'key', 'value').map((rows) => g.op('Gather', [rows, slots.rows])),
        ]
      : project(all, 'query', 'key', 'value')
  ) as [Value, Value, Value];

  const scores = g.timesTransposed(query, keys, Math.sqrt(heads / hidden));
  const mixed = g.op('MatMul', [g.op('Softmax', [scores]), values]);
  const merged = g.reshape(g.transpose(mixed, [0, 2, 1, 3]), [0, 0, hidden]);
  const attention = dense(bert, merged, [`${name}.attention.output.dense`], hidden, hidden);
  const attended = layerNorm(bert, g.op('Add', [attention, x]), `${name}.attention.output`);

  const widened = activation(bert, dense(bert, attended, [`${name}.intermediate.dense`], wide, hidden));
  const narrowed = dense(bert, widened, [`${name}.output.dense`], hidden, wide);
  return layerNorm(bert, g.op('Add', [narrowed, attended]), `${name}.output`);
}

function encode(bert: Bert, slots?: Slots): Value {
  const last = bert.config.num_hidden_layers - 1;
  let x = embed(bert);
  for (let index = 0; index <= last; index++) x = layer(bert, x, index, index === last ? slots : undefined);
  return x;
}

/** `ids` → `states`. All rows have one length, so there is no attention mask. */
export function buildStatesGraph(g: LayerGraph, config: BertConfig): void {
  g.output('states', encode(bertOf(g, config)));
}

/** `ids`, `slotRows`, `slotTokens` → `logits` over the vocabulary, at the slots only. */
export function buildFillMaskGraph(g: LayerGraph, config: BertConfig): void {
  const bert = bertOf(g, config);
  const { hidden_size: hidden, vocab_size: vocabulary } = config;
  const head = 'cls.predictions';
  if (!g.has(`${head}.transform.dense.weight`)) {
    throw new Refusal(
      'This BERT model has no head for filling masks. Choose one that has, such as google-bert/bert-base-uncased.',
    );
  }
  const slots = {
    rows: g.input('slotRows', 'int32', ['slots']),
    tokens: g.input('slotTokens', 'int32', ['slots']),
  };
  const transformed = activation(
    bert,
    dense(bert, encode(bert, slots), [`${head}.transform.dense`], hidden, hidden),
  );
  const states = g.reshape(layerNorm(bert, transformed, `${head}.transform`), [-1, hidden]);
  const matrix = g.has(`${head}.decoder.weight`)
    ? `${head}.decoder.weight`
    : `${bert.root}embeddings.word_embeddings.weight`;
  const bias = g.parameter(g.has(`${head}.decoder.bias`) ? `${head}.decoder.bias` : `${head}.bias`, [
    vocabulary,
  ]);
  g.output('logits', g.op('Add', [g.linear(states, { names: [matrix], shape: [vocabulary, hidden] }), bias]));
}
