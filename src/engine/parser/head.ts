import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bestTree } from '../../core/syntax/spanning-tree.ts';
import type { Attachment } from '../../core/syntax/tree.ts';
import { openSafetensors } from '../checkpoint/safetensors.ts';

interface Linear {
  weight: Float32Array;
  bias: Float32Array;
}

/** The weights of `Head` in training/train_parser.py. */
export interface Head {
  tags: string[];
  relations: string[];
  letterCase: Float32Array;
  distance: Float32Array;
  dependent: Linear;
  governor: Linear;
  biaffine: Linear;
  tag: Linear;
  relation: Linear;
}

export function readHead(folder: string): Head {
  const weights = openSafetensors([join(folder, 'head.safetensors')]);
  const linear = (name: string): Linear => ({
    weight: weights.read(`${name}.weight`).data,
    bias: weights.read(`${name}.bias`).data,
  });
  const labels: Pick<Head, 'tags' | 'relations'> = JSON.parse(
    readFileSync(join(folder, 'labels.json'), 'utf8'),
  );
  return {
    ...labels,
    letterCase: weights.read('case.weight').data,
    distance: weights.read('distance').data,
    dependent: linear('dependent'),
    governor: linear('governor'),
    biaffine: linear('biaffine'),
    tag: linear('tag'),
    relation: linear('relation'),
  };
}

function dot(vector: Float32Array, other: Float32Array, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += vector[at]! * other[offset + at]!;
  return sum;
}

function apply({ weight, bias }: Linear, input: Float32Array): Float32Array {
  return bias.map((value, row) => value + dot(input, weight, row * input.length));
}

function relu(values: Float32Array): Float32Array {
  return values.map((value) => Math.max(0, value));
}

function bestLabel(labels: readonly string[], scores: Float32Array): string {
  return labels[scores.indexOf(Math.max(...scores))]!;
}

function letterCase(word: string, position: number): number {
  if (word === word.toLowerCase()) return 0;
  if (word === word.toUpperCase()) return 1;
  return position === 0 ? 2 : 3;
}

function arcScores(head: Head, states: readonly Float32Array[]): number[][] {
  const reach = (head.distance.length - 1) / 2;
  const governors = states.map((state) => relu(apply(head.governor, state)));
  return states.map((state, dependent) => {
    const query = apply(head.biaffine, relu(apply(head.dependent, state)));
    return governors.map((key, governor) => {
      const offset = Math.max(-reach, Math.min(reach, governor - dependent));
      return dot(query, key) + (governor === 0 ? 0 : head.distance[offset + reach]!);
    });
  });
}

function relationOf(head: Head, dependent: Float32Array, governor: Float32Array): string {
  const both = new Float32Array(2 * dependent.length);
  both.set(dependent);
  both.set(governor, dependent.length);
  const scores = apply(head.relation, both);
  scores[head.relations.indexOf('root')] = -Infinity;
  return bestLabel(head.relations, scores);
}

/** `encoded` holds the encoder's state for the root, and then for each word. */
export function attachWords(
  head: Head,
  words: readonly string[],
  encoded: readonly Float32Array[],
): Attachment[] {
  const states = encoded.map((state, at) => {
    const row = at === 0 ? 0 : letterCase(words[at - 1]!, at - 1);
    return state.map((value, column) => value + head.letterCase[row * state.length + column]!);
  });
  return bestTree(arcScores(head, states)).map((governor, at) => ({
    tag: bestLabel(head.tags, apply(head.tag, states[at + 1]!)),
    head: governor,
    relation: governor === 0 ? 'root' : relationOf(head, states[at + 1]!, states[governor]!),
  }));
}
