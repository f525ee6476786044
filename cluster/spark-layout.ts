import { SPARK_VERSION } from '../engine/spark/application.ts';
import { SPARK_HOME } from './layout.ts';

// Where Spark's files are on the machine that scripts see.

export const SPARK_PROGRAMS: readonly string[] = ['spark-submit', 'run-example'];
export const SPARK_CONF_DIR = `${SPARK_HOME}/conf`;
export const SPARK_EXAMPLES_JAR = `${SPARK_HOME}/examples/jars/spark-examples_2.13-${SPARK_VERSION}.jar`;
export const PYTHON_EXAMPLES_DIR = `${SPARK_HOME}/examples/src/main/python`;

/** All that a release has in that folder, so that one which is not modelled is not taken for a slip. */
const PYTHON_EXAMPLES = `als avro_inputformat kmeans logistic_regression pagerank parquet_inputformat pi sort
  status_api_demo transitive_closure wordcount`.split(/\s+/);

/** By path. A copy of an example is known by its text, and a student's own `pi.py` is not taken for Spark's. */
export const SPARK_FILES: ReadonlyMap<string, string> = new Map(
  [SPARK_EXAMPLES_JAR, ...PYTHON_EXAMPLES.map((name) => `${PYTHON_EXAMPLES_DIR}/${name}.py`)].map((path) => [
    path,
    `# This text stands in for ${path.slice(SPARK_HOME.length + 1)} of a Spark release.\n`,
  ]),
);
