import { HADOOP_VERSION } from '../../layout.ts';

/** Maven Central has neither the examples nor the service framework for 3.5.0. Those of this version run on it. */
const EARLIER_VERSION = '3.4.2';

/** With everything that they depend on. YARN comes first, or MapReduce's exclusions would cost it Bouncy Castle. */
const MODULES = [
  'hadoop-common',
  'hadoop-hdfs',
  'hadoop-hdfs-client',
  'hadoop-yarn-client',
  'hadoop-yarn-server-applicationhistoryservice',
  'hadoop-yarn-server-nodemanager',
  'hadoop-yarn-server-resourcemanager',
  'hadoop-yarn-server-timelineservice',
  'hadoop-mapreduce-client-app',
  'hadoop-mapreduce-client-core',
  'hadoop-mapreduce-client-hs',
  'hadoop-mapreduce-client-jobclient',
  'hadoop-mapreduce-client-shuffle',
];

function elements(values: Readonly<Record<string, string>>): string {
  return Object.entries(values)
    .map(([tag, content]) => `<${tag}>${content}</${tag}>`)
    .join('');
}

function artifact(artifactId: string, more: Readonly<Record<string, string>> = {}): string {
  return elements({ groupId: 'org.apache.hadoop', artifactId, version: HADOOP_VERSION, ...more });
}

function execution(goal: string, configuration: Readonly<Record<string, string>>): string {
  const settings = { id: goal, phase: 'validate', goals: elements({ goal }), configuration: elements(configuration) };
  return elements({ execution: elements(settings) });
}

function items(...artifacts: string[]): string {
  return artifacts.map((artifactItem) => elements({ artifactItem })).join('');
}

/** A Maven project whose `validate` phase puts every jar into `jars/`, and HDFS's web pages into `share/hadoop/hdfs/`. */
export const POM: string = elements({
  project: elements({
    modelVersion: '4.0.0',
    groupId: 'yarnlab',
    artifactId: 'hadoop',
    version: HADOOP_VERSION,
    packaging: 'pom',
    dependencies: MODULES.map((name) => elements({ dependency: artifact(name) })).join(''),
    build: elements({
      plugins: elements({
        plugin: elements({
          artifactId: 'maven-dependency-plugin',
          version: '3.8.1',
          executions: [
            execution('copy-dependencies', { outputDirectory: 'jars', includeScope: 'runtime' }),
            execution('copy', {
              outputDirectory: 'jars',
              artifactItems: items(
                artifact('hadoop-mapreduce-examples', { version: EARLIER_VERSION }),
                artifact('hadoop-yarn-services-core', { version: EARLIER_VERSION }),
                // It holds the sleep and fail jobs.
                artifact('hadoop-mapreduce-client-jobclient', { classifier: 'tests' }),
              ),
            }),
            // The NameNode and the DataNode do not start without their pages, which only the tests jar carries.
            execution('unpack', {
              outputDirectory: 'share/hadoop/hdfs',
              includes: 'webapps/**',
              artifactItems: items(artifact('hadoop-hdfs', { classifier: 'tests' })),
            }),
          ].join(''),
        }),
      }),
    }),
  }),
});
