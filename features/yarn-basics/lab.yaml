title: YARN basics

# The conf files that a student may change, each with "all" or a list of keys.
editable:
  capacity-scheduler.xml: all

# What earns the points of a manual check. `yarnlab mark` shows it beside each write-up.
rubric:
  report:
    - { points: 2, for: Says that the job's own ApplicationMaster stopped the oversized job }
    - { points: 2, for: Says that the ResourceManager refused the other job at submission }
    - { points: 2, for: "Gives each queue's MB, with a reason for the shares" }
    - { points: 4, for: Explains the stall by the user limit and the ApplicationMaster's size }
