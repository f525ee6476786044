import type { JournalEntry } from '../journal.ts';
import type { Cluster } from '../port.ts';

/** How far a script has got. `steps` is the same on every run of the same script. */
export interface Progress {
  readonly steps: number;
  readonly line: number;
}

export interface ScriptOptions {
  /** Booted by the caller, who also stops it. */
  readonly cluster: Cluster;
  readonly script: { readonly file: string; readonly text: string };
  /** By path relative to `WORK_DIR`, `conf/` included. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** `replay` makes the allowances for a script that was written down from a terminal: see docs/sandbox.md. */
  readonly mode: 'exact' | 'replay';
  onOutput?(stream: 'stdout' | 'stderr', text: string): void;
  /** Called before each command. */
  onProgress?(progress: Progress): void;
  /** Stops with a `limit` entry in place of the command that an earlier run reported with this count. */
  readonly stopAt?: { readonly steps: number };
}

export interface ScriptResult {
  readonly exitCode: number;
  readonly journal: readonly JournalEntry[];
  /** `WORK_DIR` afterwards. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** Runs a bash script in the sandbox. Rejects only for a fault of ours or the cluster's, never for the script's. */
export async function runScript(options: ScriptOptions): Promise<ScriptResult> {
  throw new Error(`The sandbox shell cannot run ${options.script.file} yet`);
}
