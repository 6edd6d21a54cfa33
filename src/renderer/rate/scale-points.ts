import type { Criterion } from '../../core/agreement/scales.ts';

/** What each criterion asks, and what its points mean, from worst to best. */
export const scalePoints: Record<Criterion, { title: string; question: string; points: string[] }> = {
  fluency: {
    title: 'Fluency',
    question: 'Is it well written?',
    points: [
      'Cannot be understood',
      'Faults make it hard to read',
      'Clumsy, but readable',
      'One small slip',
      'Correct and natural',
    ],
  },
  adequacy: {
    title: 'Adequacy',
    question: 'Does it keep the meaning?',
    points: [
      'Wrong, or nothing is kept',
      'The main point is changed',
      'Something important is lost',
      'Only a detail is lost',
      'All that matters is kept',
    ],
  },
  simplicity: {
    title: 'Simplicity',
    question: 'Is it easier to read?',
    points: [
      'Harder than the source',
      'No easier',
      'A little easier',
      'Clearly easier',
      'Plain to any reader',
    ],
  },
};
