#!/usr/bin/env bash
awk '{ print $2 "\t" 1 }'
