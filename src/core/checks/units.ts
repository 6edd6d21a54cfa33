import { type Passage, wordAt } from './passage.ts';

export interface Unit {
  name: string;
  /** Units of one dimension convert by their sizes. */
  dimension: string;
  size: number;
}

const table: [dimension: string, size: number, spellings: string][] = [
  ['share', 1, '% percent percentage pct'],
  ['mass', 1e-9, 'ng nanogram'],
  ['mass', 1e-6, 'µg μg ug mcg microgram microgramme'],
  ['mass', 1e-3, 'mg milligram milligramme'],
  ['mass', 1, 'g gram gramme gm'],
  ['mass', 1e3, 'kg kilogram kilogramme kilo'],
  ['mass', 453.59237, 'lb pound'],
  ['mass', 28.349523, 'oz ounce'],
  ['volume', 1e-6, 'µl μl microlitre microliter'],
  ['volume', 1e-3, 'ml millilitre milliliter cc'],
  ['volume', 0.1, 'dl decilitre deciliter'],
  ['volume', 1, 'l litre liter'],
  ['length', 1e-9, 'nm nanometre nanometer'],
  ['length', 1e-6, 'µm μm micrometre micrometer micron'],
  ['length', 1e-3, 'mm millimetre millimeter mmhg'],
  ['length', 0.01, 'cm centimetre centimeter'],
  ['length', 1, 'm metre meter'],
  ['length', 1e3, 'km kilometre kilometer'],
  ['length', 0.0254, 'inch inches'],
  ['length', 0.3048, 'ft feet foot'],
  ['length', 1609.344, 'mile'],
  ['time', 0.001, 'ms millisecond'],
  ['time', 1, 'second sec'],
  ['time', 60, 'minute min'],
  ['time', 3600, 'hour hr h hourly'],
  ['time', 86_400, 'day d daily night'],
  ['time', 604_800, 'week wk weekly'],
  ['calendar', 1, 'month mo monthly'],
  ['calendar', 12, 'year yr yearly annually'],
  ['calendar', 120, 'decade'],
  ['substance', 1e-12, 'pmol picomole'],
  ['substance', 1e-9, 'nmol nanomole'],
  ['substance', 1e-6, 'µmol μmol umol micromole'],
  ['substance', 1e-3, 'mmol millimole'],
  ['substance', 1, 'mol'],
  ['activity', 1, 'iu unit'],
  ['energy', 4.184, 'kcal calorie kilocalorie'],
  ['energy', 1, 'kj kilojoule'],
  ['pressure', 1, 'kpa kilopascal'],
  ['radiation', 1, 'gy gray'],
  ['radiation', 0.01, 'cgy'],
  ['frequency', 1, 'hz hertz'],
  ['frequency', 1e3, 'khz kilohertz'],
  ['frequency', 1e6, 'mhz megahertz'],
  ['celsius', 1, 'celsius centigrade'],
  ['fahrenheit', 1, 'fahrenheit'],
  ['ratio', 1, 'times fold'],
  ['score', 1, 'point'],
  ['count', 1, 'study studies trial rct'],
  [
    'count',
    2,
    'people person participant patient adult child children woman women man men infant baby babies',
  ],
];

const units = new Map(
  table.flatMap(([dimension, size, spellings]) => {
    const words = spellings.split(' ');
    const unit: Unit = { name: words[0]!, dimension, size };
    return words.map((word) => [word, unit] as const);
  }),
);

export const percent = units.get('%')!;
export const times = units.get('times')!;

function unitNamed(word: string): Unit | undefined {
  return units.get(word) ?? (word.length > 2 ? units.get(word.replace(/'?s$/, '')) : undefined);
}

export interface Measure {
  unit: Unit;
  /** The denominators: kg and day in "mg/kg a day". */
  per: Unit[];
  /** Index of its last token. */
  last: number;
}

/** The unit that starts at a token, if one does. */
export function readMeasure(passage: Passage, first: number): Measure | undefined {
  let at = /^[-‐‑]$/.test(wordAt(passage, first)) ? first + 1 : first;
  if (/^(?:more|fewer|extra|further|additional|international)$/.test(wordAt(passage, at))) at++;
  let unit = unitNamed(wordAt(passage, at));
  if (wordAt(passage, at) === 'per' && wordAt(passage, at + 1) === 'cent') [unit, at] = [percent, at + 1];
  if (/^(?:°|degrees?)$/.test(wordAt(passage, at))) {
    const scale = wordAt(passage, ++at);
    unit = units.get(scale === 'c' ? 'celsius' : scale === 'f' ? 'fahrenheit' : scale);
  }
  return unit && withDenominators(passage, unit, at);
}

/** Reads on from a unit's last token. */
export function withDenominators(passage: Passage, unit: Unit, last: number): Measure {
  let at = last;
  const per: Unit[] = [];
  while (unit.dimension !== 'count' && per.length < 3) {
    const joined = /^(?:\/|per|an?|each|every)$/.test(wordAt(passage, at + 1));
    const next = at + (joined ? 2 : 1);
    const below =
      joined || wordAt(passage, next).endsWith('ly') ? unitNamed(wordAt(passage, next)) : undefined;
    if (!below || below.dimension === 'count') break;
    per.push(below);
    at = next;
  }
  return { unit, per, last: at };
}
