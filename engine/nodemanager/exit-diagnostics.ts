import { logTime } from '../log-time.ts';

// What a NodeManager reports about a container that did not end well, in Hadoop's words.

const STDERR_TAIL_BYTES = 4096;

function stamp(nowMs: number): string {
  return `[${logTime(nowMs).replace(',', '.')}]`;
}

export function killedDiagnostics(reason: string, nowMs: number): string {
  const at = stamp(nowMs);
  return `${at}${reason}\n${at}Container killed on request. Exit code is 143\n${at}Container exited with a non-zero exit code 143. \n`;
}

export function refusedDiagnostics(refusal: string, nowMs: number): string {
  return `${stamp(nowMs)}${refusal}\n`;
}

export function signalledDiagnostics(exitCode: number, nowMs: number): string {
  const at = stamp(nowMs);
  return `${at}Container killed on request. Exit code is ${exitCode}\n${at}Container exited with a non-zero exit code ${exitCode}. \n${at}Killed by external signal\n`;
}

export function failedDiagnostics(containerId: string, exitCode: number, stderr: string, nowMs: number): string {
  const at = stamp(nowMs);
  const tail =
    `${at}Container exited with a non-zero exit code ${exitCode}. Error file: prelaunch.err.\n` +
    `Last ${STDERR_TAIL_BYTES} bytes of prelaunch.err :\nLast ${STDERR_TAIL_BYTES} bytes of stderr :\n` +
    `${stderr.slice(-STDERR_TAIL_BYTES)}\n${adviceFor(stderr)}\n`;
  // Hadoop does give the tail twice.
  return `${at}Exception from container-launch.\nContainer id: ${containerId}\nExit code: ${exitCode}\n\n${tail}${tail}`;
}

/** The one failure that a NodeManager recognises. */
function adviceFor(stderr: string): string {
  if (!stderr.includes('Could not find or load main class org.apache.hadoop.mapreduce')) return '';
  const value = 'HADOOP_MAPRED_HOME=${full path of your hadoop distribution directory}';
  const properties = ['yarn.app.mapreduce.am.env', 'mapreduce.map.env', 'mapreduce.reduce.env'].map(
    (name) => `<property>\n  <name>${name}</name>\n  <value>${value}</value>\n</property>\n`,
  );
  return `Please check whether your <HADOOP_HOME>/etc/hadoop/mapred-site.xml contains the below configuration:\n${properties.join('')}`;
}
