// What a lab's own steps import from "yarnlab". It stands alone, so that `yarnlab new` can copy it for editors.

/** Why a check did not pass. The student reads it, and text in `backticks` is shown as code. */
export interface Finding {
  readonly expected: string;
  readonly found: string;
  readonly where?: { readonly file: string; readonly line?: number };
  readonly why: string;
  /** A pointer, never the answer. */
  readonly next: string;
}

/** As the ResourceManager's REST API gives it. */
export interface Application {
  readonly id: string;
  readonly user: string;
  readonly name: string;
  readonly queue: string;
  readonly state: string;
  readonly finalStatus: string;
  readonly diagnostics: string;
  readonly applicationType: string;
  readonly startedTime: number;
  readonly finishedTime: number;
}

/** A Hadoop command that the student ran. */
export interface Command {
  readonly argv: readonly string[];
  /** Undefined if it still ran when the script ended. */
  readonly exitCode: number | undefined;
  readonly applicationIds: readonly string[];
  readonly where: { readonly file: string; readonly line?: number };
}

/** The running check. Its cluster is the replay's, or the probe once an earlier step has booted one. */
export interface Check {
  /** The JSON at a path of the ResourceManager, or at any daemon's full address. With no such reply, the check fails. */
  rest<Body = unknown>(path: string): Promise<Body>;
  /** Every application since the cluster booted, oldest first. */
  applications(): Promise<readonly Application[]>;
  /** In the order in which they started. */
  commands(): readonly Command[];
  /** The text of one of the student's files. Without it, the check fails. */
  file(name: string): string;
  /** Lets time pass on a probe, and says whether the condition came to hold. */
  until(condition: () => boolean | Promise<boolean>, withinMs: number): Promise<boolean>;
  /** Fails the check. Any other error out of a step is the lab's fault, and is never scored. */
  fail(finding: Finding): never;
}

/** `text` is a Cucumber expression. `run` gets its values, then any table or doc string. */
export type DefineStep = <Values extends unknown[]>(
  text: string,
  run: (check: Check, ...values: Values) => void | Promise<void>,
) => void;

export const Given: DefineStep;
export const When: DefineStep;
export const Then: DefineStep;
