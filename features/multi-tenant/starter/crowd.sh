#!/usr/bin/env bash
# A batch job fills what is free. Then {{team}} claims its guarantee for a minute.

TESTS=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-client-jobclient-3.5.0-tests.jar

hadoop jar "$TESTS" sleep -Dmapreduce.job.queuename=batch -m 4 -r 0 -mt 150000 2>job.log &
sleep 45
yarn yarnlab.Reserve --name query --queue {{team}} --containers {{teamSlots}} --memory {{slotMB}} --seconds 60
wait
grep -E 'completed successfully|failed with|(Launched|Killed|Failed) map tasks' job.log
