import { studentView, totalsOf } from '../../model/student-view.ts';
import { aQueue, aTimeline } from './builders.ts';

const CHECKS = [
  ['metrics', 10, 'Read the idle cluster’s memory from REST', 'the script asked REST for the cluster metrics'],
  ['oversized-map', 10, 'A job is killed for asking for too large a map', 'a job was killed for a map of 2048 MB'],
  ['final-state', 5, 'Name the final state of that job', 'the answer "finalState" is that job’s final state'],
  ['queues', 15, 'Add the queues etl and adhoc', 'the running scheduler has the leaf queues "etl" and "adhoc"'],
  ['etl-job', 15, 'A job succeeds in etl', 'a job succeeded in "etl"'],
  ['unknown-queue', 10, 'A job for an unknown queue is refused', 'a job was refused as its queue does not exist'],
  ['scheduler-rest', 5, 'Read the share of etl from REST', 'the answer "etlCapacity" is the scheduler’s figure'],
  ['logs', 10, 'Fetch the logs of a finished job', '`yarn logs` succeeded for a finished application'],
  ['default-queue', 10, 'A job that names no queue still runs', 'a job that names no queue starts running'],
  ['report', 10, 'Explain what you saw', 'a person reads "report.md"'],
];

const IN_REVIEW = {
  outcome: 'review',
  finding: {
    expected: 'A write-up in `report.md`.',
    found: '`report.md` differs from the starter’s.',
    where: { file: 'report.md' },
    why: 'A write-up is marked by a person.',
    next: 'Nothing more is needed from you.',
  },
};

/** A student's view of `yarn-basics`: the solution's, but for the checks and fields given. */
export function yarnBasics(checksById = {}, fields = {}) {
  const checks = CHECKS.map(([id, maxScore, title, sentence]) => {
    const check = {
      id,
      title,
      maxScore,
      outcome: 'passed',
      hidden: id === 'default-queue',
      steps: ['Given the submission has been replayed', `Then ${sentence}`],
      ...(id === 'report' ? IN_REVIEW : {}),
      ...checksById[id],
    };
    return { ...check, score: check.outcome === 'error' ? null : check.outcome === 'passed' ? maxScore : 0 };
  });
  return studentView({
    formatVersion: 1,
    lab: 'yarn-basics',
    labTitle: 'YARN basics: jobs, queues and logs',
    student: 'sample-student',
    ...totalsOf(checks),
    checks,
    notices: [],
    queues: queuesWith({ default: 40, etl: 40, adhoc: 20 }),
    timeline: aTimeline([PI, OVERSIZED, { ...PI, name: 'word count', queue: 'root.etl', at: 48 }, REFUSED]),
    ...fields,
  });
}

function queuesWith(shares) {
  return aQueue(
    'root',
    100,
    Object.entries(shares).map(([name, share]) => aQueue(`root.${name}`, share)),
  );
}

export const PI = {
  name: 'QuasiMonteCarlo',
  at: 2,
  containers: [
    ['ApplicationMaster', 384, 1, 27],
    ['map', 256, 7, 13],
    ['map', 256, 8, 14],
    ['reduce', 256, 15, 21],
  ],
};

const OVERSIZED = {
  name: 'QuasiMonteCarlo',
  at: 32,
  finalStatus: 'KILLED',
  containers: [['ApplicationMaster', 384, 1, 13]],
};

const REFUSED = { name: 'QuasiMonteCarlo', queue: 'nope', at: 78, state: 'FAILED', finalStatus: 'FAILED' };

const STALLED = {
  name: 'word count',
  queue: 'root.etl',
  at: 48,
  state: 'RUNNING',
  finalStatus: 'UNDEFINED',
  containers: [['ApplicationMaster', 384, 1]],
};

const ONE_TASK_AT_A_TIME = {
  ...PI,
  at: 66,
  containers: [
    ['ApplicationMaster', 384, 1, 33],
    ['map', 256, 7, 13],
    ['map', 256, 14, 20],
    ['reduce', 256, 21, 27],
  ],
};

function quoting(file, line, first, texts) {
  return { file, line, quote: texts.map((text, index) => ({ line: first + index, text })) };
}

export const smallEtl = yarnBasics(
  {
    'final-state': {
      outcome: 'failed',
      finding: {
        expected: 'The answer `finalState` to be the final state of `application_1700000000000_0002`.',
        found: '`FINISHED`',
        where: quoting('answers.yaml', 3, 2, ['availableMB: 1024', 'finalState: FINISHED', 'etlCapacity: 20']),
        why: '`FINISHED` is the application’s state: it says that the job is over, not how it ended.',
        next: 'Run `yarn application -status` on that job, and compare the two lines that name a state.',
      },
    },
    'etl-job': {
      outcome: 'failed',
      finding: {
        expected: 'A job that succeeded in `root.etl`.',
        found: '`word count` started in `root.etl` and never got a container for a map.',
        where: quoting('capacity-scheduler.xml', 17, 15, [
          '  <property>',
          '    <name>yarn.scheduler.capacity.root.etl.capacity</name>',
          '    <value>20</value>',
          '  </property>',
        ]),
        why: 'One user may hold 256 MB in `root.etl` (20% of 1024 MB, rounded up to the minimum allocation). The ApplicationMaster already holds 384 MB, so no map of 256 MB is ever granted.',
        next: 'Work out what share lets one user hold an ApplicationMaster and still be under the limit.',
      },
    },
  },
  {
    notices: [
      {
        message: 'This command could never have returned, so it was interrupted and the script went on.',
        where: quoting('commands.sh', 12, 12, [
          'hadoop jar $HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.5.0.jar wordcount -D mapreduce.job.queuename=etl in out',
        ]),
      },
    ],
    queues: queuesWith({ default: 50, etl: 20, adhoc: 30 }),
    timeline: aTimeline([PI, OVERSIZED, STALLED, { ...REFUSED, at: 62 }, ONE_TASK_AT_A_TIME]),
  },
);

export const neverRefreshed = yarnBasics(
  {
    queues: {
      outcome: 'failed',
      finding: {
        expected: 'The leaf queues `etl` and `adhoc` under `root`.',
        found: 'The running scheduler has only `default`.',
        where: { file: 'commands.sh' },
        why: 'The file on disk lists both, but the ResourceManager was never told to read it again.',
        next: 'Look in the handout for the command that makes a running scheduler reload its file.',
      },
    },
    'etl-job': { outcome: 'blocked', blockedBy: 'queues' },
    'scheduler-rest': { outcome: 'blocked', blockedBy: 'queues' },
  },
  { queues: queuesWith({ default: 100 }), timeline: aTimeline([REFUSED]) },
);

export const graderFault = yarnBasics(
  {
    logs: {
      outcome: 'error',
      finding: {
        expected: 'Every step of the scenario to be defined.',
        found: 'No step matches `Then the logs was fetched`.',
        why: 'The lab uses a sentence that the grader does not know.',
        next: 'Send this report to your instructor.',
      },
    },
  },
  { queues: undefined, timeline: undefined },
);
