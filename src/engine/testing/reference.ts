import type { tinyBert, tinyT5, Tensors } from './tiny-models.ts';

// The two architectures as their papers give them: no batches, no caches, no shortcuts.

type Rows = number[][];

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const dot = (a: number[], b: ArrayLike<number>, from = 0) =>
  a.reduce((total, value, i) => total + value * b[from + i]!, 0);
const combine = (a: Rows, b: Rows, f: (x: number, y: number) => number) =>
  a.map((row, i) => row.map((x, j) => f(x, b[i]![j]!)));
const plus = (a: Rows, b: Rows) => combine(a, b, (x, y) => x + y);
const each = (rows: Rows, f: (x: number, column: number) => number) => rows.map((row) => row.map(f));

export function logSoftmax(logits: number[]) {
  const total = Math.log(sum(logits.map(Math.exp)));
  return logits.map((logit) => logit - total);
}

function lookUp({ shape, data }: Tensors[string], ids: number[]) {
  return ids.map((id) => [...data.subarray(id * shape[1]!, (id + 1) * shape[1]!)]);
}

function times(rows: Rows, { shape, data }: Tensors[string]) {
  return rows.map((row) =>
    Array.from({ length: shape[0]! }, (_, output) => dot(row, data, output * row.length)),
  );
}

function attend(
  q: Rows,
  k: Rows,
  v: Rows,
  heads: number,
  adjust: (score: number, head: number, query: number, key: number) => number,
) {
  const size = q[0]!.length / heads;
  return q.map((query, i) =>
    Array.from({ length: heads }, (_, head) => {
      const own = query.slice(head * size, (head + 1) * size);
      const weights = logSoftmax(k.map((key, j) => adjust(dot(own, key, head * size), head, i, j))).map(
        Math.exp,
      );
      return own.map((_, column) =>
        dot(
          weights,
          v.map((value) => value[head * size + column]!),
        ),
      );
    }).flat(),
  );
}

/** x Φ(x), with the normal distribution's integral by its power series. */
function gelu(x: number) {
  let [term, series] = [x, x];
  for (let n = 3; n < 400; n += 2) series += term *= (x * x) / n;
  return x * (0.5 + (series * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI));
}

export function bertReference({ config, tensors }: ReturnType<typeof tinyBert>, ids: number[]) {
  const dense = (x: Rows, name: string) =>
    each(times(x, tensors[`${name}.weight`]!), (y, j) => y + tensors[`${name}.bias`]!.data[j]!);
  const norm = (x: Rows, name: string) =>
    x.map((row) => {
      const centred = row.map((value) => value - sum(row) / row.length);
      const deviation = Math.sqrt(dot(centred, centred) / row.length);
      return centred.map(
        (value, j) =>
          (value / deviation) * tensors[`${name}.LayerNorm.gamma`]!.data[j]! +
          tensors[`${name}.LayerNorm.beta`]!.data[j]!,
      );
    });
  const table = (name: string) => tensors[`bert.embeddings.${name}_embeddings.weight`]!;
  const embedded = [
    lookUp(table('word'), ids),
    lookUp(table('position'), [...ids.keys()]),
    lookUp(
      table('token_type'),
      ids.map(() => 0),
    ),
  ];
  let states = norm(embedded.reduce(plus), 'bert.embeddings');
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `bert.encoder.layer.${index}`;
    const [q, k, v] = ['query', 'key', 'value'].map((part) =>
      dense(states, `${layer}.attention.self.${part}`),
    );
    const heads = config.num_attention_heads;
    const mixed = attend(q!, k!, v!, heads, (score) => score / Math.sqrt(config.hidden_size / heads));
    states = norm(plus(states, dense(mixed, `${layer}.attention.output.dense`)), `${layer}.attention.output`);
    const wide = each(dense(states, `${layer}.intermediate.dense`), gelu);
    states = norm(plus(states, dense(wide, `${layer}.output.dense`)), `${layer}.output`);
  }
  const head = norm(
    each(dense(states, 'cls.predictions.transform.dense'), gelu),
    'cls.predictions.transform',
  );
  return {
    states,
    logits: each(times(head, table('word')), (y, j) => y + tensors['cls.predictions.bias']!.data[j]!),
  };
}

