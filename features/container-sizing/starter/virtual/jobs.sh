#!/usr/bin/env bash
# The jobs that this cluster must run. Grading submits its own, so a change here earns nothing.
JAR=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-client-jobclient-3.5.0-tests.jar

hadoop jar "$JAR" sleep -name export -m 1 -r 0 -mt 10000

# This one must go on being killed.
hadoop jar "$JAR" sleep \
  -Dmapreduce.map.memory.mb=512 -Dmapreduce.map.java.opts=-Xmx12g -Dmapreduce.map.maxattempts=2 \
  -name runaway -m 1 -r 0 -mt 20000
