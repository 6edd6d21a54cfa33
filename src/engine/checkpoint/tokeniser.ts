import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';
import { messageOf } from '../../core/refusal.ts';
import type { TokeniserFiles } from './checkpoint.ts';
import { damaged, readJson } from './damaged.ts';

export interface Tokeniser {
  /** Without special tokens. A text that spells one, such as `[MASK]` or `</s>`, stays text. */
  encode(text: string): number[];
  normalise(text: string): string;
  /** Undefined for a special token and for an id beyond the vocabulary. */
  piece(id: number): string | undefined;
  hasPiece(piece: string): boolean;
  specialId(token: string): number;
}

const definitionSchema = z.looseObject({
  added_tokens: z
    .array(z.looseObject({ id: z.int(), content: z.string(), special: z.boolean() }))
    .default([]),
  model: z.looseObject({ vocab: z.unknown() }),
});
type Definition = z.infer<typeof definitionSchema>;

const bertOptions = z.object({
  do_lower_case: z.boolean().default(true),
  strip_accents: z.boolean().nullable().default(null),
  tokenize_chinese_chars: z.boolean().default(true),
});

const bertSpecials = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'];

/** What `tokenizer.json` would hold for a BERT model that has only `vocab.txt`. */
function wordPieceDefinition({ main, addedTokens, config }: TokeniserFiles): Definition {
  const pieces = new TextDecoder()
    .decode(readFileSync(main))
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  const added = addedTokens ? readJson(addedTokens, z.record(z.string(), z.int())) : {};
  const options = config ? readJson(config, bertOptions) : bertOptions.parse({});
  return {
    added_tokens: [
      ...bertSpecials.map((content) => [content, pieces.indexOf(content)] as const),
      ...Object.entries(added),
    ]
      .filter(([, id]) => id >= 0)
      .map(([content, id]) => ({ id, content, special: bertSpecials.includes(content), normalized: true })),
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: options.tokenize_chinese_chars,
      strip_accents: options.strip_accents,
      lowercase: options.do_lower_case,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      max_input_chars_per_word: 100,
      vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])),
    },
  };
}

export function loadTokeniser(files: TokeniserFiles): Tokeniser {
  const definition = files.main.endsWith('.json')
    ? readJson(files.main, definitionSchema)
    : wordPieceDefinition(files);
  const specials = new Map(
    definition.added_tokens.filter(({ special }) => special).map(({ content, id }) => [content, id]),
  );
  const specialIds = new Set(specials.values());
  const { vocab } = definition.model;
  // A unigram vocabulary lists its special tokens too. No word holds a space, so with one they never match.
  if (Array.isArray(vocab)) {
    for (const entry of vocab as [string, number][]) if (specials.has(entry[0])) entry[0] += ' ';
  }
  const added_tokens = definition.added_tokens.filter(({ special }) => !special);
  let tokenizer: Tokenizer;
  try {
    tokenizer = new Tokenizer({ ...definition, added_tokens, post_processor: null, decoder: null }, {});
  } catch (error) {
    throw damaged(files.main, messageOf(error));
  }
  return {
    encode: (text) => tokenizer.encode(text).ids,
    normalise: (text) => tokenizer.normalizer?.normalize(text) ?? text,
    piece: (id) => (specialIds.has(id) ? undefined : tokenizer.id_to_token(id)),
    hasPiece: (piece) => tokenizer.token_to_id(piece) !== undefined,
    specialId(token) {
      const id = specials.get(token) ?? tokenizer.token_to_id(token);
      if (id === undefined) throw damaged(files.main, `it has no ${token} token`);
      return id;
    },
  };
}