/** Gives the logits of the token that follows `written`. */
export function t5Reference({ config, tensors }: Omit<ReturnType<typeof tinyT5>, 'files'>, input: number[]) {
  const linear = (x: Rows, name: string) => times(x, tensors[`${name}.weight`]!);
  const norm = (x: Rows, name: string) =>
    x.map((row) =>
      row.map(
        (value, j) =>
          (value / Math.sqrt(dot(row, row) / row.length + 1e-6)) * tensors[`${name}.weight`]!.data[j]!,
      ),
    );

  function bias(stack: string, head: number, query: number, key: number) {
    if (stack === 'decoder' && key > query) return -Infinity;
    const buckets = config.relative_attention_num_buckets / (stack === 'encoder' ? 2 : 1);
    const [distance, near] = [Math.abs(key - query), buckets / 2];
    const far =
      near +
      Math.floor(
        (near * Math.log(distance / near)) / Math.log(config.relative_attention_max_distance / near),
      );
    const bucket = (key > query ? buckets : 0) + (distance < near ? distance : Math.min(far, buckets - 1));
    return tensors[`${stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`]!.data[
      bucket * config.num_heads + head
    ]!;
  }

  function attention(x: Rows, source: Rows, name: string, adjust: Parameters<typeof attend>[4]) {
    const mixed = attend(
      linear(x, `${name}.q`),
      linear(source, `${name}.k`),
      linear(source, `${name}.v`),
      config.num_heads,
      adjust,
    );
    return linear(mixed, `${name}.o`);
  }

  function feedForward(x: Rows, name: string) {
    const tanhGelu = (y: number) =>
      0.5 * y * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (y + 0.044715 * y ** 3)));
    const wide =
      config.feed_forward_proj === 'relu'
        ? each(linear(x, `${name}.wi`), (y) => Math.max(0, y))
        : combine(linear(x, `${name}.wi_0`), linear(x, `${name}.wi_1`), (gate, y) => tanhGelu(gate) * y);
    return linear(wide, `${name}.wo`);
  }

  function run(stack: string, ids: number[], source?: Rows) {
    let x = lookUp(tensors['shared.weight']!, ids);
    for (let index = 0; index < (source ? config.num_decoder_layers : config.num_layers); index++) {
      const layer = `${stack}.block.${index}.layer`;
      const normed = norm(x, `${layer}.0.layer_norm`);
      x = plus(
        x,
        attention(
          normed,
          normed,
          `${layer}.0.SelfAttention`,
          (score, ...where) => score + bias(stack, ...where),
        ),
      );
      if (source)
        x = plus(
          x,
          attention(norm(x, `${layer}.1.layer_norm`), source, `${layer}.1.EncDecAttention`, (score) => score),
        );
      const last = `${layer}.${source ? 2 : 1}`;
      x = plus(x, feedForward(norm(x, `${last}.layer_norm`), `${last}.DenseReluDense`));
    }
    return norm(x, `${stack}.final_layer_norm`);
  }

  const source = run('encoder', input);
  return (written: number[]) => {
    const last = run('decoder', [0, ...written], source).slice(-1);
    return (
      config.tie_word_embeddings
        ? linear(
            each(last, (y) => y / Math.sqrt(config.d_model)),
            'shared',
          )
        : linear(last, 'lm_head')
    )[0]!;
  };
}

/** Beam search over the whole vocabulary, where 1 is the end token. */
export function referenceSearch(
  logitsAfter: (written: number[]) => number[],
  width: number,
  maxTokens: number,
) {
  let open = [{ ids: [] as number[], total: 0 }];
  let ended: { ids: number[]; score: number }[] = [];
  for (let length = 1; length <= maxTokens; length++) {
    const all = open
      .flatMap(({ ids, total }) =>
        logSoftmax(logitsAfter(ids)).map((step, id) => ({ ids: [...ids, id], total: total + step })),
      )
      .sort((a, b) => b.total - a.total);
    const ending = all.slice(0, width).filter(({ ids }) => ids.at(-1) === 1 || length === maxTokens);
    ended = [
      ...ended,
      ...ending.map(({ ids, total }) => ({ ids: ids.filter((id) => id !== 1), score: total / length })),
    ]
      .sort((a, b) => b.score - a.score)
      .slice(0, width);
    open = all.filter(({ ids }) => ids.at(-1) !== 1).slice(0, width);
    if (ended.length === width && open[0]!.total / length <= ended.at(-1)!.score) break;
  }
  return ended;
}
