import { counted } from '../model/wording.ts';
import { type Account, figure } from './explanation.ts';
import type { History } from './history.ts';

/** Why containers were slow: the one that cgroups held back most stands for all. */
export function explainThrottling(history: History): Account[] {
  const all = history.all('throttled');
  const [worst] = all.toSorted((a, b) => a.processors - b.processors);
  if (!worst) return [];
  const { processors, share, isStrict, vcores, settings } = worst;
  const rivals = isStrict ? Math.max(vcores.node, vcores.busy) : Math.max(vcores.own, vcores.busy);
  const rule = isStrict ? 'Strict usage holds it to that even while the rest is idle.' : 'It gets more as others end.';
  return [
    {
      topic: 'size',
      found: `cgroups slowed ${counted(all.length, 'container')}, by up to ${figure(1 / processors)} times`,
      why:
        `Containers may use ${figure(share * 100)}% of the node's ${counted(vcores.node, 'processor')}. One with ` +
        `${vcores.own} of ${rivals} vcores gets ${figure(processors)} of a processor. ${rule}`,
      settings,
    },
  ];
}
