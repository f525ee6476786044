// Importing this one file gives cucumber the whole vocabulary. docs/labs.md lists the sentences.
import { setDefaultTimeout, setWorldConstructor } from '@cucumber/cucumber';
import { LabWorld } from './world.ts';
import './parameter-types.ts';
import './definitions/answers.ts';
import './definitions/containers.ts';
import './definitions/files.ts';
import './definitions/jobs.ts';
import './definitions/named-jobs.ts';
import './definitions/pages.ts';
import './definitions/probe.ts';
import './definitions/queues.ts';
import './definitions/script.ts';

setWorldConstructor(LabWorld);
// Steps wait on the cluster's clock. A wall-clock limit would let a busy machine change a grade.
setDefaultTimeout(-1);
