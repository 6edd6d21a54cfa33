import { z } from 'zod';
import { Refusal } from '../../core/refusal.ts';
import type { Tensor, Weights } from './safetensors.ts';

export const loraConfig = z.object({
  peft_type: z.string().default('LORA'),
  base_model_name_or_path: z.string().nullish(),
  revision: z.string().nullish(),
  lora_alpha: z.number().default(8),
  alpha_pattern: z.record(z.string(), z.number()).nullish(),
  use_rslora: z.boolean().nullish(),
});
export type LoraConfig = z.infer<typeof loraConfig>;

function scaleOf(module: string, rank: number, config: LoraConfig): number {
  const special = Object.entries(config.alpha_pattern ?? {}).find(([pattern]) =>
    new RegExp(`(^|\\.)(${pattern})$`).test(module),
  );
  return (special?.[1] ?? config.lora_alpha) / (config.use_rslora ? Math.sqrt(rank) : rank);
}

/** W += scale × B A (Hu et al. 2021). */
function addProduct(weight: Tensor, up: Tensor, down: Tensor, scale: number): void {
  const [rank, columns] = down.shape as [number, number];
  const sums = new Float64Array(columns);
  for (let row = 0; row < weight.shape[0]!; row++) {
    const target = weight.data.subarray(row * columns, (row + 1) * columns);
    sums.set(target);
    for (let k = 0; k < rank; k++) {
      const factor = scale * up.data[row * rank + k]!;
      const source = down.data.subarray(k * columns, (k + 1) * columns);
      for (let column = 0; column < columns; column++) sums[column]! += factor * source[column]!;
    }
    target.set(sums);
  }
}

/** The weights with a PEFT adapter merged in. No part of the adapter is ever left out silently. */
export function withLora(base: Weights, adapter: Weights, config: LoraConfig, label: string): Weights {
  const misfit = (name: string): Refusal =>
    new Refusal(
      `The adapter ${label} does not fit its base model at ${name}. Limpid merges plain LoRA on linear layers: name the right base model, or merge the adapter with PEFT's merge_and_unload() first.`,
    );
  const part = (module: string, half: 'A' | 'B'): string =>
    adapter.names.find((name) => name === `base_model.model.${module}.lora_${half}.weight`) ?? '';

  for (const name of adapter.names) {
    const [, module = '', lora] = /^base_model\.model\.(.+?)(\.lora_[AB]\.weight)?$/.exec(name) ?? [];
    const [rows, rank] = adapter.shapeOf(part(module, 'B')) ?? [];
    const [sameRank, columns] = adapter.shapeOf(part(module, 'A')) ?? [];
    const fits = lora
      ? rank === sameRank && String(base.shapeOf(`${module}.weight`)) === String([rows, columns])
      : String(base.shapeOf(module) ?? 'none') === String(adapter.shapeOf(name));
    if (!fits) throw misfit(name);
  }

  return {
    ...base,
    read(name) {
      const replacement = `base_model.model.${name}`;
      if (adapter.shapeOf(replacement)) return adapter.read(replacement);
      const weight = base.read(name);
      const module = name.replace(/\.weight$/, '');
      if (!part(module, 'A')) return weight;
      const down = adapter.read(part(module, 'A'));
      addProduct(weight, adapter.read(part(module, 'B')), down, scaleOf(module, down.shape[0]!, config));
      return weight;
    },
  };
}
