import { counted } from '../model/wording.ts';
import { type Account, code } from './explanation.ts';
import type { History } from './history.ts';

/** How many containers a service wants for each of its components, and on whose word. */
export function explainComponents(history: History): Account[] {
  const latest = new Map(history.all('component-sized').map((each) => [each.component, each]));
  return [...latest.values()].map(({ component, count, isFlexed }) => ({
    topic: 'note',
    found: `it keeps ${code(component)} at ${counted(count, 'container')}`,
    why:
      `${isFlexed ? 'The last flex set that number' : 'Its saved definition gave that number when its ApplicationMaster started'}. ` +
      'It asks for a new container whenever one ends, and runs until it is stopped.',
    settings: [],
  }));
}
