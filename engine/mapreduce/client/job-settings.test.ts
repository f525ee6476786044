import { expect, test } from 'vitest';
import { Configuration } from '../../conf/configuration.ts';
import { ignoredJobSettings } from './job-settings.ts';

test.each([
  ['analyst', 1],
  [' ', 0],
])("a job's ACL of %j is reported %i times", (value, count) => {
  const conf = Configuration.of([]).with([['mapreduce.job.acl-modify-job', value]], 'command line');
  expect(ignoredJobSettings(conf)).toHaveLength(count);
});
