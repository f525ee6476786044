import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type InstallProgress, installHadoop } from './install.ts';
import { findInstallation } from './installation.ts';

const JARS = [
  'hdfs-client',
  'yarn-server-resourcemanager',
  'yarn-server-nodemanager',
  'mapreduce-client-hs',
  'mapreduce-examples',
];
const java = (version: string) => `echo "    java.home = $PATH/..\n    java.specification.version = ${version}" >&2`;
const JDK = { java: java('17'), javac: '' };
const MAVEN = `echo '[INFO] Downloaded from central: https://maven.invalid/a/b.jar (1 kB at 1 kB/s)'
/bin/mkdir jars; for name in common ${JARS.join(' ')}; do : >jars/hadoop-$name-3.5.0.jar; done`;

/** Puts shell scripts of these names, and nothing else, on the PATH. Gives a folder that does not exist yet. */
async function machineWith(programs: Record<string, string>): Promise<string> {
  const root = await mkdtemp(join(tmpdir(), 'install-'));
  onTestFinished(() => void vi.unstubAllEnvs());
  onTestFinished(() => rm(root, { recursive: true }));
  await mkdir(join(root, 'bin'));
  for (const [name, text] of Object.entries(programs))
    await writeFile(join(root, 'bin', name), `#!/bin/sh\n${text}`, { mode: 0o755 });
  vi.stubEnv('PATH', join(root, 'bin')).stubEnv('JAVA_HOME', undefined);
  return join(root, 'my hadoop');
}

test('installs what --hadoop accepts, and reports progress', async () => {
  const folder = await machineWith({ ...JDK, mvn: MAVEN });
  const progress: InstallProgress[] = [];
  expect(await installHadoop(folder, (each) => progress.push(each))).toBe(6);
  expect(progress).toContainEqual({ downloads: 1, activity: 'b.jar' });
  expect(await readdir(folder)).toEqual(['share']);
  expect((await findInstallation(folder)).home).toBe(folder);
});

test.each([
  ['no Java', { mvn: MAVEN }, /^Java was not found\. Install a JDK/],
  ['an old Java', { ...JDK, java: java('1.8') }, /^Java 1\.8 in .* is too old/],
  ['no compiler', { java: java('21') }, /is a runtime without javac/],
  ['no Maven', JDK, /^Maven was not found/],
  [
    'no network',
    { ...JDK, mvn: 'echo "[ERROR] Could not transfer x -> [Help 1]"; exit 1' },
    /Hadoop: Could not transfer x$/,
  ],
])('with %s it says so and leaves nothing', async (_name, programs, message) => {
  const folder = await machineWith(programs);
  await expect(installHadoop(folder, () => {})).rejects.toThrow(message);
  expect(await readdir(folder).catch(() => [])).toEqual([]);
});

test('a folder with other files is neither installed into nor taken for Hadoop', async () => {
  const folder = dirname(await machineWith({ ...JDK, mvn: MAVEN }));
  await expect(installHadoop(folder, () => {})).rejects.toThrow(/is not empty/);
  await expect(findInstallation(folder)).rejects.toThrow(/has no share\/hadoop\/hdfs.*yarnlab hadoop install/);
});
