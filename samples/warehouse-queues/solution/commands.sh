#!/usr/bin/env bash
EXAMPLES=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.5.0.jar

yarn --daemon stop resourcemanager
yarn --daemon start resourcemanager
hadoop jar "$EXAMPLES" pi -Dmapreduce.job.queuename=olap 2 10
hadoop jar "$EXAMPLES" pi -Dmapreduce.job.queuename=facts 2 10
