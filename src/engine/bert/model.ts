import { readJson } from '../checkpoint/damaged.ts';
import { loadTokeniser, type Tokeniser } from '../checkpoint/tokeniser.ts';
import type { LayerGraph } from '../graph/layers.ts';
import type { Device } from '../protocol.ts';
import type { ModelKind } from '../runtime/load-model.ts';
import type { Feeds, Session } from '../runtime/session.ts';
import { bertConfig, buildFillMaskGraph, buildStatesGraph, type BertConfig } from './graph.ts';

export interface Bert {
  session: Session;
  tokeniser: Tokeniser & { cls: number; sep: number; unknown: number };
  hiddenSize: number;
  vocabularySize: number;
  /** The most ids in a row, with [CLS] and [SEP]. */
  window: number;
}

/** Enough for the matrix products to run at full speed and, on the CPU, little enough to stay in its cache. */
export function batchTokens(device: Device): number {
  return device === 'cpu' ? 256 : 4096;
}

function idFeeds(rows: number[][]): Feeds {
  const { length } = rows[0]!;
  return {
    ids: { data: Int32Array.from(rows.flat()), dims: [rows.length, length] },
    places: { data: Int32Array.from({ length }, (_, place) => place), dims: [length] },
  };
}

/** [rows × length × hiddenSize], for rows of one length. */
export async function runStates({ session }: Bert, rows: number[][]): Promise<Float32Array> {
  return (await session.run(idFeeds(rows), ['states']))[0]!;
}

/** [slots × vocabularySize], for rows of one length. `places` lists each row's slots. */
export async function runFillMask(
  { session }: Bert,
  rows: number[][],
  places: number[][],
): Promise<Float32Array> {
  const slotRows = Int32Array.from(places.flatMap((ofRow, row) => ofRow.map(() => row)));
  const slotTokens = Int32Array.from(
    places.flatMap((ofRow, row) => ofRow.map((place) => row * rows[0]!.length + place)),
  );
  const dims = [slotRows.length];
  const feeds = {
    ...idFeeds(rows),
    slotRows: { data: slotRows, dims },
    slotTokens: { data: slotTokens, dims },
  };
  return (await session.run(feeds, ['logits']))[0]!;
}

function bertKind(
  name: string,
  build: (graph: LayerGraph, config: BertConfig) => void,
  run: (bert: Bert, rows: number[][]) => Promise<Float32Array>,
): ModelKind<Bert> {
  return {
    name,
    family: 'bert',
    async load(checkpoint, compile) {
      const config = readJson(checkpoint.configPath, bertConfig);
      const tokeniser = loadTokeniser(checkpoint.tokeniser);
      const [cls, sep, unknown] = [
        tokeniser.specialId('[CLS]'),
        tokeniser.specialId('[SEP]'),
        tokeniser.specialId('[UNK]'),
      ];
      return {
        session: await compile((graph) => build(graph, config)),
        tokeniser: { ...tokeniser, cls, sep, unknown },
        hiddenSize: config.hidden_size,
        vocabularySize: config.vocab_size,
        window: config.max_position_embeddings,
      };
    },
    trial(bert) {
      const row = Array.from(
        { length: Math.min(32, bert.window) },
        (_, place) => (place * 997) % bert.vocabularySize,
      );
      return run(
        bert,
        Array.from({ length: 12 }, () => row),
      );
    },
  };
}

export const statesKind = bertKind('states', buildStatesGraph, runStates);

export const fillMaskKind = bertKind('fill-mask', buildFillMaskGraph, (bert, rows) =>
  runFillMask(
    bert,
    rows,
    rows.map(() => [1]),
  ),
);
