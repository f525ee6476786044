import type { Definition } from '../conf/screened-conf.ts';
import type { Site } from '../machine/site.ts';

/** A Hadoop client that may be started. Every word of it has been screened. */
export interface ClientPlan {
  /** As `Java.launch` takes it. */
  readonly mainClass: string;
  /** For its JVM. They are all our own. */
  readonly options?: readonly string[];
  /** The words before the generic options, such as an example's name. */
  readonly lead?: readonly string[];
  /** Still to be screened, together with the conf folder. */
  readonly definitions?: readonly Definition[];
  readonly args: readonly Argument[];
  /** Its standard output is a file's bytes, which must not be rewritten. */
  readonly printsData?: boolean;
}

/** A word, or a path on the sandbox's disk that the client reads or writes. */
export type Argument = string | { readonly local: string };

export interface PlanContext {
  /** The words after the sub-command. */
  readonly args: readonly string[];
  readonly user: string;
  readonly site: Site;
  write(stream: 'stdout' | 'stderr', text: string): void;
}
