import { stemOf, wordSet } from '../checks/passage.ts';

const stemSet = (words: string): ReadonlySet<string> => new Set([...wordSet(words)].map(stemOf));

/** Words about the conduct of research, which a plain text may drop, add or swap. */
export const routine = stemSet(`trial study studies participant participants patient patients people included
  identified identify found find showed shown revealed demonstrated observed detected seen noted looked assessed
  evaluated examined investigated judged considered rated provided conducted performed done review update meta
  analysis analyses overall furthermore moreover however therefore thus so additionally addition currently eligible
  criteria inclusion met meeting event effect group compared comparing comparison versus vs regarding
  use used using involving enrolled required needed further because due number proportion about
  happened having necessary carried out took place still again instances cases research examples including`);

/** Words that add little to the noun beside them. */
export const vague = stemSet(`clinical relevant important individual specific methodological available current
  future recent new previous existing adequate appropriate different various other additional main primary
  secondary significant statistical robust reliable firm definitive clear well designed powered
  randomised randomized controlled rcts placebo parallel systematic outcome measure data results evidence
  rate level period size sample design effect treatment intervention therapy setting report
  author risk assessment score meaningful formal wide when where among between both either`);

export const limiters =
  wordSet(`very no only all most mostly mainly largely generally usually often some several few slightly
  slight small modest little trend relatively least almost nearly approximately around up over under less more
  greater fewer if unless except until whether after before without short long severe serious mild limited
  than uncertain unclear statistically clinically including`);

export const claims =
  stemSet(`improved improvement increased reduced reduction decreased lower higher high low better worse
  effective superior inferior prevented difference similar benefit harm quality certainty reported`);
