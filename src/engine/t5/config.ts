import { z } from 'zod';

const size = z.int().positive();

export const t5Config = z.object({
  vocab_size: size,
  d_model: size,
  d_kv: size,
  d_ff: size,
  num_heads: size,
  num_layers: size,
  num_decoder_layers: size.nullish(),
  relative_attention_num_buckets: size.min(4).default(32),
  relative_attention_max_distance: size.default(128),
  layer_norm_epsilon: z.number().default(1e-6),
  feed_forward_proj: z.enum(['relu', 'gated-relu', 'gated-gelu']).default('relu'),
  tie_word_embeddings: z.boolean().default(true),
  /** Written by transformers 5. Before that, the original T5 was told from v1.1 by its tied embeddings. */
  scale_decoder_outputs: z.boolean().optional(),
  decoder_start_token_id: z.int().nullish(),
  eos_token_id: z.int().default(1),
});
export type T5Config = z.infer<typeof t5Config>;

export function decoderLayers(config: T5Config): number {
  return config.num_decoder_layers ?? config.num_layers;
}

/** Raffel et al. 2020, section 2.1: exact for near tokens, and logarithmic for far ones. */
function bucket(distance: number, buckets: number, maxDistance: number): number {
  const exact = Math.floor(buckets / 2);
  if (distance < exact) return distance;
  // PyTorch works in float32, which decides the distances that fall right on a boundary.
  const share = Math.fround(
    Math.fround(Math.log(distance / exact)) / Math.fround(Math.log(maxDistance / exact)),
  );
  return Math.min(buckets - 1, exact + Math.floor(Math.fround(share * (buckets - exact))));
}

/** For a key `distance` places before its query. */
export function decoderBucket(distance: number, config: T5Config): number {
  return bucket(distance, config.relative_attention_num_buckets, config.relative_attention_max_distance);
}

/** [length × length], by query and then key. Half of the buckets look back, and half ahead. */
export function encoderBuckets(length: number, config: T5Config): Int32Array {
  const half = Math.floor(config.relative_attention_num_buckets / 2);
  const byOffset = Int32Array.from({ length: 2 * length - 1 }, (_, index) => {
    const offset = index - (length - 1);
    return (offset > 0 ? half : 0) + bucket(Math.abs(offset), half, config.relative_attention_max_distance);
  });
  const buckets = new Int32Array(length * length);
  for (let query = 0; query < length; query++) {
    buckets.set(byOffset.subarray(length - 1 - query, 2 * length - 1 - query), query * length);
  }
  return buckets;
}
