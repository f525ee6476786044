#!/usr/bin/env bash
# Write each command under its task. One is meant to fail, so do not use "set -e".

PI=$SPARK_HOME/examples/src/main/python/pi.py

# 1. Client mode
spark-submit --master yarn --deploy-mode client "$PI" {{partitions}}

# 2. Cluster mode
spark-submit --master yarn "$PI" {{partitions}} --deploy-mode cluster 2>client.log
yarn logs -applicationId "$(grep -o 'application_[0-9_]*' client.log | head -1)" -log_files stdout

# 4. Ask for too much
spark-submit --master yarn --executor-memory {{maximumMB}}m "$PI"
