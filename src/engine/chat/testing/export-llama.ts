import {
  closeSync,
  copyFileSync,
  mkdirSync,
  openSync,
  readFileSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { openSafetensors } from '../../checkpoint/safetensors.ts';
import { Graph } from '../../graph/graph.ts';
import { openRepository } from '../../hub/repository.ts';

const POSITIONS = 4096;

/**
 * Writes a Llama checkpoint from the hub as an ONNX export in the hub's layout, with a key/value cache and
 * external weights. Tests need it where the hub's mirror has no ONNX chat model.
 */
export async function exportLlama(name: string, folder: string) {
  const repository = await openRepository(name, { signal: new AbortController().signal, report() {} });
  mkdirSync(join(folder, 'onnx'), { recursive: true });
  for (const file of ['config.json', 'generation_config.json', 'tokenizer.json', 'tokenizer_config.json']) {
    copyFileSync((await repository.file(file))!, join(folder, file));
  }
  const config = JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8'));
  const tensors = openSafetensors([(await repository.file('model.safetensors'))!]);
  const { num_attention_heads: heads, num_key_value_heads: keyHeads } = config;
  const headSize = config.hidden_size / heads;

  const graph = new Graph();
  const weight = (key: string) => {
    const { shape, data } = tensors.read(`model.${key}.weight`);
    return graph.weight(shape, () => data);
  };
  const times = (x: string, matrix: string) =>
    graph.op('com.microsoft:FusedMatMul', [x, matrix], { transB: 1 });
  const norm = (x: string, key: string) =>
    graph.op('SimplifiedLayerNormalization', [x, weight(key)], { epsilon: { float: config.rms_norm_eps } });
  const half = headSize / 2;
  const rotary = [Math.cos, Math.sin].map((wave) =>
    graph.weight([POSITIONS, half], () =>
      Float32Array.from({ length: POSITIONS * half }, (_, at) =>
        wave(Math.floor(at / half) / config.rope_theta ** ((at % half) / half)),
      ),
    ),
  );

  const embedding = weight('embed_tokens');
  let x = graph.op('Gather', [embedding, graph.input('input_ids', 'int64', ['batch_size', 'length'])]);
  const mask = graph.op('Cast', [graph.input('attention_mask', 'int64', ['batch_size', 'total'])], { to: 6 });
  const total = graph.op('ReduceSum', [mask, graph.integers([1])], { keepdims: 0 });
  const last = graph.op('Sub', [total, graph.op('Cast', [graph.integers([1])], { to: 6 })]);
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const project = (input: string, key: string) => times(input, weight(`layers.${layer}.${key}_proj`));
    const normed = norm(x, `layers.${layer}.input_layernorm`);
    const past = ['key', 'value'].map((part) =>
      graph.input(`past_key_values.${layer}.${part}`, 'float32', ['batch_size', keyHeads, 'past', headSize]),
    );
    const [attended, key, value] = graph.opWithOutputs(
      3,
      'com.microsoft:GroupQueryAttention',
      [
        ...['q', 'k', 'v'].map((part) => project(normed, `self_attn.${part}`)),
        ...past,
        last,
        total,
        ...rotary,
      ],
      { num_heads: heads, kv_num_heads: keyHeads, do_rotary: 1 },
    );
    graph.output(`present.${layer}.key`, key);
    graph.output(`present.${layer}.value`, value);
    x = graph.op('Add', [x, project(attended, 'self_attn.o')]);
    const inner = norm(x, `layers.${layer}.post_attention_layernorm`);
    const gate = graph.op('com.microsoft:QuickGelu', [project(inner, 'mlp.gate')], { alpha: { float: 1 } });
    x = graph.op('Add', [x, project(graph.op('Mul', [gate, project(inner, 'mlp.up')]), 'mlp.down')]);
  }
  graph.output('logits', times(norm(x, 'norm'), embedding));

  writeFileSync(join(folder, 'onnx/model.onnx'), graph.toOnnx('model.onnx_data'));
  const file = openSync(join(folder, 'onnx/model.onnx_data'), 'w');
  for (const { offsets, load } of graph.weightGroups) {
    const [data] = load();
    writeSync(file, data, 0, data.byteLength, offsets[0]);
  }
  closeSync(file);
}
