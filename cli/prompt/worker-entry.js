// The grader's entry loads the task module that `workerData` names.
import perform from '../../grader/worker/entry.js';

await perform();
