// Pieces that the steps' examples share. Those that are equal run once, so sharing keeps the tests quick.

const PI = 'hadoop jar $HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.5.0.jar pi';

/** A student's work, for the examples of steps that read one. */
export const SAMPLE_WORK: Readonly<Record<string, string>> = {
  'commands.sh': `curl -s localhost:8088/ws/v1/cluster/metrics
${PI} -Dmapreduce.map.memory.mb=2048 1 1
${PI} -Dmapreduce.job.queuename=sales 1 1
${PI} 1 1
yarn application -list -appStates ALL | grep -o 'application_[0-9_]*' | sort | tail -1 >id.txt
yarn logs -applicationId "$(cat id.txt)"`,
  'answers.yaml': `totalMB: 1024
finalState: KILLED
share: 100%
grantedMB: 384
finished: 2`,
  'report.md': '# What I saw\nThe queue has a capacity of 100.',
};

/** The parameters of the lab that those examples are graded in. */
export const SAMPLE_VALUES: Readonly<Record<string, number | string>> = { grantedMB: 384 };
