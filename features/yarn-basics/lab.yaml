title: YARN basics

# The conf files that a student may change, each with "all" or a list of keys.
editable:
  capacity-scheduler.xml: all
