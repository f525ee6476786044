#!/usr/bin/env bash
EXAMPLES=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.5.0.jar
TESTS=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-client-jobclient-3.5.0-tests.jar

bash make-log.sh >app.log
hdfs dfs -put app.log /app.log

# 1 and 2. Splits and slow start
hadoop jar "$EXAMPLES" wordcount \
  -Dmapreduce.input.fileinputformat.split.maxsize={{ceil(36 * logLines / wordMaps)}} \
  -Dmapreduce.job.reduce.slowstart.completedmaps=1.0 \
  /app.log /words 2>&1 | tee wordcount.txt

# 3. Counters
JOB=$(grep -o 'job_[0-9_]*' wordcount.txt | tail -1)
curl -s "http://localhost:19888/ws/v1/history/mapreduce/jobs/$JOB/counters" |
  jq '.. | objects | select(.name == "MAP_OUTPUT_BYTES")'

# 4. Retries
hadoop jar "$TESTS" fail -Dmapreduce.map.maxattempts={{attempts - 1}} -failMappers

# 5. Uber mode
hadoop jar "$EXAMPLES" pi -Dmapreduce.job.ubertask.enable=true -Dmapreduce.job.ubertask.maxmaps={{uberMaps}} {{uberMaps}} 10

# 6. Streaming
mapred streaming -files mapper.sh,reducer.sh -input /app.log -output /levels -mapper mapper.sh -reducer reducer.sh
