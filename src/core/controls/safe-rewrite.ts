import { check } from '../checks/index.ts';
import { simplifyByRules } from '../rules/simplify.ts';

export type Origin = 'model' | 'rules' | 'source';

export interface Rewrite {
  text: string;
  origin: Origin;
}

export function isSafe(source: string, text: string): boolean {
  return text.trim() !== '' && !check(source, text).some((finding) => finding.serious);
}

/** The best beam that changes something and is safe, or else the rules' output, or else the source. */
export function safeRewrite(source: string, beams: readonly string[]): Rewrite {
  const beam = beams.find((text) => text !== source && isSafe(source, text));
  if (beam !== undefined) return { text: beam, origin: 'model' };
  const byRules = simplifyByRules(source, { markers: 'complex' });
  if (byRules !== source && isSafe(source, byRules)) return { text: byRules, origin: 'rules' };
  return { text: source, origin: 'source' };
}
