import { randomInt } from 'node:crypto';
import { connect, createServer, type Server } from 'node:net';
import { NotModelled } from '../../../engine/errors.ts';

export const LOOPBACK = '127.0.0.1';

/** Below the range from which systems pick ports for outgoing connections, so a free port stays free. */
const FIRST_PORT = 20_000;
const BLOCK_SIZE = 40;
const BLOCKS = 300;

/** Gives each port that a conf file, script or step names a free one to stand in for it. */
export class Ports {
  private readonly actualByUsual = new Map<number, number>();

  constructor(
    private readonly free: readonly number[],
    readonly release: () => void = () => {},
  ) {}

  /** The block's first port stays bound, which keeps other clusters off the block while a daemon is down. */
  static async reserve(): Promise<Ports> {
    const offset = randomInt(BLOCKS);
    for (let tried = 0; tried < BLOCKS; tried += 1) {
      const first = FIRST_PORT + ((offset + tried) % BLOCKS) * BLOCK_SIZE;
      const lock = await listen(first);
      if (!lock) continue;
      const block = Array.from({ length: BLOCK_SIZE - 1 }, (_, index) => first + 1 + index);
      const servers = await Promise.all(block.map(listen));
      await Promise.all(servers.map((server) => server && new Promise((closed) => server.close(closed))));
      if (!servers.includes(undefined)) return new Ports(block, () => lock.close());
      lock.close();
    }
    throw new Error(`no ${BLOCK_SIZE} ports in a row are free on ${LOOPBACK}`);
  }

  /** Port 0 means any free port, so it stays. */
  actual(usual: number): number {
    if (usual === 0) return 0;
    const port = this.actualByUsual.get(usual) ?? this.free[this.actualByUsual.size];
    if (port === undefined) throw new NotModelled(`more than ${this.free.length} ports on one real cluster`);
    this.actualByUsual.set(usual, port);
    return port;
  }

  /** Undefined if no setting has named this port, so that no daemon can be listening on it. */
  known(usual: number): number | undefined {
    return this.actualByUsual.get(usual);
  }

  /** Puts the usual ports back into Hadoop's output. */
  asUsual(text: string): string {
    return text.replace(/(?<=\w)(:|%3A)(\d{5})\b/g, (address, colon, port) => {
      const [usual] = [...this.actualByUsual].find(([, actual]) => actual === Number(port)) ?? [];
      return usual === undefined ? address : `${colon}${usual}`;
    });
  }
}

function listen(port: number): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.on('error', () => resolve(undefined)).listen(port, LOOPBACK, () => resolve(server));
  });
}

export function isListening(port: number, address: string = LOOPBACK): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, address, () => {
      socket.destroy();
      resolve(true);
    }).on('error', () => resolve(false));
  });
}
