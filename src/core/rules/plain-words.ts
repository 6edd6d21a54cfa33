const BE = '(?:is|are|was|were|be|been)';
const STUDY = '(?:stud(?:y|ies)|trials?|research|RCTs?)';
/** "Controlled trial" is a term of its own, and the "40 trials" that a subject completes are no studies. */
const A_STUDY = '(?<!(?:controlled|clinical|per) )(?<!(?:complet|perform|attempt)\\w{0,3} (?:\\S{1,12} )?)';

/** Research words, each with a plain one that means the same wherever the pattern matches. */
const wordings: [pattern: string, plain: string][] = [
  [`${A_STUDY}trials(?!['’])`, 'studies'],
  [`${A_STUDY}trial(?! (?:and error|period|sequential|of labou?r))(?!-)`, 'study'],
  ['(?<!\\()RCTs', 'randomised controlled trials'],
  ['(?<!\\()RCT', 'randomised controlled trial'],
  [`(?<!${STUDY} )participants(?!['’])`, 'people'],
  ['adverse (?:effect|event)(s?)', 'side effect$1'],
  ['(?<=\\b(?:of|on|for|in) )all-cause mortality(?! rate)', 'death from any cause'],
  ['mortality (rates?)', 'death $1'],
  ['(?<=\\b(?:of|on|for|in|or|and|report(?:ed)?) )mortality', 'death'],
  ['(?<=\\bcompar(?:ed|es?|ing) (?:(?!to |with |versus )[^ .;]{1,30} ){1,12})versus', 'with'],
  ['(?<=\\bbetween (?:(?!and |versus )[^ .;]{1,30} ){1,12})versus', 'and'],
  ['(?<=, )as well as', 'and'],
  ['with (?:regard|respect) to', 'for'],
  ['(?<=\\b(?:the|of) )included (studies|study)', '$1'],
  ['imprecise', 'inexact'],
  [`(?<=${STUDY} )(?:assessing|evaluating|examining|investigating)`, 'looking at'],
  [`(?<=${STUDY} that )(?:assessed|evaluated|examined|investigated)(?!.{0,120} as )`, 'looked at'],
  [
    `(?<=\\b${BE} (?:(?:mainly|mostly|largely|partly|not) )?)due to(?= (?:an?|the|poor|lack|small|low|high) )`,
    'caused by',
  ],
  ['(?<=^|\\. )a total of ((?:[a-z]+-)?[a-z]+|\\d[\\d,]*)', '$1'],
  ['undergoing', 'having'],
  ['(?<=\\bwho )underwent', 'had'],
  ['beneficial', 'helpful'],
  ['(?<=\\bthe )optim(?:al|um)', 'best'],
  ['paucity', 'lack'],
  ['subsequent(?! to)', 'later'],
  ['numerous', 'many'],
  ['eligible(?= (?:studies|study|for inclusion))', 'suitable'],
  ['(?<=\\b(?:people|patients|women|children|babies|those) )requiring', 'needing'],
  ['(?<=\\b(?:who|that|not|may|to) )require(?! that)', 'need'],
  ['(?<=\\b(?:who|that) )required(?! that)', 'needed'],
  ['(?<=\\b(?:people|patients|women|children|babies|those) )receiving', 'given'],
  ['occurred(?! to )', 'happened'],
  ['in comparison (?:with|to)', 'compared with'],
  ['(?<=^|\\. )however, (the|there|we|this|these|it|no)', 'but $1'],
  ['(?<=\\b(?:people|patients|women|children|who) )received', 'got'],
  ['(?:judged|graded|classified)(?= (?:\\S{1,30} ){0,6}as (?:very )?(?:low|moderate|high|unclear))', 'rated'],
  ['(with|involving|including|included|enrolled|recruited) a total of', '$1'],
  ['(?<!-)morbidity', 'illness'],
  ['efficacy', 'effectiveness'],
  ['incidence of', 'rate of'],
  ['heterogeneity', 'variation'],
  ['meta-analys([ie])s', 'combined analys$1s'],
  ['met (?:the|our) (?:inclusion|eligibility) criteria(?! of)', 'qualified'],
  ['identified(?!.{0,120} as )', 'found'],
  [`(?<=\\bwe )included(?= (?:\\S{1,20} ){1,4}${STUDY}\\b)`, 'found'],
  ['identify(?!.{0,120} (?:as|with) )', 'find'],
  [
    `(?<=${STUDY} )(?:assessed|evaluated|examined|investigated)(?! (?:at|by|for|in|to|using|with)\\b|.{0,120} as )`,
    'looked at',
  ],
  [`(?<=${STUDY} )demonstrated`, 'showed'],
  ['demonstrate(s?)', 'show$1'],
  ['(?:conducted|performed|undertaken) in(?<=(?:was|were) \\w+ in)', 'done in'],
  [`(?<=${STUDY} (?:is|are) )(?:required|warranted)`, 'needed'],
  [`(?<=\\b${BE} )insufficient`, 'not enough'],
  [`(?<=\\b${BE} )administered`, 'given'],
  ['(?<=^|, |\\. |(?:ed|ly|ty) )due to(?! (?:be|start|end)\\b)', 'because of'],
  ['further(?= (?:[\\w-]{1,20},? )?(?:studies|trials|research)\\b)', 'more'],
  ['(?<=\\b(?:evidence|information|data|conclusions?|uncertainty) )regarding', 'about'],
  ['primary(?= (?:outcomes?|end ?points?)\\b)', 'main'],
  ['(?<=\\b(?:the|no|any|little) )impact(?= o[fn] )', 'effect'],
  ['determine(?= (?:whether|if) )', 'find out'],
  ['(?:was|were) unable to', 'could not'],
  ['(?<!-|\\ba )sufficient(?= (?:data|evidence|information)\\b)', 'enough'],
  [`(?<=\\b${BE} )observed(?! for )`, 'seen'],
  ['pooled', 'combined'],
  ['(?<=\\b(?:not|to) )pool', 'combine'],
  ['superior to(?! the )', 'better than'],
  ['attrition(?! bias)', 'drop-out'],
  ['mean(?= (?:age|duration|length|number|time)\\b)', 'average'],
  ['duration of', 'length of'],
  ['the majority of(?= the )', 'most of'],
  ['approximately', 'about'],
  ['prior to', 'before'],
  ['in order to', 'to'],
  ['neonates', 'newborns'],
  ['neonatal', 'newborn'],
  ["infants(?!['’])", 'babies'],
  ['preterm', 'premature'],
  ['analgesia', 'pain relief'],
  ['exacerbation(s?)', 'flare-up$1'],
  ['pharmacological(?= (?:interventions?|treatments?|therap))', 'drug'],
  ['prophylactic(?= [a-z])', 'preventive'],
  ['compared to', 'compared with'],
  ['(?<!\\b(?:compar|between)[^.]{0,200})(?<=[a-z] )versus(?= [a-z])', 'compared with'],
  [`(?<=\\b${BE} (?:not )?)associated with`, 'linked to'],
  ['(?<=\\b(?:no|little|limited|enough|more) )data were', 'information was'],
  ['(?<=\\b(?:no|little|limited|enough|more) )data are', 'information is'],
  [
    '(?<=\\b(?:provided?|reported?|contributed?|found no|was no|is no) )data(?= (?:on|for|about|to) (?![^.]{0,80}\\b(?:which|that) (?:were|are)))',
    'information',
  ],
  ['outcome measures', 'outcomes'],
  ['(?<=\\b(?:was|were) )judged to be(?= (?:at|of) )', 'rated as being'],
  [
    'postoperative (pain|complications|nausea|bleeding|infections?)(?=[,.;]| (?:was|were|in|with|compared)\\b)',
    '$1 after surgery',
  ],
  [
    '(?<=\\b(?:standard|adjuvant|drug|medical|maintenance|combination|antibiotic|their|of) )therapy',
    'treatment',
  ],
  ['methodological quality', 'quality'],
  ['(?<=\\b(?:one|two|three|four|five|no) )additional(?= (?:studies|study|trials?)\\b)', 'more'],
  ['utili[sz]ation', 'use'],
  ['(?<=^|\\. )(?:therefore|thus|hence|consequently)(?=,)', 'so'],
  ['(?:furthermore|moreover|additionally|in addition)(?=,)', 'also'],
];

