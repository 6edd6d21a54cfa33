import { isEnglish } from '../../core/text/language.ts';
import { findSystem } from '../systems/list.ts';
import type { Generated, Generator, Item, SystemContext } from '../systems/system.ts';
import { otherLanguageNote } from './outputs.ts';
import type { Plan } from './plan.ts';

/** The plan's system, ready to generate. One that knows only English copies other items, and says so. */
export async function openSystem(plan: Plan, context: SystemContext): Promise<Generator> {
  const system = findSystem(plan.system);
  const inputs = plan.inputs.map(({ id, name, system: made }) => ({ id, name, system: made }));
  const generator = await system.open(plan.settings, { ...context, inputs, earlier: plan.provenance });
  if (!system.englishOnly) return generator;
  return {
    ...generator,
    async generate(items: Item[]): Promise<Generated[]> {
      const english = items.filter((item) => isEnglish(item.language));
      const generated = (english.length ? await generator.generate(english) : []).values();
      return items.map(({ source, language }) =>
        isEnglish(language) ? generated.next().value! : { text: source, note: otherLanguageNote },
      );
    },
  };
}
