import type { Message, Party } from '../model/sequence.ts';
import { counted, listOf } from '../model/wording.ts';
import type { Clock } from './clock.ts';

const FIRST_KEPT = 24;
const LAST_KEPT = 10;
const MOST_HOSTS_NAMED = 3;

type Line = readonly [from: Party, to: Party, call: string, isReply?: boolean];

/** Who says each kind of thing to whom, and in which of Hadoop's calls. */
const LINES = {
  submit: ['Client', 'ResourceManager', 'submitApplication'],
  kill: ['Client', 'ResourceManager', 'forceKillApplication'],
  report: ['ResourceManager', 'Client', 'getApplicationReport', true],
  watch: ['Client', 'ApplicationMaster', 'getJobReport'],
  result: ['ApplicationMaster', 'Client', 'getJobReport', true],
  killJob: ['Client', 'ApplicationMaster', 'killJob'],
  killAttempt: ['Client', 'ApplicationMaster', 'killTaskAttempt'],
  failAttempt: ['Client', 'ApplicationMaster', 'failTaskAttempt'],
  startMaster: ['ResourceManager', 'NodeManager', 'startContainers'],
  register: ['ApplicationMaster', 'ResourceManager', 'registerApplicationMaster'],
  ask: ['ApplicationMaster', 'ResourceManager', 'allocate'],
  grant: ['ResourceManager', 'ApplicationMaster', 'allocate', true],
  start: ['ApplicationMaster', 'NodeManager', 'startContainers'],
  stop: ['ApplicationMaster', 'NodeManager', 'stopContainers'],
  exited: ['NodeManager', 'ResourceManager', 'nodeHeartbeat'],
  order: ['ResourceManager', 'NodeManager', 'nodeHeartbeat', true],
  unregister: ['ApplicationMaster', 'ResourceManager', 'finishApplicationMaster'],
} as const satisfies Record<string, Line>;

type Kind = keyof typeof LINES;

interface Entry {
  readonly timeMs: number;
  readonly kind: Kind;
  /** `#` stands for the containers. */
  readonly text: string;
  readonly role?: string;
  readonly hosts: string[];
  count: number;
}

/**
 * The messages about one application, for its sequence diagram. Heartbeats that carry nothing are not among them.
 * It keeps the first ones and the last ones, so its size does not grow with the job.
 */
export class Conversation {
  private readonly first: Entry[] = [];
  private readonly last: Entry[] = [];
  private omitted = 0;

  constructor(private readonly clock: Clock) {}

  say(kind: Kind, text: string): void {
    this.add({ timeMs: this.clock.nowMs, kind, text, hosts: [], count: 1 });
  }

  /** What is said of like containers at one instant makes one message. `#` in the text stands for them. */
  sayOf(kind: Kind, text: string, { role, host }: { readonly role: string; readonly host: string }): void {
    const { nowMs: timeMs } = this.clock;
    const entry = this.last.at(-1) ?? this.first.at(-1);
    if (entry?.timeMs !== timeMs || entry.kind !== kind || entry.text !== text || entry.role !== role) {
      this.add({ timeMs, kind, text, role, hosts: [host], count: 1 });
      return;
    }
    entry.count += 1;
    if (entry.hosts.length <= MOST_HOSTS_NAMED && !entry.hosts.includes(host)) entry.hosts.push(host);
  }

  messages(): Message[] {
    return [...this.first, ...this.last].map((entry, index) => {
      const [from, to, call, isReply = false]: Line = LINES[entry.kind];
      const message = { timeMs: entry.timeMs, from, to, call, isReply, text: textOf(entry) };
      return index === FIRST_KEPT && this.omitted > 0 ? { ...message, omitted: this.omitted } : message;
    });
  }

  private add(entry: Entry): void {
    if (this.first.length < FIRST_KEPT) this.first.push(entry);
    else if (this.last.push(entry) > LAST_KEPT) {
      this.last.shift();
      this.omitted += 1;
    }
  }
}

function textOf({ text, role, hosts, count }: Entry): string {
  if (role === undefined) return text;
  const places = hosts.length > MOST_HOSTS_NAMED ? 'several nodes' : listOf(hosts);
  const containers = role === 'ApplicationMaster' ? 'the ApplicationMaster' : counted(count, `${role} container`);
  return text.replace('#', () => `${containers} on ${places}`);
}
