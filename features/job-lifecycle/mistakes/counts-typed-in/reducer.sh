#!/usr/bin/env bash
awk 'END { print "FAIL\t{{failLines}}\nINFO\t{{infoLines}}\nWARN\t{{warnLines}}" }'
