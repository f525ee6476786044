#!/usr/bin/env bash
# Write each command under its task. Some are meant to fail, so do not use "set -e".

EXAMPLES=$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.5.0.jar

# 1. Measure the cluster


# 2. Ask for too much


# 3. Divide the cluster


# 4. Use the queues


# 5. Check the scheduler


# 6. Fetch the logs

