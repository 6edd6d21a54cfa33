import type { Attachment } from '../../core/syntax/tree.ts';
import { loadEncoder } from '../bert/encoder.ts';
import type { ModelChoice, ModelInUse } from '../protocol.ts';
import { resident } from '../resident.ts';
import type { Task } from '../task.ts';
import { attachWords, readHead } from './head.ts';

/** `model` is a folder that training/train_parser.py wrote. */
export interface ParseRequest extends ModelChoice {
  sentences: string[][];
}

/** As in training. */
const MAX_PIECES_A_WORD = 6;
/** A longer sentence is parsed in stretches: the treebank has none to learn from. */
const MAX_PIECES_A_STRETCH = 254;

interface Stretch {
  sentence: number;
  words: string[];
  pieces: number[][];
}

function stretchesOf(words: string[], pieces: number[][], sentence: number): Stretch[] {
  const stretches: Stretch[] = [];
  let room = 0;
  pieces.forEach((ofWord, at) => {
    if (ofWord.length > room) {
      stretches.push({ sentence, words: [], pieces: [] });
      room = MAX_PIECES_A_STRETCH;
    }
    room -= ofWord.length;
    stretches.at(-1)!.words.push(words[at]!);
    stretches.at(-1)!.pieces.push(ofWord);
  });
  return stretches;
}

/** The mean of each run of `counts` rows. */
function meanRows(rows: Float32Array, size: number, counts: number[]): Float32Array[] {
  let next = 0;
  return counts.map((count) => {
    const mean = new Float32Array(size);
    for (let at = 0; at < count * size; at++) mean[at % size]! += rows[next++]! / count;
    return mean;
  });
}

/** A later stretch hangs from the root of the first, so that the sentence stays one tree. */
function appendStretch(tree: Attachment[], stretch: Attachment[]): void {
  const offset = tree.length;
  const root = tree.findIndex((word) => word.head === 0) + 1;
  for (const word of stretch) {
    if (word.head !== 0) tree.push({ ...word, head: word.head + offset });
    else tree.push(root === 0 ? word : { ...word, head: root, relation: 'parataxis' });
  }
}

export async function parse(
  { sentences, ...choice }: ParseRequest,
  task: Task,
): Promise<{ used: ModelInUse; trees: Attachment[][] }> {
  const encoder = await loadEncoder(choice, task);
  const { tokeniser, hiddenSize, used } = encoder;
  const { head } = await resident(`parser ${used.revision}`, task, async () => ({
    head: readHead(choice.model),
    bytes: 2 ** 20,
    release: async () => {},
  }));

  const piecesOf = (word: string): number[] => {
    const pieces = tokeniser.encode(word).slice(0, MAX_PIECES_A_WORD);
    return pieces.length > 0 ? pieces : [tokeniser.unknown];
  };
  const stretches = sentences.flatMap((words, at) => stretchesOf(words, words.map(piecesOf), at));
  const states = await encoder.states(
    stretches.map(({ pieces }) => [tokeniser.cls, ...pieces.flat(), tokeniser.sep]),
    task,
  );

  const trees = sentences.map((): Attachment[] => []);
  for (const [at, { sentence, words, pieces }] of stretches.entries()) {
    const encoded = meanRows(states[at]!, hiddenSize, [1, ...pieces.map((each) => each.length)]);
    appendStretch(trees[sentence]!, await task.step(() => attachWords(head, words, encoded)));
  }
  return { used, trees };
}
