import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../core/random.ts';

export type Tensors = Record<string, { shape: number[]; data: Float32Array }>;

const encoders = {
  F32: (data: Float32Array) => data,
  BF16: (data: Float32Array) => Uint16Array.from(new Uint32Array(data.buffer), (bits) => bits >>> 16),
};

export function safetensorsOf(tensors: Tensors, dtype: keyof typeof encoders = 'F32') {
  const header: Record<string, unknown> = { __metadata__: { format: 'pt' } };
  let offset = 0;
  const parts = Object.entries(tensors).map(([name, { shape, data }]) => {
    const bytes = Buffer.from(encoders[dtype](data).buffer);
    header[name] = { dtype, shape, data_offsets: [offset, (offset += bytes.length)] };
    return bytes;
  });
  return withHeader(header, Buffer.concat(parts));
}

export function withHeader(header: object, data: Uint8Array) {
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, data]);
}

export type Files = Record<string, string | Uint8Array>;

export function writeFolder(folder: string, files: Files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export function tensorMaker(seed: number) {
  const random = seededRandom(seed);
  const tensors: Tensors = {};
  function add(name: string, shape: number[], { spread = 1.7 / Math.sqrt(shape.at(-1)!), centre = 0 } = {}) {
    const length = shape.reduce((product, size) => product * size);
    tensors[name] = {
      shape,
      data: Float32Array.from({ length }, () => centre + spread * (2 * random() - 1)),
    };
  }
  return { tensors, add };
}

const gains = { centre: 1, spread: 0.3 };

export const bertWords =
  '[PAD] [UNK] [CLS] [SEP] [MASK] . , [ ] the a drug cut pain in most people mask trial was small dose anti ##bio ##tic ##s'.split(
    ' ',
  );

/** In the layout of the oldest checkpoints: `vocab.txt`, and layer norms with gamma and beta. */
export function tinyBert() {
  const [hidden, wide] = [16, 32];
  const config = {
    model_type: 'bert',
    vocab_size: bertWords.length + 1,
    hidden_size: hidden,
    intermediate_size: wide,
    num_hidden_layers: 2,
    num_attention_heads: 2,
    max_position_embeddings: 24,
  };
  const { tensors, add } = tensorMaker(1);
  const dense = (name: string, outputs: number, inputs: number) => {
    add(`${name}.weight`, [outputs, inputs]);
    add(`${name}.bias`, [outputs]);
  };
  const norm = (name: string) => {
    add(`${name}.LayerNorm.gamma`, [hidden], gains);
    add(`${name}.LayerNorm.beta`, [hidden]);
  };
  for (const [table, rows] of Object.entries({ word: config.vocab_size, position: 24, token_type: 2 })) {
    add(`bert.embeddings.${table}_embeddings.weight`, [rows, hidden]);
  }
  norm('bert.embeddings');
  for (const layer of ['bert.encoder.layer.0', 'bert.encoder.layer.1']) {
    for (const part of ['self.query', 'self.key', 'self.value', 'output.dense'])
      dense(`${layer}.attention.${part}`, hidden, hidden);
    dense(`${layer}.intermediate.dense`, wide, hidden);
    dense(`${layer}.output.dense`, hidden, wide);
    norm(`${layer}.attention.output`);
    norm(`${layer}.output`);
  }
  dense('cls.predictions.transform.dense', hidden, hidden);
  norm('cls.predictions.transform');
  add('cls.predictions.bias', [config.vocab_size]);
  const files: Files = {
    'config.json': JSON.stringify(config),
    'vocab.txt': `${bertWords.join('\n')}\n`,
    'added_tokens.json': JSON.stringify({ covid: bertWords.length }),
    'model.safetensors': safetensorsOf(tensors),
  };
  return { config, tensors, files };
}

const t5Specials = ['<pad>', '</s>', '<unk>'];
const t5Pieces = [...t5Specials, '▁', ...Array.from('abcdefghijklmnopqrstuvwxyzP0123456.,/')];

const t5Tokeniser = {
  added_tokens: t5Specials.map((content, id) => ({ id, content, special: true })),
  normalizer: { type: 'NFKC' },
  pre_tokenizer: {
    type: 'Sequence',
    pretokenizers: [{ type: 'WhitespaceSplit' }, { type: 'Metaspace', replacement: '▁' }],
  },
  model: { type: 'Unigram', unk_id: 2, vocab: t5Pieces.map((piece, id) => [piece, id < 3 ? 0 : -3]) },
};

/** One token a character. `gated` is the v1.1 and Flan layout, with a head of its own. */
export function tinyT5(gated = false) {
  const [narrow, inner, wide] = [16, 24, 32];
  const config = {
    model_type: 't5',
    vocab_size: t5Pieces.length,
    d_model: narrow,
    d_kv: 8,
    d_ff: wide,
    num_heads: 3,
    num_layers: 1,
    num_decoder_layers: 2,
    relative_attention_num_buckets: 8,
    relative_attention_max_distance: 20,
    feed_forward_proj: gated ? 'gated-gelu' : 'relu',
    tie_word_embeddings: !gated,
  };
  const { tensors, add } = tensorMaker(gated ? 2 : 3);
  add('shared.weight', [config.vocab_size, narrow], { spread: gated ? 1 : 0.5 });
  if (gated) add('lm_head.weight', [config.vocab_size, narrow], { spread: 0.6 });
  for (const block of ['encoder.block.0', 'decoder.block.0', 'decoder.block.1']) {
    const attentions = block.startsWith('encoder') ? ['SelfAttention'] : ['SelfAttention', 'EncDecAttention'];
    attentions.forEach((attention, index) => {
      for (const part of 'qkv') add(`${block}.layer.${index}.${attention}.${part}.weight`, [inner, narrow]);
      add(`${block}.layer.${index}.${attention}.o.weight`, [narrow, inner]);
    });
    const feedForward = `${block}.layer.${attentions.length}.DenseReluDense`;
    for (const part of gated ? ['wi_0', 'wi_1'] : ['wi'])
      add(`${feedForward}.${part}.weight`, [wide, narrow]);
    add(`${feedForward}.wo.weight`, [narrow, wide]);
    for (let index = 0; index <= attentions.length; index++)
      add(`${block}.layer.${index}.layer_norm.weight`, [narrow], gains);
  }
  add('encoder.final_layer_norm.weight', [narrow], gains);
  add('decoder.final_layer_norm.weight', [narrow], gated ? gains : { centre: 4, spread: 1 });
  for (const stack of ['encoder', 'decoder'])
    add(`${stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`, [8, 3], { spread: 2 });
  const files: Files = {
    'config.json': JSON.stringify(config),
    'tokenizer.json': JSON.stringify(t5Tokeniser),
    'model.safetensors': safetensorsOf(tensors),
  };
  return { config, tensors, files };
}