const rules = wordings.map(([pattern, plain]) => ({
  pattern: new RegExp(`\\b(an? )?(${pattern})\\b`, 'gi'),
  plain,
}));

/** One that a subject and its verb follow, and that is the only one near: others separate a list. */
const SEMICOLON = new RegExp(
  `(?<![;:(][^.)]{0,300}); (?=(?:there|we|it|they|this|these|the|no|one|two|three|most|all|more) (?:[a-z-]{1,20} ){0,4}(?:${BE}|had|did|may|found|reported)\\b(?![^.]{0,300};))([a-z])`,
  'g',
);

function reworded(text: string, { pattern, plain }: (typeof rules)[number]): string {
  return text.replace(pattern, (whole: string, article = '', words: string, ...rest: unknown[]) => {
    const opens = /(?:^|[.!?]\s+)$/.test(
      text
        .slice(
          0,
          rest.find((part) => typeof part === 'number'),
        )
        .slice(-4),
    );
    const capitalised = /^\p{Lu}\p{Ll}/u.test(words);
    if (capitalised && (article || !opens)) return whole;
    const swapped = plain.replace('$1', String(rest[0]));
    const phrase = article ? `${/^[aeio]|^un/.test(swapped) ? 'an' : 'a'} ${swapped}` : swapped;
    return opens && /^\p{Lu}/u.test(whole) ? phrase[0]!.toUpperCase() + phrase.slice(1) : phrase;
  });
}

/** Swaps the common words of medical research for plain ones. A capital inside a sentence marks a name, which stays. */
export function withPlainWords(text: string): string {
  return rules.reduce(reworded, text).replace(SEMICOLON, (_, letter: string) => `. ${letter.toUpperCase()}`);
}
