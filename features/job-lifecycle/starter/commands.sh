#!/usr/bin/env bash
# Write each command under its task. One job is meant to fail, so do not use "set -e".

EXAMPLES=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.5.0.jar
TESTS=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-client-jobclient-3.5.0-tests.jar

bash make-log.sh >app.log
hdfs dfs -put app.log /app.log

# 1 and 2. Splits and slow start


# 3. Counters


# 4. Retries


# 5. Uber mode


# 6. Streaming

