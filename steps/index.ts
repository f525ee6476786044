// Importing this one file gives cucumber the whole vocabulary. Its order is that of docs/steps.md.
import { setDefaultTimeout, setWorldConstructor } from '@cucumber/cucumber';
import { LabWorld } from './world.ts';
import './parameter-types.ts';
import './engine-only.ts';
import './definitions/clusters.ts';
import './definitions/named-jobs.ts';
import './definitions/long-job.ts';
import './definitions/commands.ts';
import './definitions/faults.ts';
import './definitions/high-availability.ts';
import './definitions/job-fates.ts';
import './definitions/job-history.ts';
import './definitions/containers.ts';
import './definitions/tasks.ts';
import './definitions/services.ts';
import './definitions/service-script.ts';
import './definitions/spark.ts';
import './definitions/spark-script.ts';
import './definitions/workloads.ts';
import './definitions/queues.ts';
import './definitions/rest.ts';
import './definitions/pages.ts';
import './definitions/jobs.ts';
import './definitions/script.ts';
import './definitions/answers.ts';
import './definitions/files.ts';
import './definitions/withheld.ts';

setWorldConstructor(LabWorld);
// Steps wait on the cluster's clock. A wall-clock limit would let a busy machine change a grade.
setDefaultTimeout(-1);
