#!/usr/bin/env bash
# The jobs that this cluster must run. Grading submits its own, so a change here earns nothing.
JAR=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-client-jobclient-3.5.0-tests.jar

hadoop jar "$JAR" sleep \
  -Dmapreduce.job.queuename={{teamB}} \
  -name daily -m 1 -r 0 -mt 5000
hadoop jar "$JAR" sleep -name payroll -m 1 -r 0 -mt 5000
