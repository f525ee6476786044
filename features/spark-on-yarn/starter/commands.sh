#!/usr/bin/env bash
# Write each command under its task. One is meant to fail, so do not use "set -e".

PI=$SPARK_HOME/examples/src/main/python/pi.py

# 1. Client mode


# 2. Cluster mode


# 4. Ask for too much

