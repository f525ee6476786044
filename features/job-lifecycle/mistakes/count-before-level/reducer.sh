#!/usr/bin/env bash
cut -f1 | uniq -c
