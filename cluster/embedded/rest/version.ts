import { HADOOP_VERSION } from '../../layout.ts';

/** The three fields in which a daemon gives its own release, or with `hadoop` that of the common code. */
export function versionFields(prefix: string): Record<string, string> {
  return {
    [`${prefix}Version`]: HADOOP_VERSION,
    [`${prefix}BuildVersion`]: `${HADOOP_VERSION} simulated by yarnlab`,
    [`${prefix}VersionBuiltOn`]: prefix === 'hadoop' ? '2026-03-24T16:56Z' : '2026-03-24T17:01Z',
  };
}
