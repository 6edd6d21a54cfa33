import { criteria, type Criterion } from '../agreement/scales.ts';
import { withoutReasoning } from './clean-answer.ts';

export type Scores = Record<Criterion, number>;

const SCORE = String.raw`(\d+(?:\.\d+)?)(?: ?(?:/|out of) ?5(?!\.?\d))?`;
const TRIPLE = new RegExp(
  String.raw`^(?:(?:final )?(?:scores?|ratings?|answer) ?: ?)?[[(]?${SCORE}(?: ?[,;] ?| )${SCORE}(?: ?[,;] ?| )${SCORE}[\])]?\.?$`,
  'i',
);
/** What makes a number no score: another scale, a range, a choice, a share or a decimal comma. */
const DOUBT = /^(?: ?(?:\/|%|(?:out )?of \d|(?:-|–|or|to) ?\d)|,\d)/i;

/** Null when the answer is unclear, contradicts itself or leaves the scale: a score is never guessed. */
export function parseScores(answer: string): Scores | null {
  const text = withoutReasoning(answer)
    .replace(/[*_`"]/g, '')
    .replace(/[^\S\n]+/g, ' ');
  const lines = text.split('\n').map((line) => line.trim());
  const triples = [...lines, lines.join(' ').trim()].flatMap((line) => {
    const match = TRIPLE.exec(line);
    return match ? [match.slice(1).map(Number)] : [];
  });
  const [fluency, adequacy, simplicity] = criteria.map((name, index) => {
    const values = new Set([...labelled(text, name), ...triples.map((triple) => triple[index]!)]);
    const [value = NaN] = values;
    return values.size === 1 && value >= 1 && value <= 5 ? value : null;
  });
  return fluency && adequacy && simplicity ? { fluency, adequacy, simplicity } : null;
}

function labelled(text: string, name: string): number[] {
  const pattern = new RegExp(
    String.raw`\b${name}(?: score| rating)?(?: \(1 ?[-–] ?5\))? ?(?:[:=|(]|[-–—] |is )? ?${SCORE}`,
    'gi',
  );
  return [...text.matchAll(pattern)].map((match) => {
    const end = match.index + match[0].length;
    return DOUBT.test(text.slice(end, end + 12)) ? NaN : Number(match[1]);
  });
}

/** Rounded, so that the order of addition decides no tie and no threshold. */
export function meanScore({ fluency, adequacy, simplicity }: Scores): number {
  return Number(((fluency + adequacy + simplicity) / 3).toFixed(9));
}
