import { SingleBar } from 'cli-progress';

/** On standard error, and only if that is a terminal. It leaves the cursor and wrapping alone, so Ctrl-C leaves nothing to undo. */
export function progressBar(label: string): { advance(total: number): void; stop(): void } {
  const bar = new SingleBar({
    format: `${label} {bar} {value} / {total}, {eta_formatted} left`,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 30,
    etaBuffer: 100,
    linewrap: true,
    clearOnComplete: true,
    stopOnComplete: true,
  });
  let done = 0;
  return {
    advance(total: number): void {
      if (done === 0) bar.start(total, 0);
      bar.update(++done);
    },
    stop: () => bar.stop(),
  };
}
